#include "palette/floating.h"

#include "palette/parts/controls.h"
#include "recorder/platform/device_pixels.h"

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

void Floating::follow(const wire::WindowChanged& window) {
    if (std::exchange(window_, window) == window)
        return;
    const QRect frame = fromDevice(window.frame);
    dock_ = dockPositionFor(frame, screenAt(frame.center()), {paletteWidth, barHeight});
    owner_.attach(*this, static_cast<WId>(window.owner));
    if (isVisible())
        raise();
}

void Floating::fit() {
    // Innermost first, so that each knows what its content needs now.
    const auto layouts = findChildren<QLayout*>();
    for (auto inner = layouts.rbegin(); inner != layouts.rend(); ++inner)
        (*inner)->activate();
    const int height = heightOf(this);
    const QPoint anchor = dock_.anchor + offset_;
    const bool overApp = dock_.appIsBehind && height > room();
    const int behind = overApp ? pageHeight() : 0;
    arrange(dock_.upwards, dock_.upwards != overApp);
    const int top = dock_.upwards ? anchor.y() - height + behind : anchor.y() - behind;
    const QRect rect = keptOnScreen(screenAt(anchor), {anchor.x(), top, paletteWidth, height});
    if (std::exchange(rect_, rect) != rect || !isVisible()) {
        // Move and resize in one request. A resize alone would put the window back where Qt last saw it.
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

void Floating::handleForwarded(const wire::PointerForwarded& pointer) {
    const QPoint global = fromDevice(pointer.at).topLeft();
    QMouseEvent event(static_cast<QEvent::Type>(pointer.type), global - rect_.topLeft(), global,
                      static_cast<Qt::MouseButton>(pointer.button),
                      Qt::MouseButtons::fromInt(pointer.buttons),
                      Qt::KeyboardModifiers::fromInt(pointer.modifiers));
    if (event.type() != QEvent::MouseButtonDblClick)
        QCoreApplication::sendEvent(windowHandle(), &event);
}

bool Floating::event(QEvent* event) {
    if (event->type() == QEvent::LayoutRequest && isVisible())
        fit();
    return QFrame::event(event);
}

void Floating::mousePressEvent(QMouseEvent* event) {
    dragStart_ = event->globalPosition().toPoint() - offset_;
}

void Floating::mouseMoveEvent(QMouseEvent* event) {
    if (!dragStart_)
        return;
    offset_ = event->globalPosition().toPoint() - *dragStart_;
    fit();
}

void Floating::mouseReleaseEvent(QMouseEvent* /*event*/) {
    dragStart_.reset();
}

} // namespace reprise::palette
