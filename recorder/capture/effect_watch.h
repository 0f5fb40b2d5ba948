#pragma once

#include "recorder/capture/notifier.h"
#include "recorder/capture/rest_watch.h"
#include "recorder/capture/screen_watch.h"
#include "recorder/capture/sights.h"
#include "recorder/runtime/probe_timer.h"

#include <QElapsedTimer>

namespace reprise::probe {

/// The timeout of a step that has taken this long when it was shown.
capture::Milliseconds timeoutFor(capture::Milliseconds took);

/// Watches the screen between a person's steps. It tells the host what each step has changed, and adds a
/// `wait` step where the person has let the app finish something.
class EffectWatch : public QObject {
public:
    explicit EffectWatch(Notifier notify);

    /// Starts afresh from what is on screen.
    void start();
    /// Until the next `start` or `inputCame`, what changes is not the person's concern.
    void stop();

    bool isWatching() const { return isWatching_; }

    /// Call it just before the person's next input reaches the app, or before `conclude` without one.
    void lookAgain();
    /// Qt moves the focus before an adapter can report a press, and what that changes is the press's doing.
    /// So the last look is taken as the press reaches its window, and no other until it has been handled.
    void pressArrives();
    void pressHandled() { pressIsOnItsWay_ = false; }
    /// `uncommittedEditor` is that of capture::AddStep, or null.
    void stepAdded(bool leavesDialog, ElementPtr uncommittedEditor);
    enum class Until { NextInput, Now };
    /// Reports on the last step. With `Now` the watch on it goes on.
    void conclude(Until until);

    /// The app is about to get input that is a part of a step.
    void inputCame();
    /// The app is about to get input that is no step, such as scrolling.
    void otherInputCame();
    /// The app is about to get input in a menu or another chooser, which comes after any wait in a replay.
    void choiceInputCame() { isDisturbed_ = followsChoiceInput_ = true; }
    /// The app is about to learn that the pointer or the keyboard focus has moved.
    void personMoved();

private:
    void look();
    bool isSettled() const;
    bool hasSeenEndOfStep() const;
    bool pointerMayHaveActed() const;
    void reportWaits(Until until);
    void reportLateDialog();
    void reportWait(const Step& wait);
    std::optional<Step> stepFor(const capture::FoundWait& found) const;
    void withdrawRestlessWaits();
    capture::Milliseconds now() const { return capture::Milliseconds(clock_.elapsed()); }

    Notifier notify_;
    Sights sights_;
    ScreenWatch screen_;
    RestWatch rest_;
    capture::WaitFinder finder_;
    ProbeTimer timer_;
    QElapsedTimer clock_;
    /// The screen as the step began, and at the last look.
    std::optional<ScreenState> before_;
    std::optional<ScreenState> last_;
    ElementPtr uncommittedEditor_;
    Strings reportedEffects_;
    std::vector<std::pair<capture::ElementId, Step>> reportedWaits_;
    capture::Milliseconds inputAt_{};
    capture::Milliseconds lookedAt_{};
    std::optional<capture::Milliseconds> movedAt_;
    /// Of the last input that is no step.
    std::optional<capture::Milliseconds> otherInputAt_;
    bool isWatching_ = false;
    bool pressIsOnItsWay_ = false;
    bool hasStep_ = false;
    /// A dialog was open when the last step or wait was reported.
    bool leftDialog_ = false;
    /// No look has yet seen what the last input has changed at once.
    bool awaitsFirstLook_ = false;
    bool isDisturbed_ = false;
    bool followsMove_ = false;
    bool followsChoiceInput_ = false;
};

} // namespace reprise::probe
