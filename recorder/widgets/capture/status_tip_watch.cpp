#include "recorder/widgets/capture/status_tip_watch.h"

#include "recorder/platform/window_system.h"
#include "recorder/runtime/context.h"
#include "recorder/widgets/placement.h"

#include <QStatusBar>

namespace reprise::probe {

void StatusTipWatch::observe(QObject* receiver, const QEvent* event) {
    auto* widget = receiver->isWidgetType() ? static_cast<QWidget*>(receiver) : nullptr;
    if (event->type() == QEvent::Enter && widget && !widget->statusTip().isEmpty())
        source_ = context().windowSystem().isDriving() ? nullptr : widget;
    else if (event->type() == QEvent::MouseButtonRelease && widget == source_ && widget &&
             widget->isEnabled())
        source_.clear();
}

QWidget* StatusTipWatch::takeSourceOfShownTip() {
    QWidget* source = std::exchange(source_, nullptr);
    if (!source || !source->isVisible() || blockerOf(source->window()))
        return nullptr;
    const QStatusBar* bar = source->window()->findChild<QStatusBar*>();
    return bar && bar->isVisible() && bar->currentMessage() == source->statusTip() ? source : nullptr;
}

} // namespace reprise::probe
