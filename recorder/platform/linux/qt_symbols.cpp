#include "recorder/platform/qt_symbols.h"
#include "recorder/platform/linux/linked_symbols.h"
#include "recorder/platform/linux/redirect.h"
#include "recorder/platform/qt_versions.h"

#include <QEventLoop>

#include <array>
#include <cstring>
#include <dlfcn.h>
#include <link.h>
#include <pthread.h>

namespace reprise::probe {
namespace {

/// From one of Qt's libraries, such as "Gui", if the app has loaded it. It never loads one.
void* loadedSymbol(const std::string& module, const char* name) {
    const std::string library = isQt5 ? "libQt5" + module + ".so.5" : "libQt6" + module + ".so.6";
    void* handle = dlopen(library.c_str(), RTLD_LAZY | RTLD_NOLOAD);
    return handle ? dlsym(handle, name) : linkedSymbol(name);
}

void callEach(const std::array<ObjectHook, 2>& hooks, QObject* object) {
    for (const ObjectHook hook : hooks)
        if (hook)
            hook(object);
}

void* focusHandler() {
    for (const char* name : {REPRISE_WINDOW_ACTIVATED, REPRISE_FOCUS_WINDOW_CHANGED})
        if (void* handler = loadedSymbol("Gui", name))
            return handler;
    return nullptr;
}

} // namespace

bool setFocusWindowInProcess(QWindow* window) {
    static const auto handler = reinterpret_cast<void (*)(QWindow*, Qt::FocusReason)>(focusHandler());
    if (handler)
        handler(window, Qt::ActiveWindowFocusReason);
    return handler != nullptr;
}

void setScreenGeometryInProcess(QScreen* screen, const QRect& geometry) {
    const auto change = reinterpret_cast<void (*)(QScreen*, const QRect&, const QRect&)>(
        loadedSymbol("Gui", REPRISE_SCREEN_GEOMETRY_CHANGE));
    // The change is queued, and the app asks for its screen's size before it runs an event loop.
    const auto flush =
        reinterpret_cast<bool (*)(QEventLoop::ProcessEventsFlags)>(loadedSymbol("Gui", REPRISE_FLUSH_EVENTS));
    if (!change || !flush)
        return;
    change(screen, geometry, geometry);
    flush(QEventLoop::AllEvents);
}

QWindow* windowOfQuickWidget(const QObject* quickWidget) {
    static const auto quickWindow =
        reinterpret_cast<QWindow* (*)(const QObject*)>(loadedSymbol("QuickWidgets", REPRISE_QUICK_WINDOW));
    return quickWindow ? quickWindow(quickWidget) : nullptr;
}

bool haveSameClass(const QObject& left, const QObject& right) {
    // An object starts with the address of its virtual table.
    return std::memcmp(static_cast<const void*>(&left), static_cast<const void*>(&right), sizeof(void*)) == 0;
}

void hookObjects(ObjectHook created, ObjectHook destroyed, std::mutex* theirMutex) {
    // Qt exports this table for tools, and only ever adds to it.
    constexpr std::size_t addObject = 3;
    constexpr std::size_t removeObject = 4;
    auto* hooks = static_cast<ObjectHook*>(loadedSymbol("Core", REPRISE_HOOK_DATA));
    if (!hooks)
        return;
    static std::mutex* const mutex = theirMutex;
    pthread_atfork([] { mutex->lock(); }, [] { mutex->unlock(); }, [] { mutex->unlock(); });
    // Another tool, such as GammaRay, may have been here first.
    static const std::array onCreated{created, hooks[addObject]};
    static const std::array onDestroyed{destroyed, hooks[removeObject]};
    hooks[addObject] = [](QObject* object) { callEach(onCreated, object); };
    hooks[removeObject] = [](QObject* object) { callEach(onDestroyed, object); };
}

void hookSignals(SignalHook emitted) {
    // Qt exports this pointer for QtTest. It leads to the hooks for the start of a signal, the start of a
    // slot, and their ends.
    using Hooks = std::array<SignalHook, 4>;
    static Hooks hooks{emitted};
    if (auto* installed = static_cast<QBasicAtomicPointer<Hooks>*>(loadedSymbol("Core", REPRISE_SIGNAL_SPY)))
        installed->testAndSetOrdered(nullptr, &hooks);
}

void redirectFaultSources(const FaultSourceReplacements& replacements) {
    redirect({{"_Z22qInstallMessageHandlerPFv9QtMsgTypeRK18QMessageLogContextRK7QStringE",
               reinterpret_cast<void*>(replacements.installMessageHandler)},
              {"_ZN16QCoreApplication4exitEi", reinterpret_cast<void*>(replacements.exit)}});
}

void redirectOpenUrl(bool (*replacement)(const QUrl&)) {
    redirect({{"_ZN16QDesktopServices7openUrlERK4QUrl", reinterpret_cast<void*>(replacement)}});
}

quint64 countLoadedLibraries() {
    quint64 count = 0;
    dl_iterate_phdr(
        [](dl_phdr_info* first, std::size_t /*size*/, void* result) {
            *static_cast<quint64*>(result) = first->dlpi_adds;
            return 1;
        },
        &count);
    return count;
}

void redirectCursor(const CursorReplacements& replacements) {
    redirect({{"_ZN7QCursor3posEv", reinterpret_cast<void*>(replacements.pos)},
              {"_ZN7QCursor3posEPK7QScreen", reinterpret_cast<void*>(replacements.posOnScreen)},
              {"_ZN7QCursor6setPosEii", reinterpret_cast<void*>(replacements.setPos)},
              {"_ZN7QCursor6setPosEP7QScreenii", reinterpret_cast<void*>(replacements.setPosOnScreen)}});
}

void redirectTray(const TrayReplacements& replacements) {
    auto* const construct = reinterpret_cast<void*>(replacements.construct);
    auto* const constructWithIcon = reinterpret_cast<void*>(replacements.constructWithIcon);
    redirect(
        {{"_ZN15QSystemTrayIconC1EP7QObject", construct},
         {"_ZN15QSystemTrayIconC2EP7QObject", construct},
         {"_ZN15QSystemTrayIconC1ERK5QIconP7QObject", constructWithIcon},
         {"_ZN15QSystemTrayIconC2ERK5QIconP7QObject", constructWithIcon},
         {"_ZN15QSystemTrayIcon21isSystemTrayAvailableEv", reinterpret_cast<void*>(replacements.isAvailable)},
         {"_ZN15QSystemTrayIcon11showMessageERK7QStringS2_NS_11MessageIconEi",
          reinterpret_cast<void*>(replacements.showMessage)},
         {"_ZN15QSystemTrayIcon11showMessageERK7QStringS2_RK5QIconi",
          reinterpret_cast<void*>(replacements.showMessageWithIcon)}});
}

void redirectElapsedTime(qint64 (*replacement)(const QElapsedTimer*)) {
    redirect({{"_ZNK13QElapsedTimer7elapsedEv", reinterpret_cast<void*>(replacement)}});
}

bool isStaticDataOfQtWidgets(const void* address) {
    Dl_info info{};
    return dladdr(address, &info) != 0 && info.dli_fname &&
           std::strstr(info.dli_fname, "libQt" QT_STRINGIFY(QT_VERSION_MAJOR) "Widgets.so") != nullptr;
}

void redirectDrags(const DragReplacements& replacements) {
    if (wrapLinkedDrags)
        wrapLinkedDrags(replacements);
    redirect({{REPRISE_DRAG_EXEC_WITH_DEFAULT, reinterpret_cast<void*>(replacements.execWithDefault)},
              {REPRISE_DRAG_EXEC, reinterpret_cast<void*>(replacements.exec)},
              {REPRISE_DRAG_TARGET, reinterpret_cast<void*>(replacements.target)},
              {REPRISE_DROP_SOURCE, reinterpret_cast<void*>(replacements.source)}});
}

} // namespace reprise::probe
