#include "recorder/capture/window_reporter.h"

#include "recorder/platform/device_pixels.h"
#include "recorder/runtime/barrier.h"
#include "recorder/ui/screen.h"

#include <QGuiApplication>
#include <QPalette>

namespace reprise::probe {
namespace {

/// The front window, leaving aside popups, tool windows and embedded windows.
const QWindow* frontOrdinaryWindow() {
    for (const auto& window : screen::windows()) {
        const QWindow* handle = screen::handleOf(*window);
        if (handle && handle->type() != Qt::Popup && handle->type() != Qt::Tool && !handle->parent())
            return handle;
    }
    return nullptr;
}

} // namespace

WindowReporter::WindowReporter(Notifier notify) : notify_(std::move(notify)) {
    timer_.setSingleShot(true);
    connectGuarded(&timer_, &QTimer::timeout, this, [this] { report(); });
    // At once, so that the host has the report by the time that its next request is answered.
    guarded("a window's report", [this] { report(); });
}

void WindowReporter::observe(const QObject* receiver, const QEvent* event) {
    switch (event->type()) {
    case QEvent::Move:
    case QEvent::Resize:
    case QEvent::Show:
    case QEvent::Hide:
    case QEvent::WindowActivate:
    case QEvent::FocusIn:
    case QEvent::ApplicationPaletteChange:
        if ((receiver->isWindowType() || receiver == qGuiApp) && !timer_.isActive())
            timer_.start(std::chrono::milliseconds(15));
        break;
    default:
        break;
    }
}

void WindowReporter::report() {
    const ElementPtr main = screen::mainWindow();
    const QWindow* front = main ? frontOrdinaryWindow() : nullptr;
    if (!front)
        return;
    // The frame takes in the dialogs under the front one, so that the palette does not move behind them.
    const QWindow* owner = screen::handleOf(*main);
    QRect frame = front->frameGeometry();
    for (const QWindow* under = front->transientParent(); under && under != owner;
         under = under->transientParent())
        if (under->isVisible())
            frame |= under->frameGeometry();
    const wire::WindowChanged changed{.frame = toDevice(frame),
                                      .owner = owner && owner->handle() ? owner->winId() : 0,
                                      .dark = QGuiApplication::palette().window().color().lightness() < 128};
    if (std::exchange(last_, changed) != changed)
        notify_(changed);
}

} // namespace reprise::probe
