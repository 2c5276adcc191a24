// What the binding's own files share: the CPython and NumPy APIs, and the module's two settings.
#ifndef PYKINE_BINDING_H
#define PYKINE_BINDING_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

// Built on NumPy 2 headers for the 1.25 API, one binary serves NumPy 1.26 and 2.x.
#define NPY_TARGET_VERSION NPY_1_25_API_VERSION
#define NPY_NO_DEPRECATED_API NPY_1_25_API_VERSION
#define PY_ARRAY_UNIQUE_SYMBOL pykine_array_api
#define PY_UFUNC_UNIQUE_SYMBOL pykine_ufunc_api
#ifndef PYKINE_IMPORTS_NUMPY
#define NO_IMPORT_ARRAY
#define NO_IMPORT_UFUNC
#endif
#include <numpy/arrayobject.h>
#include <numpy/ufuncobject.h>

#include "python/entry.h"

// The widest vector that kernels may use; 0 for no limit.
extern int width_limit;

// A Python callable that long kernels call now and then. It raises to stop them. May be NULL.
extern PyObject *checkpoint;

// Adds the entry to the module as a ufunc. Returns -1 with an exception set on failure.
int add_ufunc(PyObject *module, const Entry *entry);

// Runs an adapter without the GIL and stops it on Ctrl-C. The exception is left set for NumPy.
void run_guarded(Adapter adapter, kine_batch batch, const kine_column *in, const kine_column *out);

// extent(array) -> (least, greatest, smallest non-zero size)
PyObject *array_extent(PyObject *module, PyObject *array);

#endif
