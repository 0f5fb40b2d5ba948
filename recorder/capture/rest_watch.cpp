#include "recorder/capture/rest_watch.h"

#include "recorder/platform/app_timers.h"
#include "recorder/runtime/context.h"
#include "recorder/ui/screen.h"
#include "recorder/ui/toolkit.h"

namespace reprise::probe {

void RestWatch::start() {
    animations_.clear();
    lookAtAnimations(QDeadlineTimer(0));
    isAmidAnimation_ = false;
}

void RestWatch::inputCame() {
    hasLookedSinceInput_ = false;
    settlingEnds_.setRemainingTime(screen::longestMotion);
    timersEnd_.setRemainingTime(AppTimers::horizon);
}

void RestWatch::look(bool screenHasChanged) {
    // Only now is it certain that the input's handlers, which start its timers, have run.
    if (!std::exchange(hasLookedSinceInput_, true))
        timersEnd_.setRemainingTime(AppTimers::horizon);
    if (screenHasChanged)
        settlingEnds_.setRemainingTime(screen::longestMotion);
    isAmidEarlierTimers_ = !earlierTimersEnd_.hasExpired() && AppTimers::isAnyDueSoon();
    // Searching for animations is dear, so an app that is left alone is spared it.
    const bool mayAnimate = !settlingEnds_.hasExpired() || !animations_.empty();
    isAmidAnimation_ = mayAnimate && lookAtAnimations(QDeadlineTimer(screen::longestMotion));
}

bool RestWatch::lookAtAnimations(QDeadlineTimer endOfNewOnes) {
    const auto earlier = std::exchange(animations_, {});
    bool isAwaited = false;
    for (Toolkit* toolkit : context().toolkits().all())
        for (const Animation& animation : toolkit->runningAnimations()) {
            if (animation.lasts > screen::longestMotion)
                continue;
            const auto known = earlier.find(animation.object);
            const QDeadlineTimer end = known == earlier.end() ? endOfNewOnes : known->second;
            animations_[animation.object] = end;
            isAwaited = isAwaited || !end.hasExpired();
        }
    return isAwaited;
}

} // namespace reprise::probe
