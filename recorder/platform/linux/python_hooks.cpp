#include "recorder/platform/python_hooks.h"

#include "python_hooks_source.h"
#include "recorder/platform/fault_log.h"
#include "recorder/runtime/barrier.h"

#include <dlfcn.h>

namespace reprise::probe {
namespace {

struct PyObject;

template <class Function>
Function* pythonFunction(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, name));
}

/// The app's own interpreter has these, unchanged since Python 3.8, so the probe links to none.
struct PythonApi {
    using AuditHook = int(const char*, PyObject*, void*);

    int (*isInitialized)() = pythonFunction<int()>("Py_IsInitialized");
    int (*takeLock)() = pythonFunction<int()>("PyGILState_Ensure");
    void (*releaseLock)(int) = pythonFunction<void(int)>("PyGILState_Release");
    PyObject* (*newDict)() = pythonFunction<PyObject*()>("PyDict_New");
    PyObject* (*dictItem)(PyObject*, const char*) =
        pythonFunction<PyObject*(PyObject*, const char*)>("PyDict_GetItemString");
    PyObject* (*run)(const char*, int, PyObject*, PyObject*, void*) =
        pythonFunction<PyObject*(const char*, int, PyObject*, PyObject*, void*)>("PyRun_StringFlags");
    PyObject* (*call)(PyObject*, const char*,
                      ...) = pythonFunction<PyObject*(PyObject*, const char*, ...)>("PyObject_CallFunction");
    int (*parseTuple)(PyObject*, const char*,
                      ...) = pythonFunction<int(PyObject*, const char*, ...)>("PyArg_ParseTuple");
    int (*addAuditHook)(AuditHook*, void*) = pythonFunction<int(AuditHook*, void*)>("PySys_AddAuditHook");
    void (*release)(PyObject*) = pythonFunction<void(PyObject*)>("Py_DecRef");
    void (*clearError)() = pythonFunction<void()>("PyErr_Clear");
};

struct PythonHooks {
    PythonApi api;
    OnPythonException onException = nullptr;
    /// The globals of python_hooks.py.
    PyObject* script = nullptr;

    /// An exception of the script must not reach the app.
    template <class... Arguments>
    void call(const char* function, const char* format, Arguments... arguments) const {
        if (PyObject* found = api.dictItem(script, function))
            api.release(api.call(found, format, arguments...));
        api.clearError();
    }
};

/// Python calls this very often, so it passes on only the few events that the script wants.
int onAuditEvent(const char* name, PyObject* arguments, void* data) {
    const auto& hooks = *static_cast<const PythonHooks*>(data);
    const std::string_view event = name;
    if (event == "sys.excepthook" || event == "sys.unraisablehook") {
        hooks.call("on_audit_event", "sO", name, arguments);
    } else if (event == "reprise.exception") {
        const char* text = nullptr;
        const char* frames = nullptr;
        if (hooks.api.parseTuple(arguments, "yy", &text, &frames) != 0)
            guarded("a Python exception", [&] { hooks.onException(text, frames); });
        hooks.api.clearError();
    } else if (event == "reprise.exit") {
        const char* code = nullptr;
        const char* frames = nullptr;
        if (hooks.api.parseTuple(arguments, "yy", &code, &frames) != 0)
            faults::write(wire::FaultKind::ExitAsked, code, faults::Stack::None, frames);
        hooks.api.clearError();
    }
    return 0;
}

} // namespace

void hookPython(OnPythonException onException) {
    constexpr int fileInput = 257;
    static PythonHooks hooks;
    const PythonApi& api = hooks.api;
    // The hooks stay for a second QApplication.
    if (hooks.script || !api.addAuditHook || api.isInitialized() == 0)
        return;
    hooks.onException = onException;
    const int lock = api.takeLock();
    hooks.script = api.newDict();
    api.release(api.run(pythonHooksSource, fileInput, hooks.script, hooks.script, nullptr));
    api.clearError();
    if (const auto dump = faults::reserveScriptDump()) {
        hooks.call("dump_frames_on", "ii", dump->signal, dump->descriptor);
        faults::noteScriptDumpInstalled();
    }
    api.addAuditHook(onAuditEvent, &hooks);
    api.clearError();
    api.releaseLock(lock);
}

} // namespace reprise::probe
