#include "recorder/capture/window_reporter.h"

#include "recorder/platform/device_pixels.h"
#include "recorder/runtime/barrier.h"
#include "recorder/ui/screen.h"

#include <QGuiApplication>
#include <QPalette>

namespace reprise::probe {
namespace {

/// Front first, and without popups and embedded windows.
std::vector<const QWindow*> framedWindows() {
    std::vector<const QWindow*> handles;
    for (const auto& window : screen::windows()) {
        const QWindow* handle = screen::handleOf(*window);
        if (handle && handle->handle() && handle->type() != Qt::Popup && !handle->parent())
            handles.push_back(handle);
    }
    return handles;
}

bool isFullScreen(const QWindow* window) {
    return window->windowStates().testFlag(Qt::WindowFullScreen);
}

/// A window manager ignores a tie to a window that it has yet to show.
WId ownerOfPalette(const std::vector<const QWindow*>& windows) {
    const auto front = std::ranges::find_if(windows, &QWindow::isExposed);
    return front != windows.end() && std::ranges::any_of(windows, isFullScreen) ? (*front)->winId() : 0;
}

bool hasDarkPalette() {
    return QGuiApplication::palette().window().color().lightness() < 128;
}

} // namespace

WindowReporter::WindowReporter(Notifier notify) : notify_(std::move(notify)) {
    timer_.setSingleShot(true);
    connectGuarded(&timer_, &QTimer::timeout, this, [this] { report(); });
    patience_.setSingleShot(true);
    connectGuarded(&patience_, &QTimer::timeout, this, [this] {
        if (!last_)
            notify_(last_.emplace(wire::WindowChanged{.dark = hasDarkPalette()}));
    });
    patience_.start(std::chrono::seconds(1));
    // At once, so that the host has the report by the time that its next request is answered.
    guarded("a window's report", [this] { report(); });
}

void WindowReporter::observe(const QObject* receiver, const QEvent* event) {
    switch (event->type()) {
    case QEvent::Move:
    case QEvent::Resize:
    case QEvent::Show:
    case QEvent::Hide:
    case QEvent::Expose:
    case QEvent::WindowActivate:
    case QEvent::WindowStateChange:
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
    const std::vector<const QWindow*> windows = main ? framedWindows() : std::vector<const QWindow*>();
    if (windows.empty())
        return;
    const auto found = std::ranges::find(windows, screen::handleOf(*main));
    const QWindow* mainHandle = found == windows.end() ? windows.back() : *found;
    wire::WindowChanged changed{.frame = toDevice(mainHandle->frameGeometry()),
                                .owner = ownerOfPalette(windows),
                                .dark = hasDarkPalette()};
    for (const QWindow* window : windows)
        if (window != mainHandle && !window->windowStates().testFlag(Qt::WindowMinimized))
            changed.others.push_back(toDevice(window->frameGeometry()));
    if (std::exchange(last_, changed) != changed)
        notify_(changed);
}

} // namespace reprise::probe
