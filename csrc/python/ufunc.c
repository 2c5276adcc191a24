// Turns an Entry into a ufunc, or a gufunc if it has series. One loop serves them all.
#include "python/binding.h"

#include <ctype.h>
#include <stdio.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

enum { MAX_OPERANDS = 32 }; // NumPy 1.26's limit

// NumPy keeps pointers into this for as long as the process lives.
typedef struct {
    Adapter adapter;
    int inputs, operands;
    char types[MAX_OPERANDS];
    bool is_series[MAX_OPERANDS];
    void *loop_data;
} Layout;

// New memory is mapped a page at a time as it is first written, which can cost more than a closed
// form does. Linux can map it all in one call. That is only a hint, so its failure does not matter.
static void map_pages(kine_column column, size_t count) {
#ifdef MADV_POPULATE_WRITE
    enum { PAGE = 4096, FEWEST = 16384 };
    if (column.stride != sizeof(double) || count < FEWEST) return;
    size_t skipped = -(uintptr_t)column.data % PAGE;
    (void)madvise(column.data + skipped, (count * sizeof(double) - skipped) / PAGE * PAGE,
                  MADV_POPULATE_WRITE);
#else
    (void)column, (void)count;
#endif
}

static void loop(char **data, const npy_intp *sizes, const npy_intp *strides, void *loop_data) {
    const Layout *layout = loop_data;
    kine_column columns[MAX_OPERANDS];
    for (int i = 0, series = 0; i < layout->operands; i++) {
        columns[i] = (kine_column){.data = data[i], .stride = strides[i]};
        if (i >= layout->inputs) map_pages(columns[i], (size_t)sizes[0]);
        if (!layout->is_series[i]) continue;
        columns[i].step = strides[layout->operands + series];
        columns[i].length = (size_t)sizes[1 + series];
        series++;
    }
    // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): every layout ends with the status
    kine_column status = columns[layout->operands - 1];
    kine_batch batch = {.count = (size_t)sizes[0], .status = status, .width = width_limit};
    if (batch.count > 0) run_guarded(layout->adapter, batch, columns, columns + layout->inputs);
}

static PyUFuncGenericFunction loops[] = {loop};

static bool add_operands(Layout *layout, const char *letters) {
    for (; *letters; letters++) {
        if (*letters == ' ') continue;
        if (layout->operands == MAX_OPERANDS - 1) return false;
        int kind = tolower((unsigned char)*letters);
        layout->is_series[layout->operands] = kind != *letters;
        layout->types[layout->operands++] =
            (char)(kind == 'd' ? NPY_DOUBLE : (kind == 'i' ? NPY_INT64 : NPY_BOOL));
    }
    return true;
}

// Gives each series a length of its own: "(),(n1)->(n2),()". Returns NULL if there is no series.
static const char *write_signature(const Layout *layout, char *text, size_t size) {
    bool any_series = false;
    size_t used = 0;
    for (int i = 0; i < layout->operands; i++) {
        const char *joint = i == 0 ? "" : (i == layout->inputs ? "->" : ",");
        any_series |= layout->is_series[i];
        used +=
            (size_t)(layout->is_series[i] ? snprintf(text + used, size - used, "%s(n%d)", joint, i)
                                          : snprintf(text + used, size - used, "%s()", joint));
    }
    return any_series ? text : NULL;
}

int add_ufunc(PyObject *module, const Entry *entry) {
    Layout *layout = PyMem_Calloc(1, sizeof *layout);
    if (!layout) {
        PyErr_NoMemory();
        return -1;
    }
    layout->adapter = entry->adapter;
    layout->loop_data = layout;
    bool fits = add_operands(layout, entry->inputs);
    layout->inputs = layout->operands;
    if (!fits || !add_operands(layout, entry->outputs)) {
        PyMem_Free(layout);
        PyErr_Format(PyExc_ImportError, "%s has over %d operands", entry->name, MAX_OPERANDS);
        return -1;
    }
    layout->types[layout->operands++] = NPY_INT8;

    char signature[8 * MAX_OPERANDS];
    PyObject *ufunc = PyUFunc_FromFuncAndDataAndSignature(
        loops, &layout->loop_data, layout->types, 1, layout->inputs,
        layout->operands - layout->inputs, PyUFunc_None, entry->name, NULL, 0,
        write_signature(layout, signature, sizeof signature));
    int result = PyModule_AddObjectRef(module, entry->name, ufunc);
    Py_XDECREF(ufunc);
    return result;
}
