// The one pass over an argument that checking it costs: any dtype and layout, and no temporaries.
#include "python/binding.h"

#include "kine/core/extent.h"

static int widen_over(NpyIter *iterator, kine_extent *extent) {
    if (NpyIter_GetIterSize(iterator) == 0) return 0;
    NpyIter_IterNextFunc *next = NpyIter_GetIterNext(iterator, NULL);
    if (!next) return -1;
    char **data = NpyIter_GetDataPtrArray(iterator);
    const npy_intp *stride = NpyIter_GetInnerStrideArray(iterator);
    const npy_intp *count = NpyIter_GetInnerLoopSizePtr(iterator);

    PyThreadState *thread = PyEval_SaveThread();
    do {
        kine_widen_extent(&(kine_batch){.count = (size_t)*count, .width = width_limit},
                          &(kine_widen_extent_args){{.data = *data, .stride = *stride}, extent});
    } while (next(iterator));
    PyEval_RestoreThread(thread);
    return 0;
}

PyObject *array_extent(PyObject *module, PyObject *array) {
    (void)module;
    if (!PyArray_Check(array) || !PyArray_ISNUMBER((PyArrayObject *)array)) {
        PyErr_SetString(PyExc_TypeError, "extent() takes an array of numbers");
        return NULL;
    }
    PyArray_Descr *doubles = PyArray_DescrFromType(NPY_DOUBLE);
    NpyIter *iterator =
        NpyIter_New((PyArrayObject *)array,
                    NPY_ITER_READONLY | NPY_ITER_ALIGNED | NPY_ITER_NBO | NPY_ITER_EXTERNAL_LOOP |
                        NPY_ITER_BUFFERED | NPY_ITER_GROWINNER | NPY_ITER_ZEROSIZE_OK,
                    NPY_KEEPORDER, NPY_SAFE_CASTING, doubles);
    Py_DECREF((PyObject *)doubles);
    if (!iterator) return NULL;

    kine_extent extent = {INFINITY, -INFINITY, INFINITY};
    int result = widen_over(iterator, &extent);
    if (NpyIter_Deallocate(iterator) != NPY_SUCCEED || result < 0) return NULL;
    return Py_BuildValue("ddd", extent.least, extent.greatest, extent.smallest_size);
}
