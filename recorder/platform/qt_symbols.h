#pragma once
#include <QDrag>
#include <QDropEvent>
#include <QElapsedTimer>
#include <QWindow>

#include <mutex>

class QSystemTrayIcon;

namespace reprise::probe {

// These reach functions of Qt by their linker names, which depend on the compiler and the system. Each system
// defines them in its own folder.

/// Tells Qt, at once and in this process only, that the window has the focus. False if this Qt has no way to.
bool setFocusWindowInProcess(QWindow* window);
/// Tells Qt, in this process only, that the screen has this place and size in device pixels.
void setScreenGeometryInProcess(QScreen* screen, const QRect& geometry);
/// QQuickWidget::quickWindow, without linking to Qt Quick Widgets.
QWindow* windowOfQuickWidget(const QObject* quickWidget);

/// Whether two objects have exactly the same class. Unlike typeid, it works on code that was built without
/// RTTI.
bool haveSameClass(const QObject& left, const QObject& right);

using ObjectHook = void (*)(QObject*);
/// Has Qt call these for every QObject, on whichever thread: one as its constructor ends, and one in its
/// destructor. `theirMutex` is held during a fork, so that the child does not inherit it locked. Call it
/// once.
void hookObjects(ObjectHook created, ObjectHook destroyed, std::mutex* theirMutex);

using SignalHook = void (*)(QObject* sender, int signal, void** arguments);
/// Has Qt call this as any object emits a signal, on whichever thread. Unlike a connection, it does not
/// change what `isSignalConnected` tells the sender. Qt has one such hook, so another tool's is left in
/// place.
void hookSignals(SignalHook emitted);

/// What stands in for qInstallMessageHandler and QCoreApplication::exit.
struct FaultSourceReplacements {
    QtMessageHandler (*installMessageHandler)(QtMessageHandler);
    void (*exit)(int);
};
/// Has every loaded library but the probe call these.
void redirectFaultSources(const FaultSourceReplacements& replacements);

/// Has every loaded library but the probe call this in place of QDesktopServices::openUrl.
void redirectOpenUrl(bool (*replacement)(const QUrl&));

/// Goes up with each library that the app loads, in which no function has been redirected yet.
quint64 countLoadedLibraries();

/// What stands in for QCursor::pos and QCursor::setPos.
struct CursorReplacements {
    QPoint (*pos)();
    QPoint (*posOnScreen)(const QScreen*);
    void (*setPos)(int, int);
    void (*setPosOnScreen)(QScreen*, int, int);
};
/// Has every loaded library but the probe call these.
void redirectCursor(const CursorReplacements& replacements);

/// What stands in for the constructors of QSystemTrayIcon, its isSystemTrayAvailable and its showMessage.
struct TrayReplacements {
    void (*construct)(void*, QObject*);
    void (*constructWithIcon)(void*, const QIcon&, QObject*);
    bool (*isAvailable)();
    void (*showMessage)(QSystemTrayIcon*, const QString&, const QString&, int, int);
    void (*showMessageWithIcon)(QSystemTrayIcon*, const QString&, const QString&, const QIcon&, int);
};
/// Has every loaded library call these, but the one that they are in.
void redirectTray(const TrayReplacements& replacements);

/// Has every loaded library but the probe call this in place of QElapsedTimer::elapsed.
void redirectElapsedTime(qint64 (*replacement)(const QElapsedTimer*));
/// Whether it is the address of a static variable in the library of Qt Widgets.
bool isStaticDataOfQtWidgets(const void* address);

/// What stands in for member functions of QDrag and QDropEvent.
struct DragReplacements {
    Qt::DropAction (*exec)(QDrag*, Qt::DropActions);
    Qt::DropAction (*execWithDefault)(QDrag*, Qt::DropActions, Qt::DropAction);
    QObject* (*target)(const QDrag*);
    QObject* (*source)(const QDropEvent*);
};
/// Has every loaded library but the probe call these. Repeat it for libraries that have been loaded since.
void redirectDrags(const DragReplacements& replacements);

} // namespace reprise::probe
