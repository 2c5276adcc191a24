// An entry as a Python function, which takes its operands by name from dicts:
//
//   function(arguments)              one element, if the inputs are floats and there is no series.
//                                    Returns a dict of its outputs and "status", or else None.
//   function(arguments, out, status) a batch. `out` holds an array for each output.
#include "python/binding.h"

static const int NUMPY_TYPES[] = {[REAL] = NPY_DOUBLE, [COUNT] = NPY_INT64, [FLAG] = NPY_BOOL};
static PyObject *zero, *status_name;

typedef union {
    double real;
    int64_t count;
    bool flag;
} Cell;

// Returns a borrowed reference, or NULL with an exception set.
static PyObject *look_up(const Function *function, int i, PyObject *dict) {
    PyObject *value = PyDict_GetItemWithError(dict, function->names[i]);
    if (value || PyErr_Occurred()) return value;
    if (function->operands[i].optional) return zero;
    return PyErr_Format(PyExc_KeyError, "%s needs %R", function->entry->name, function->names[i]);
}

static bool is_array_of(PyObject *value, int type) {
    PyArrayObject *array = (PyArrayObject *)value;
    return PyArray_Check(value) && PyArray_EquivTypenums(PyArray_TYPE(array), type) &&
           PyArray_ISCARRAY_RO(array);
}

// Points a table, an output or a series at its array. `elements` is 0 for a table.
static int bind_array(Call *call, const Operand *operand, PyObject *value, npy_intp elements) {
    PyArrayObject *array = (PyArrayObject *)value;
    bool fits = is_array_of(value, NUMPY_TYPES[operand->type]);
    npy_intp length = 1;
    if (fits && operand->role != IS_OUTPUT) {
        fits = PyArray_NDIM(array) > 0;
        length = fits ? PyArray_DIM(array, PyArray_NDIM(array) - 1) : 0;
    }
    if (!fits || PyArray_SIZE(array) != (operand->role == IS_TABLE ? 1 : elements) * length) {
        PyErr_Format(PyExc_TypeError, "%s must be a contiguous array of its own type and size",
                     operand->name);
        return -1;
    }
    const npy_intp step = PyArray_ITEMSIZE(array);
    *column_of(&call->arguments, operand) =
        (kine_column){PyArray_BYTES(array), operand->role == IS_TABLE ? step : step * length, step,
                      (size_t)length};
    return 0;
}

// Fills in the options and tables, and collects the inputs.
static int bind_arguments(Call *call, PyObject *arguments, PyObject **inputs) {
    const Function *function = call->function;
    for (int i = 0; i < function->count; i++) {
        const Operand *operand = &function->operands[i];
        if (operand->role == IS_OUTPUT || operand->role == IS_SERIES) continue;
        PyObject *value = look_up(function, i, arguments);
        if (!value) return -1;
        if (operand->role == IS_INPUT) *inputs++ = value;
        if (operand->role == IS_TABLE && bind_array(call, operand, value, 0) < 0) return -1;
        if (operand->role == IS_OPTION)
            set_option(&call->arguments, operand, PyFloat_AsDouble(value));
    }
    return PyErr_Occurred() ? -1 : 0;
}

static int put_item(PyObject *dict, PyObject *name, PyObject *new_value) {
    int result = new_value ? PyDict_SetItem(dict, name, new_value) : -1;
    Py_XDECREF(new_value);
    return result;
}

static PyObject *object_of(Cell cell, Type type) {
    if (type == REAL) return PyFloat_FromDouble(cell.real);
    return type == COUNT ? PyLong_FromLongLong(cell.count) : PyBool_FromLong(cell.flag);
}

// Points each input at its own cell, if all are floats. They then need no help from NumPy, which
// would take longer over one element than most kernels do.
static bool bind_floats(Call *call, PyObject *const *inputs, Cell *cells) {
    const Function *function = call->function;
    for (int i = 0; i < function->inputs; i++)
        if (!inputs[i] || !PyFloat_CheckExact(inputs[i])) return false;
    for (int i = 0; i < function->count; i++) {
        if (function->operands[i].role != IS_INPUT) continue;
        cells[i].real = PyFloat_AsDouble(*inputs++);
        *column_of(&call->arguments, &function->operands[i]) =
            (kine_column){.data = (char *)&cells[i]};
    }
    return true;
}

