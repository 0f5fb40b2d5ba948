#include "recorder/platform/bare_screen.h"

#include "recorder/runtime/barrier.h"

#include <QScreen>
#include <QWindow>

namespace reprise::probe {

void BareScreen::observe(QObject* receiver, const QEvent* event) {
    if (event->type() != QEvent::Show || !receiver->isWindowType())
        return;
    auto* window = static_cast<QWindow*>(receiver);
    if (!window->isTopLevel())
        return;
    if (!normalGeometry_.contains(window)) {
        normalGeometry_[window] = {};
        connectGuarded(window, &QWindow::windowStateChanged, this, [this, window] { fit(window); });
        connectGuarded(window, &QObject::destroyed, this, [this, window] { normalGeometry_.remove(window); });
    }
    fit(window);
}

void BareScreen::fit(QWindow* window) {
    if (window->windowStates() & (Qt::WindowMaximized | Qt::WindowFullScreen)) {
        if (normalGeometry_[window].isEmpty())
            normalGeometry_[window] = window->geometry();
        const QRect screen = window->screen()->geometry();
        window->setGeometry({screen.topLeft(), screen.size().boundedTo(window->maximumSize())});
    } else if (const QRect normal = std::exchange(normalGeometry_[window], {}); !normal.isEmpty()) {
        window->setGeometry(normal);
    }
}

} // namespace reprise::probe
