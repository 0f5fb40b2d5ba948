#include "recorder/platform/qt_versions.h"
#include "recorder/platform/web_engine.h"

#include <QSharedData>
#include <QVariant>

#include <dlfcn.h>

namespace reprise::probe {
namespace {

/// Qt 5's QWebEngineCallback is only a pointer to an object of this shape. Its header is all inline, so the
/// shape is fixed.
class Qt5Callback : public QSharedData {
public:
    explicit Qt5Callback(ScriptDone done) : done_(std::move(done)) {}
    virtual ~Qt5Callback() = default;
    virtual void operator()(const QVariant& result) { done_(result.toString()); }

private:
    ScriptDone done_;
};

/// From the library that defines QWebEngineView, or from one that this needs.
template <class Function>
Function* webEngineFunction(const char* name) {
    void* handle = dlopen(isQt5 ? "libQt5WebEngineWidgets.so.5" : "libQt6WebEngineWidgets.so.6",
                          RTLD_LAZY | RTLD_NOLOAD);
    return reinterpret_cast<Function*>(handle ? dlsym(handle, name) : nullptr);
}

} // namespace

bool runScriptInWidget(QObject* view, const QString& script, const ScriptDone& done) {
    static auto* const pageOf = webEngineFunction<QObject*(const QObject*)>("_ZNK14QWebEngineView4pageEv");
    static auto* const run = webEngineFunction<void(QObject*, const QString&, quint32, const void*)>(
        isQt5 ? "_ZN14QWebEnginePage13runJavaScriptERK7QStringjRK18QWebEngineCallbackIRK8QVariantE"
              : "_ZN14QWebEnginePage13runJavaScriptERK7QStringjRKSt8functionIFvRK8QVariantEE");
    if (!pageOf || !run)
        return false;
    if (isQt5) {
        const QExplicitlySharedDataPointer<Qt5Callback> callback(new Qt5Callback(done));
        run(pageOf(view), script, scriptWorld, &callback);
    } else {
        const std::function<void(const QVariant&)> callback = [done](const QVariant& result) {
            done(result.toString());
        };
        run(pageOf(view), script, scriptWorld, &callback);
    }
    return true;
}

} // namespace reprise::probe