static PyObject *run_one(Call *call, PyObject *const *inputs) {
    const Function *function = call->function;
    Cell cells[MAX_OPERANDS] = {{0}};
    if (!bind_floats(call, inputs, cells)) return Py_NewRef(Py_None);
    for (int i = 0; i < function->count; i++)
        if (function->operands[i].role == IS_OUTPUT)
            *column_of(&call->arguments, &function->operands[i]) =
                (kine_column){.data = (char *)&cells[i]};
    int8_t status = KINE_OK;
    run_guarded(call, 1, (kine_column){.data = (char *)&status});

    PyObject *results = call->interrupted ? NULL : PyDict_New();
    int result = results ? put_item(results, status_name, PyLong_FromLong(status)) : -1;
    for (int i = 0; i < function->count && result == 0; i++)
        if (function->operands[i].role == IS_OUTPUT)
            result = put_item(results, function->names[i],
                              object_of(cells[i], function->operands[i].type));
    if (result < 0) Py_CLEAR(results);
    return results;
}

static PyObject *run_batch(Call *call, PyObject *const *inputs, PyObject *out, PyObject *status) {
    const Function *function = call->function;
    if (!PyDict_Check(out) || !is_array_of(status, NPY_INT8))
        return PyErr_Format(PyExc_TypeError, "out must be a dict, and status an array of int8");
    const npy_intp elements = PyArray_SIZE((PyArrayObject *)status);
    for (int i = 0; i < function->count; i++) {
        const Operand *operand = &function->operands[i];
        if (operand->role != IS_OUTPUT && operand->role != IS_SERIES) continue;
        PyObject *array = look_up(function, i, out);
        if (!array || bind_array(call, operand, array, elements) < 0) return NULL;
    }
    Cell cells[MAX_OPERANDS];
    if (elements == 1 && bind_floats(call, inputs, cells)) {
        run_guarded(call, 1, (kine_column){.data = PyArray_BYTES((PyArrayObject *)status)});
        return call->interrupted ? NULL : Py_NewRef(Py_None);
    }
    return broadcast_call(call, inputs, status) < 0 ? NULL : Py_NewRef(Py_None);
}

static PyObject *call_function(PyObject *self, PyObject *args) {
    PyObject *arguments = NULL, *out = NULL, *status = Py_None, *inputs[MAX_OPERANDS] = {0};
    if (!PyArg_ParseTuple(args, "O!|OO", &PyDict_Type, &arguments, &out, &status)) return NULL;
    Call call = {.function = PyCapsule_GetPointer(self, NULL), .holds_gil = true};
    if (bind_arguments(&call, arguments, inputs) < 0) return NULL;
    if (out) return run_batch(&call, inputs, out, status);
    return call.function->has_series ? Py_NewRef(Py_None) : run_one(&call, inputs);
}

// Names the operands, and returns a list of (name, role, NumPy's letter for the type).
static PyObject *read_operands(Function *function) {
    static const char *const roles[] = {"input", "option", "table", "output", "series"};
    const char letters[] = {NPY_DOUBLELTR, sizeof(long) == 8 ? NPY_LONGLTR : NPY_LONGLONGLTR,
                            NPY_BOOLLTR, NPY_INTLTR};
    function->count = list_operands(function->entry, function->operands);
    if (function->count < 0)
        return PyErr_Format(PyExc_ImportError, "%s has too many operands", function->entry->name);
    PyObject *list = PyList_New(function->count);
    for (int i = 0; list && i < function->count; i++) {
        const Operand *operand = &function->operands[i];
        function->inputs += operand->role == IS_INPUT;
        function->has_series |= operand->role == IS_SERIES;
        function->names[i] = PyUnicode_InternFromString(operand->name);
        PyObject *row =
            Py_BuildValue("OsC", function->names[i], roles[operand->role], letters[operand->type]);
        if (!row || PyList_SetItem(list, i, row) < 0) Py_CLEAR(list);
    }
    return list;
}

int add_function(PyObject *module, PyObject *signatures, const Entry *entry) {
    if (!zero) zero = PyFloat_FromDouble(0);
    if (!status_name) status_name = PyUnicode_InternFromString("status");
    Function *function = PyMem_Calloc(1, sizeof *function);
    if (!zero || !status_name || !function) return PyErr_NoMemory(), -1;
    function->entry = entry;
    function->method = (PyMethodDef){entry->name, call_function, METH_VARARGS, NULL};

    PyObject *operands = read_operands(function);
    function->ufunc = operands ? make_ufunc(function) : NULL;
    PyObject *self = function->ufunc ? PyCapsule_New(function, NULL, NULL) : NULL;
    PyObject *callable = self ? PyCFunction_New(&function->method, self) : NULL;
    int result = callable ? PyModule_AddObjectRef(module, entry->name, callable) : -1;
    if (result == 0) result = PyDict_SetItemString(signatures, entry->name, operands);
    Py_XDECREF(operands);
    Py_XDECREF(self);
    Py_XDECREF(callable);
    return result;
}
