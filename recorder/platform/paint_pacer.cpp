#include "recorder/platform/paint_pacer.h"

#include <QCoreApplication>
#include <QEvent>

namespace reprise::probe {
namespace {

constexpr int frameMilliseconds = 16;

} // namespace

PaintPacer::PaintPacer(const QObject* window)
    : window_(window && window->isWidgetType() ? const_cast<QObject*>(window) : nullptr),
      nextFrame_(frameMilliseconds) {}

void PaintPacer::afterKeyPress() {
    if (!window_)
        return;
    // Qt posts no further request until it has painted.
    QCoreApplication::removePostedEvents(window_, QEvent::UpdateRequest);
    if (!nextFrame_.hasExpired())
        return;
    requestPaint();
    nextFrame_.setRemainingTime(frameMilliseconds);
}

void PaintPacer::requestPaint() {
    if (window_)
        QCoreApplication::postEvent(window_, new QEvent(QEvent::UpdateRequest), Qt::LowEventPriority);
}

} // namespace reprise::probe
