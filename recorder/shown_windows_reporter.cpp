#include "recorder/shown_windows_reporter.h"

#include "recorder/runtime/context.h"
#include "recorder/runtime/loop.h"
#include "recorder/ui/outline.h"
#include "recorder/ui/screen.h"

#include <QPointer>
#include <QWindow>

namespace reprise::probe {

ShownWindowsReporter::ShownWindowsReporter(Link& link) : link_(link) {
    reportSoon(true);
}

void ShownWindowsReporter::observe(const QObject* receiver, const QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::Shortcut)
        reportSoon(true);
    if (!receiver->isWindowType() || static_cast<const QWindow*>(receiver)->type() == Qt::ToolTip)
        return;
    if (type == QEvent::Show || type == QEvent::MouseButtonPress || type == QEvent::KeyPress)
        reportSoon(true);
    else if (type == QEvent::Hide)
        reportSoon(false);
}

void ShownWindowsReporter::reportSoon(bool cameToFront) {
    cameToFront_ = cameToFront_ || cameToFront;
    if (std::exchange(isDue_, true))
        return;
    context().loop().post([self = QPointer<ShownWindowsReporter>(this)] {
        if (!self)
            return;
        self->isDue_ = false;
        wire::WindowsShown shown{.cameToFront = std::exchange(self->cameToFront_, false)};
        for (const ElementPtr& window : screen::windows())
            shown.windows.push_back(outlineLine(*window, false).toStdString());
        self->link_.send(shown);
    });
}

} // namespace reprise::probe
