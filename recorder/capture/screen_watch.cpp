#include "recorder/capture/screen_watch.h"

#include "recorder/runtime/context.h"
#include "recorder/steps/note_target.h"
#include "recorder/ui/screen.h"

#include <QElapsedTimer>

namespace reprise::probe {

void ScreenWatch::start(const ScreenState& screen) {
    last_ = comparedWindows(screen);
    endStep();
    notify_(wire::ScreenChanged{wire::ScreenMoment::BetweenSteps, context().reportedScreen().moveTo(last_)});
}

void ScreenWatch::inputCame() {
    hasLookedSinceInput_ = pictureIsCurrent_ = isReported_ = false;
    // It may show text that this input erases.
    picture_.reset();
}

bool ScreenWatch::look(const ScreenState& screen, bool byPointer) {
    ComparedWindows now = comparedWindows(screen);
    const ScreenDelta delta = screenDelta(last_, now);
    last_ = std::move(now);
    hasLookedSinceInput_ = true;
    if (delta.empty())
        return false;
    pictureIsCurrent_ = isReported_ = false;
    if (byPointer)
        for (const auto* lines : {&delta.added, &delta.removed})
            for (const ScreenLine& line : *lines)
                unsurePlaces_.insert(line.place);
    return true;
}

void ScreenWatch::takePicture() {
    const ElementPtr front = screen::frontWindow();
    // An open menu is the start of the next step.
    if (pictureIsCurrent_ || !nextPicture_.hasExpired() || (picture_ && front && screen::isPopup(*front)))
        return;
    QElapsedTimer took;
    took.start();
    picture_ = pictureFrame();
    pictureIsCurrent_ = true;
    // Pictures take at most a tenth of the app's time.
    nextPicture_.setRemainingTime(10 * took.elapsed());
}

void ScreenWatch::reportChanges() {
    if (ScreenDelta delta = context().reportedScreen().moveTo(last_); !delta.empty())
        notify_(wire::ScreenChanged{wire::ScreenMoment::BetweenSteps, std::move(delta)});
}

void ScreenWatch::reportStep() {
    if (!hasLookedSinceInput_ || std::exchange(isReported_, true))
        return;
    notify_(wire::ScreenChanged{wire::ScreenMoment::AfterPersonsStep,
                                context().reportedScreen().moveTo(last_),
                                Strings(unsurePlaces_.begin(), unsurePlaces_.end()), picture_});
}

} // namespace reprise::probe
