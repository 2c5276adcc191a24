// What surrounds every kernel call: the GIL, Ctrl-C and the floating-point flags.
#include "python/binding.h"

#include <fenv.h>
#include <time.h>

#ifdef _MSC_VER
#define THREAD_LOCAL __declspec(thread)
#else
#define THREAD_LOCAL _Thread_local
#endif

enum { NUMPY_KEEPS_GIL_UP_TO = 500 }; // elements, however long each takes
static const double SECONDS_BETWEEN_CHECKS = 0.05;

// These outlive one loop, because NumPy may call many short ones and goes on after an exception.
static THREAD_LOCAL bool interrupted;
static THREAD_LOCAL double last_check;

static bool should_stop(void *context) {
    (void)context;
    if (interrupted) return true;
    struct timespec clock = {0};
    (void)timespec_get(&clock, TIME_UTC);
    double now = (double)clock.tv_sec + 1e-9 * (double)clock.tv_nsec;
    if (fabs(now - last_check) < SECONDS_BETWEEN_CHECKS) return false;
    last_check = now;

    PyGILState_STATE gil = PyGILState_Ensure();
    if (PyErr_CheckSignals() == 0 && checkpoint) Py_XDECREF(PyObject_CallNoArgs(checkpoint));
    bool raised = PyErr_Occurred() != NULL;
    PyGILState_Release(gil);
    interrupted = raised;
    return raised;
}

static void run_quietly(Adapter adapter, kine_batch batch, const kine_column *in,
                        const kine_column *out) {
    // Idle lanes raise flags that mean nothing, and NumPy would warn of them. Kernels report
    // through their status instead.
    fenv_t environment;
    (void)feholdexcept(&environment);
    batch.should_stop = should_stop;
    adapter(&batch, in, out);
    (void)fesetenv(&environment);
}

void run_guarded(Adapter adapter, kine_batch batch, const kine_column *in, const kine_column *out) {
    if (batch.count > NUMPY_KEEPS_GIL_UP_TO && !interrupted) {
        run_quietly(adapter, batch, in, out);
        return;
    }
    // This thread may or may not hold the GIL. Taking it and letting it go works in both cases.
    PyGILState_STATE gil = PyGILState_Ensure();
    interrupted = PyErr_Occurred() != NULL;
    if (!interrupted) {
        PyThreadState *thread = PyEval_SaveThread();
        run_quietly(adapter, batch, in, out);
        PyEval_RestoreThread(thread);
    }
    PyGILState_Release(gil);
}
