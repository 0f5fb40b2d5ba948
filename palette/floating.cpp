#include "palette/floating.h"

#include "palette/parts.h"
#include "palette/x11.h"

#include <QApplication>
#include <QMouseEvent>
#include <QScreen>

namespace reprise::palette {

Floating::Floating() : QFrame(nullptr, Qt::Tool | Qt::FramelessWindowHint | Qt::WindowDoesNotAcceptFocus) {
    setObjectName("card");
    setWindowTitle("Reprise");
    setAttribute(Qt::WA_ShowWithoutActivating);
    setAttribute(Qt::WA_AlwaysShowToolTips);
    setFixedWidth(paletteWidth);
}

QRect Floating::screenAt(QPoint point) const {
    const QScreen* found = QGuiApplication::screenAt(point);
    return (found ? found : screen())->availableGeometry();
}

void Floating::follow(const json::object& window) {
    if (window.empty() || std::exchange(window_, window) == window)
        return;
    const QRect frame = fromDevice(arrayAt(window, "frame"));
    berth_ = berthFor(frame, screenAt(frame.center()), {paletteWidth, barHeight});
    // As its transient it stays above the app, and goes with it to the back or to another desktop.
    const auto id = static_cast<WId>(numberAt(window, "owner"));
    if (id != 0 && (!owner_ || owner_->winId() != id) && QGuiApplication::platformName() == "xcb") {
        hide();
        create();
        declineFocusOffers(windowHandle());
        std::unique_ptr<QWindow> owner(QWindow::fromWinId(id));
        windowHandle()->setTransientParent(owner.get());
        owner_ = std::move(owner);
    }
    if (isVisible())
        raise();
}

void Floating::fit() {
    // Innermost first, so that each knows what its content needs now.
    const auto layouts = findChildren<QLayout*>();
    for (auto inner = layouts.rbegin(); inner != layouts.rend(); ++inner)
        (*inner)->activate();
    const int height = heightOf(this);
    const QPoint anchor = berth_.anchor + offset_;
    const bool overApp = berth_.facesApp && height > room();
    const int behind = overApp ? pageHeight() : 0;
    arrange(berth_.upwards, berth_.upwards != overApp);
    const int top = berth_.upwards ? anchor.y() - height + behind : anchor.y() - behind;
    const QRect rect = keptOn(screenAt(anchor), {anchor.x(), top, paletteWidth, height});
    if (std::exchange(rect_, rect) != rect || !isVisible()) {
        // Always place and size in one request. A bare resize goes by where Qt last heard that the window
        // was.
        if (isVisible())
            windowHandle()->setGeometry(rect);
        setGeometry(rect);
        placed(rect);
    }
    show();
}

void Floating::takeKeyboard() {
    hasKeyboard_ = true;
    windowHandle()->setFlag(Qt::WindowDoesNotAcceptFocus, false);
    windowHandle()->requestActivate();
}

bool Floating::dropKeyboard() {
    if (!std::exchange(hasKeyboard_, false))
        return false;
    windowHandle()->setFlag(Qt::WindowDoesNotAcceptFocus, true);
    if (QWidget* focused = focusWidget())
        focused->clearFocus();
    return true;
}

void Floating::replayPointer(const json::object& pointer) {
    const QPoint global = fromDevice(arrayAt(pointer, "at")).topLeft();
    QMouseEvent event(static_cast<QEvent::Type>(numberAt(pointer, "type")), global - rect_.topLeft(), global,
                      static_cast<Qt::MouseButton>(numberAt(pointer, "button")),
                      Qt::MouseButtons::fromInt(static_cast<int>(numberAt(pointer, "buttons"))),
                      Qt::KeyboardModifiers::fromInt(static_cast<int>(numberAt(pointer, "modifiers"))));
    if (event.type() != QEvent::MouseButtonDblClick)
        QCoreApplication::sendEvent(windowHandle(), &event);
}

bool Floating::event(QEvent* event) {
    if (event->type() == QEvent::LayoutRequest && isVisible())
        fit();
    return QFrame::event(event);
}

void Floating::mousePressEvent(QMouseEvent* event) {
    grip_ = event->globalPosition().toPoint() - offset_;
}

void Floating::mouseMoveEvent(QMouseEvent* event) {
    if (!grip_)
        return;
    offset_ = event->globalPosition().toPoint() - *grip_;
    fit();
}

void Floating::mouseReleaseEvent(QMouseEvent* /*event*/) {
    grip_.reset();
}

} // namespace reprise::palette
