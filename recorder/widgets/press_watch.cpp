#include "recorder/widgets/press_watch.h"

#include "recorder/runtime/context.h"
#include "recorder/ui/phrases.h"
#include "recorder/ui/toolkit.h"
#include "recorder/widgets/placement.h"
#include "recorder/widgets/widget_element.h"
#include "recorder/widgets/window_tracker.h"

#include <QAbstractButton>

namespace reprise::probe {
namespace {

/// Qt moves the focus before it delivers a press. So the app may have disabled the widget, or opened a
/// dialog, by the time that the press arrives.
class WidgetPressWatch final : public PressWatch {
public:
    explicit WidgetPressWatch(QWidget* widget) : widget_(widget) {

        if (const auto* button = qobject_cast<QAbstractButton*>(widget)) {
            clicked_.emplace(button, &QAbstractButton::clicked);
            isTransparentButton_ = button->testAttribute(Qt::WA_TransparentForMouseEvents);
        }
    }

    QString whyMissed() const override {
        if (clicked_ && clicked_->fired())
            return {};
        if (isTransparentButton_)
            return "did not get the click: it is transparent for the mouse";
        // The press has not arrived while the app waits in a dialog that the change of focus has opened.
        return hasArrived_ || !focusMoved_ ? obstacleAtArrival_ : obstacle();
    }

    bool hadNoEffect() const override { return isTransparentButton_ && wasIgnored_; }

    void observe(QObject* receiver, const QEvent* event) override {
        focusMoved_ = focusMoved_ || event->type() == QEvent::FocusOut;
        // The watch on a person's click begins with its press, so there the release is the first to arrive.
        const bool isPress = event->type() == QEvent::MouseButtonPress;
        const bool isTouch = event->type() == QEvent::TouchBegin;
        if ((!isPress && !isTouch && event->type() != QEvent::MouseButtonRelease) ||
            !receiver->isWidgetType())
            return;
        if (!std::exchange(hasArrived_, true) && focusMoved_)
            obstacleAtArrival_ = obstacle();
        if (isPress)
            wasIgnored_ = static_cast<const QWidget*>(receiver)->isWindow();
    }

private:
    QString obstacle() const {
        // A list of completions may close at the press, as its answer to it.
        if (!widget_ || (isPopupWindow(widget_->window()) && !widget_->window()->isVisible()))
            return {};
        if (!widget_->isEnabled() || !widget_->isVisible())
            return disabledByFocusPhrase;
        QWidget* blocker = blockerOf(widget_->window());
        return blocker && blocker->windowType() != Qt::Popup
                   ? blockedByFocusPhrase(screen::describeBlocker(*elementFor(blocker)))
                   : QString();
    }

    QPointer<QWidget> widget_;
    std::optional<SignalWatch> clicked_;
    bool isTransparentButton_ = false;
    bool focusMoved_ = false;
    bool hasArrived_ = false;
    /// The press has been passed up to the window.
    bool wasIgnored_ = false;
    QString obstacleAtArrival_;
};

} // namespace

std::shared_ptr<PressWatch> watchPressOn(QWidget* widget) {
    auto watch = std::make_shared<WidgetPressWatch>(widget);
    context().toolkits().addWatch(watch);
    return watch;
}

} // namespace reprise::probe
