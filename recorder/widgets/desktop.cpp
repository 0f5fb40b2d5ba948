#include "recorder/widgets/desktop.h"

#include <QApplication>
#include <QLineEdit>
#include <QPlatformSurfaceEvent>
#include <QWindow>

#include <cstring>

namespace reprise::probe {
namespace {

// On X11, Qt acts on a loss of focus only after 100 ms, unless the focus comes back first.
constexpr int focusLossMs = 150;

Desktop* current = nullptr;

QList<QWidget*> stillShown(const QList<QPointer<QWidget>>& windows) {
    QList<QWidget*> result;
    for (const auto& window : windows)
        if (window && window->isWindow() && window->isVisible() &&
            !window->testAttribute(Qt::WA_DontShowOnScreen))
            result << window;
    return result;
}

template <class Object>
void moveToEnd(QList<QPointer<Object>>& list, Object* object) {
    list.removeIf([&](const QPointer<Object>& other) { return !other || other == object; });
    list.append(object);
}

} // namespace

Desktop::Desktop() {
    current = this;
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeMenuBar);
}

Desktop::~Desktop() {
    current = nullptr;
}

Desktop* Desktop::instance() {
    return current;
}

void Desktop::prepareApp() {
    QCoreApplication::instance()->installNativeEventFilter(this);
    if (qobject_cast<QApplication*>(QCoreApplication::instance()))
        QApplication::setEffectEnabled(Qt::UI_General, false);
}

bool Desktop::intercept(QObject* receiver, QEvent* event, bool real) {
    if (real || event->type() == QEvent::Timer || event->type() == QEvent::MetaCall ||
        event->type() >= QEvent::User)
        askedByWindowManager = false;
    auto* widget = receiver->isWidgetType() ? static_cast<QWidget*>(receiver) : nullptr;

    if (real && drivers == 0 &&
        (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::ShortcutOverride))
        yieldToPerson(receiver);
    switch (event->type()) {
    case QEvent::Show:
        if (widget && widget->isWindow() && !event->spontaneous() && widget->windowType() != Qt::ToolTip) {
            moveToEnd(shown_, widget);
            expected_.removeAll(widget);
            if (widget->testAttribute(Qt::WA_ShowWithoutActivating) || widget->windowType() == Qt::Tool) {
                byUse_.removeAll(widget);
                byUse_.prepend(widget);
            } else {
                markUsed(widget);
            }
        }
        [[fallthrough]];
    case QEvent::FocusIn:
    case QEvent::Paint:
        if (const auto* field = qobject_cast<QLineEdit*>(widget))
            isPassword(field);
        return false;
    case QEvent::MouseButtonPress:
        if (widget)
            markUsed(widget->window());
        return false;
    case QEvent::PlatformSurface:
        // Destroying a window counts as a loss of focus.
        if (receiver->isWindowType() && static_cast<QWindow*>(receiver)->type() != Qt::Popup &&
            QGuiApplication::platformName() == "xcb" &&
            static_cast<QPlatformSurfaceEvent*>(event)->surfaceEventType() ==
                QPlatformSurfaceEvent::SurfaceAboutToBeDestroyed)
            losingFocus_.setRemainingTime(focusLossMs);
        return false;
    case QEvent::MetaCall:
        animating = animating || receiver->inherits("QAnimationTimer");
        return false;
    case QEvent::MouseMove:
        return real && drivers > 0;
    case QEvent::Enter:
    case QEvent::Leave:
        return receiver->isWindowType() && drivers > 0;
    default:
        return false;
    }
}

bool Desktop::nativeEventFilter(const QByteArray& kind, void* message, qintptr* /*result*/) {
    if (kind != "xcb_generic_event_t")
        return false;
    constexpr unsigned char clientMessage = 33;
    constexpr unsigned char focusIn = 9;
    constexpr unsigned char focusOut = 10;
    const unsigned type = *static_cast<const unsigned char*>(message) & 0x7FU;
    askedByWindowManager = askedByWindowManager || type == clientMessage;
    if (type != focusIn && type != focusOut)
        return false;
    // A late word from the window manager would close the menu or cell editor that a step has just opened,
    // so none gets through during a step or in the gap before the next.
    // One that agrees with the probe does get through: it calls off a loss of focus that Qt has pending.
    quint32 window = 0;
    std::memcpy(&window, static_cast<const char*>(message) + 4, sizeof window);
    QList<QWidget*> windows = byUse();
    windows.removeIf([](const QWidget* widget) { return widget->windowType() == Qt::Popup; });
    const bool agrees = type == focusIn && !windows.isEmpty() && windows.back()->internalWinId() == window;
    constexpr unsigned char onlyUnderPointer = 5;
    if (static_cast<const unsigned char*>(message)[1] == onlyUnderPointer)
        return false;
    if (!agrees && (drivers > 0 || !keepsFocus_.hasExpired())) {
        missedFocus_ = true;
        return true;
    }
    losingFocus_.setRemainingTime(type == focusOut ? focusLossMs : 0);
    return false;
}

void Desktop::endDriving() {
    --drivers;
    keepsFocus_.setRemainingTime(1000);
}

void Desktop::activate(QWidget* window) {
    markUsed(window);
    // In this process only: asking the window system would take the person's focus.
    QT_WARNING_PUSH
    QT_WARNING_DISABLE_DEPRECATED
    if (QApplication::activeWindow() != window &&
        !window->windowFlags().testFlag(Qt::WindowDoesNotAcceptFocus))
        QApplication::setActiveWindow(window);
    QT_WARNING_POP
}

void Desktop::yieldToPerson(const QObject* window) {
    keepsFocus_.setRemainingTime(0);
    if (QWidget* widget = widgetOfWindow(window);
        widget && widget->windowType() != Qt::Popup && std::exchange(missedFocus_, false))
        activate(widget);
}

QWidget* Desktop::widgetOfWindow(const QObject* window) const {
    for (QWidget* widget : shown())
        if (widget->windowHandle() == window)
            return widget;
    return nullptr;
}

QList<QWidget*> Desktop::shown() const {
    return stillShown(shown_);
}

QList<QWidget*> Desktop::byUse() const {
    return stillShown(byUse_);
}

void Desktop::markUsed(QWidget* window) {
    if (window->windowType() != Qt::ToolTip)
        moveToEnd(byUse_, window);
}

bool Desktop::isPassword(const QLineEdit* field) {
    if (passwords_.contains(field))
        return true;
    if (field->echoMode() == QLineEdit::Normal)
        return false;
    moveToEnd(passwords_, field);
    return true;
}

void Desktop::markExpected(const QWidget* window) {
    moveToEnd(expected_, window);
}

bool Desktop::isExpected(const QWidget* window) const {
    return expected_.contains(window);
}

} // namespace reprise::probe
