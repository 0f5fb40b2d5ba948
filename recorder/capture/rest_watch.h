#pragma once

#include <QDeadlineTimer>
#include <QObject>

#include <map>

namespace reprise::probe {

/// Tells, while a person is recorded, whether the app is in a state that a replay would not rest in.
class RestWatch {
public:
    /// The animations that run now are no step's doing.
    void start();
    /// The app is about to get input that is a part of a step.
    void inputCame();
    /// The timers that have started so far are those of earlier steps.
    void nextStepBegins() { earlierTimersEnd_ = timersEnd_; }
    void look(bool screenHasChanged);

    /// These two tell of the last look.
    bool isAmidAnimation() const { return isAmidAnimation_; }
    bool isAmidEarlierTimers() const { return isAmidEarlierTimers_; }

private:
    /// Gives whether a replay would wait for any of those that run.
    bool lookAtAnimations(QDeadlineTimer endOfNewOnes);

    /// For each that ran at the last look, the time after which it counts as one that never ends, such as a
    /// pulse that restarts itself. The objects may have gone, and are only compared.
    std::map<const QObject*, QDeadlineTimer> animations_;
    /// Until then, input or a change of the screen may have started an animation.
    QDeadlineTimer settlingEnds_;
    QDeadlineTimer timersEnd_;
    QDeadlineTimer earlierTimersEnd_;
    bool hasLookedSinceInput_ = false;
    bool isAmidAnimation_ = false;
    bool isAmidEarlierTimers_ = false;
};

} // namespace reprise::probe
