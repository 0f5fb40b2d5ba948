#include "recorder/tree/window_system.h"

#include "recorder/tree/toolkit.h"

#include <QGuiApplication>
#include <QPlatformSurfaceEvent>

#include <cstring>

namespace reprise::probe {
namespace {

// On X11, Qt acts on a loss of focus only after 100 ms, unless the focus comes back first.
constexpr int focusLossMs = 150;

WindowSystem* currentWindowSystem = nullptr;

} // namespace

WindowSystem::WindowSystem() {
    currentWindowSystem = this;
}

WindowSystem::~WindowSystem() {
    currentWindowSystem = nullptr;
}

WindowSystem* WindowSystem::instance() {
    return currentWindowSystem;
}

bool WindowSystem::intercept(QObject* receiver, const QEvent* event, bool real) {
    waylandPopups_.observe(receiver, event, real);
    const QEvent::Type type = event->type();
    if (real || type == QEvent::Timer || type == QEvent::MetaCall || type >= QEvent::User)
        asked_ = false;
    if (real && drivers_ == 0 && (type == QEvent::MouseButtonPress || type == QEvent::ShortcutOverride))
        yieldToPerson(receiver);
    // Destroying a window counts as a loss of focus.
    if (type == QEvent::PlatformSurface && receiver->isWindowType() &&
        static_cast<QWindow*>(receiver)->type() != Qt::Popup && QGuiApplication::platformName() == "xcb" &&
        static_cast<const QPlatformSurfaceEvent*>(event)->surfaceEventType() ==
            QPlatformSurfaceEvent::SurfaceAboutToBeDestroyed)
        losingFocus_.setRemainingTime(focusLossMs);
    const bool crosses = (type == QEvent::Enter || type == QEvent::Leave) && receiver->isWindowType() &&
                         static_cast<QWindow*>(receiver)->handle();
    return drivers_ > 0 && (crosses || (real && type == QEvent::MouseMove));
}

bool WindowSystem::nativeEventFilter(const QByteArray& kind, void* message, qintptr* /*result*/) {
    if (kind != "xcb_generic_event_t")
        return false;
    constexpr unsigned char clientMessage = 33;
    constexpr unsigned char focusIn = 9;
    constexpr unsigned char focusOut = 10;
    constexpr unsigned char onlyUnderPointer = 5;
    const unsigned type = *static_cast<const unsigned char*>(message) & 0x7FU;
    asked_ = asked_ || type == clientMessage;
    if ((type != focusIn && type != focusOut) ||
        static_cast<const unsigned char*>(message)[1] == onlyUnderPointer)
        return false;
    // A late word from the window manager would close the menu or cell editor that a step has just opened,
    // so none gets through during a step or in the gap before the next.
    // One that agrees with the probe does get through: it calls off a loss of focus that Qt has pending.
    quint32 window = 0;
    std::memcpy(&window, static_cast<const char*>(message) + 4, sizeof window);
    const QWindow* used = nullptr;
    for (Toolkit* toolkit : Toolkits::all())
        used = used ? used : toolkit->lastUsed();
    const bool agrees = type == focusIn && used && used->handle() && used->winId() == window;
    if (!agrees && (drivers_ > 0 || !keepsFocus_.hasExpired())) {
        missedFocus_ = true;
        return true;
    }
    losingFocus_.setRemainingTime(type == focusOut ? focusLossMs : 0);
    return false;
}

void WindowSystem::beginDriving() {
    ++drivers_;
    waylandPopups_.beginStep();
}

void WindowSystem::endDriving() {
    --drivers_;
    keepsFocus_.setRemainingTime(1000);
}

void WindowSystem::yieldToPerson(const QObject* window) {
    keepsFocus_.setRemainingTime(0);
    if (const ElementPtr element = missedFocus_ ? screen::windowOf(window) : nullptr;
        element && !screen::isPopup(*element)) {
        missedFocus_ = false;
        element->activateWindow();
    }
}

} // namespace reprise::probe
