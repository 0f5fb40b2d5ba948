#include "palette/floating.h"

#include "palette/parts/controls.h"
#include "recorder/platform/device_pixels.h"

#include <QApplication>
#include <QCursor>
#include <QMouseEvent>
#include <QScreen>
#include <QWindow>

namespace reprise::palette {
namespace {

constexpr QSize barSize(paletteWidth, barHeight);
/// With the steps and a notice.
constexpr int fullHeight = 580;

} // namespace

Floating::Floating()
    : QFrame(nullptr,
             Qt::Tool | Qt::FramelessWindowHint | Qt::WindowDoesNotAcceptFocus | Qt::WindowStaysOnTopHint) {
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

Surroundings Floating::surroundings() const {
    if (!window_)
        return {screenAt(dock_.bar.center())};
    const QRect main = fromDevice(window_->frame);
    Surroundings around{screenAt(main.center()), {main}};
    for (const Rect& other : window_->others)
        around.windows << fromDevice(other);
    return around;
}

void Floating::follow(const wire::WindowChanged& window, bool staysPut) {
    const QRect before = window_ ? fromDevice(window_->frame) : QRect();
    const QRect now = fromDevice(window.frame);
    window_ = window;
    staysPut_ = staysPut;
    // It goes along with a main window that is moved, but not with one that grows or shrinks. A new window
    // gets its title bar as the window manager moves it.
    constexpr int mostDecoration = 64;
    const QSize growth = now.size() - before.size();
    const bool wasMoved = before.topLeft() != now.topLeft() &&
                          std::max(std::abs(growth.width()), std::abs(growth.height())) < mostDecoration;
    if (before.isNull() || (wasMoved && mayMove()))
        dock_ = bestDockPosition(barSize, surroundings(), fullHeight);
}

bool Floating::mayMove() const {
    // A palette that left from under the pointer would send the next click to the app.
    return !staysPut_ && !wasDragged_ && !(isVisible() && rect_.contains(QCursor::pos()));
}

void Floating::makeWay(int height) {
    const Surroundings around = surroundings();
    const auto coveredAt = [&](const DockPosition& dock) {
        return around.coveredBy(keptOnScreen(around.screen, dock.rectFor(height, pageHeight())));
    };
    if (dock_.bar.isNull())
        dock_ = bestDockPosition(barSize, around, fullHeight);
    if (coveredAt(dock_) == 0 || !mayMove())
        return;
    // A small gain is not worth a jump.
    if (const DockPosition best = bestDockPosition(barSize, around, fullHeight);
        coveredAt(best) * 3 < coveredAt(dock_) * 2)
        dock_ = best;
}

void Floating::fit() {
    // Innermost first, so that each knows what its content needs now.
    const auto layouts = findChildren<QLayout*>();
    for (auto inner = layouts.rbegin(); inner != layouts.rend(); ++inner)
        (*inner)->activate();
    const int height = heightOf(this);
    makeWay(height);
    arrange(dock_.upwards, dock_.upwards != dock_.unfoldsBackwards(height));
    const QRect rect = keptOnScreen(screenAt(dock_.bar.center()), dock_.rectFor(height, pageHeight()));
    if (std::exchange(rect_, rect) != rect || !isVisible()) {
        // Move and resize in one request. A resize alone would put the window back where Qt last saw it.
        if (isVisible())
            windowHandle()->setGeometry(rect);
        setGeometry(rect);
        placed(rect);
    }
    if (!isVisible())
        owner_.prepare(*this);
    show();
    owner_.attach(*this, window_ ? static_cast<WId>(window_->owner) : 0);
}

void Floating::takeKeyboard() {
    hasKeyboard_ = true;
    earlierLossEnds_.setRemainingTime(std::chrono::milliseconds(100));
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
    if ((event->type() == QEvent::LayoutRequest || event->type() == QEvent::Leave) && isVisible())
        fit();
    return QFrame::event(event);
}

void Floating::mousePressEvent(QMouseEvent* event) {
    dragStart_ = event->globalPosition().toPoint() - dock_.bar.topLeft();
}

void Floating::mouseMoveEvent(QMouseEvent* event) {
    if (!dragStart_)
        return;
    const QPoint pointer = event->globalPosition().toPoint();
    const QPoint corner = pointer - *dragStart_;
    // A click that slips is no choice of a place.
    if (!wasDragged_ && (corner - dock_.bar.topLeft()).manhattanLength() < QApplication::startDragDistance())
        return;
    wasDragged_ = true;
    dock_.bar.moveTopLeft(corner);
    fit();
}

void Floating::mouseReleaseEvent(QMouseEvent* /*event*/) {
    dragStart_.reset();
}

} // namespace reprise::palette
