#include "recorder/capture/effect_watch.h"

#include "recorder/runtime/barrier.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/loop.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/durable.h"
#include "recorder/ui/process_role.h"
#include "recorder/ui/screen.h"
#include "recorder/ui/toolkit.h"
#include "recorder/ui/waits.h"

#include <QGuiApplication>

namespace reprise::probe {
namespace {

using namespace std::chrono_literals;
using capture::ChangeCause;

/// What changes sooner than this after input is its direct effect. A shortcut fires its button after 100 ms.
constexpr auto directTime = 150ms;
constexpr auto lookInterval = 100ms;
/// What hovering shows may come this long after the pointer.
constexpr auto hoverTime = 600ms;
/// A picture would hold up the next key of a word.
constexpr auto pictureDelay = 240ms;

} // namespace

capture::Milliseconds timeoutFor(capture::Milliseconds took) {
    // Another machine may be several times slower.
    return std::clamp<capture::Milliseconds>(std::chrono::ceil<std::chrono::seconds>(5 * took),
                                             defaultTimeout, capture::Milliseconds(timeoutField.most));
}

EffectWatch::EffectWatch(Notifier notify) : notify_(std::move(notify)), screen_(notify_) {
    clock_.start();
    timer_.setSingleShot(true);
    connectGuarded(&timer_, &QTimer::timeout, this, [this] {
        // A look that throws, because an element has gone, must not be the last.
        timer_.start(lookInterval);
        look();
        const auto watching = context().toolkits().watchOnly();
        if (now() - inputAt_ >= pictureDelay && !QGuiApplication::mouseButtons())
            screen_.takePicture();
    });
}

void EffectWatch::start() {
    hasStep_ = false;
    inputCame();
    finder_.noteChanges(sights_.update(before_.emplace()).own, ChangeCause::Person, now());
    last_ = before_;
    screen_.start(*before_);
    rest_.start();
    awaitsFirstLook_ = false;
}

void EffectWatch::stop() {
    timer_.stop();
    isWatching_ = false;
    hasStep_ = false;
    before_.reset();
    last_.reset();
}

void EffectWatch::inputCame() {
    isWatching_ = true;
    awaitsFirstLook_ = true;
    isDisturbed_ = false;
    movedAt_.reset();
    inputAt_ = now();
    finder_.noteInput(inputAt_);
    screen_.inputCame();
    rest_.inputCame();
    timer_.start(directTime);
}

void EffectWatch::otherInputCame() {
    isDisturbed_ = true;
    otherInputAt_ = now();
}

/// What follows a press is never put down to the pointer. A press that was wrongly taken for no step would
/// go unnoticed.
bool EffectWatch::pointerMayHaveActed() const {
    const ElementPtr front = screen::frontWindow();
    if (front && screen::isPopup(*front) && isDisturbed_)
        return true;
    const bool followsPress = awaitsFirstLook_ || (otherInputAt_ && *otherInputAt_ + directTime > lookedAt_);
    return !followsPress && movedAt_ && *movedAt_ + hoverTime > lookedAt_;
}

void EffectWatch::personMoved() {
    movedAt_ = now();
    if (!isWatching_ || awaitsFirstLook_ || followsMove_)
        return;
    // What changes between these two readings is the move's doing.
    const std::vector<capture::ElementId> begun = finder_.begunByInput();
    if (begun.empty())
        return;
    finder_.noteChanges(sights_.update(begun),
                        followsChoiceInput_ ? ChangeCause::Person : ChangeCause::TimeOrPerson, now());
    followsMove_ = true;
    context().loop().post([this, self = QPointer(this), begun] {
        if (!self)
            return;
        followsMove_ = false;
        const auto watching = context().toolkits().watchOnly();
        finder_.noteChanges(sights_.update(begun), ChangeCause::Person, now());
    });
}

/// A replay waits for an animation by itself.
bool EffectWatch::isSettled() const {
    return now() - inputAt_ > screen::longestMotion || !rest_.isAmidAnimation();
}

/// Whether the last look is like what a replay shows after the step. A replay does not rest with typed text
/// in the editor of a cell, nor in the middle of an animation, nor before the timers of earlier steps.
bool EffectWatch::hasSeenEndOfStep() const {
    const bool isEditing = uncommittedEditor_ && last_ && last_->has(*uncommittedEditor_);
    return hasStep_ && !isEditing && !rest_.isAmidAnimation() && !rest_.isAmidEarlierTimers();
}

void EffectWatch::look() {
    const auto watching = context().toolkits().watchOnly();
    const capture::Milliseconds start = now();
    finder_.noteWork(threadPoolIsBusy(), start);
    const Sights::Changes changes = sights_.update(last_.emplace());
    rest_.look(screen_.look(*last_, pointerMayHaveActed()));
    // It may be the effect of a step in another process.
    if (context().processRole().hasPeers)
        screen_.reportChanges();
    const bool mayBePerson = isDisturbed_ || (movedAt_ && *movedAt_ + hoverTime > lookedAt_);
    ChangeCause late = mayBePerson ? ChangeCause::TimeOrPerson : ChangeCause::Time;
    if (std::exchange(followsChoiceInput_, false))
        late = ChangeCause::Person;
    finder_.noteChanges(changes.own, awaitsFirstLook_ ? ChangeCause::Input : late, start);
    finder_.noteChanges(changes.withWindow, awaitsFirstLook_ ? ChangeCause::Input : ChangeCause::Person,
                        start);
    awaitsFirstLook_ = awaitsFirstLook_ && !isSettled();
    withdrawRestlessWaits();
    lookedAt_ = now();
    // Looking takes at most a tenth of the app's time, and less while the person is away.
    timer_.start(std::max<capture::Milliseconds>(start - inputAt_ > 30s ? 500ms : lookInterval,
                                                 10 * (lookedAt_ - start)));
}

void EffectWatch::lookAgain() {
    // Input that comes in a burst is not slowed down, and nobody has waited in between.
    if (isWatching_ && !pressIsOnItsWay_ && now() - inputAt_ >= directTime)
        look();
}

void EffectWatch::pressArrives() {
    lookAgain();
    pressIsOnItsWay_ = true;
}

void EffectWatch::stepAdded(bool leavesDialog, ElementPtr uncommittedEditor) {
    hasStep_ = true;
    uncommittedEditor_ = std::move(uncommittedEditor);
    leftDialog_ = leavesDialog;
}

void EffectWatch::conclude(Until until) {
    // A check that follows at once would leave this step's effects to the next.
    if (until == Until::Now && hasStep_ && before_ && lookedAt_ <= inputAt_)
        last_.emplace();
    if (hasStep_ && before_ && last_) {
        Strings effects = toStd(summarise(last_->changesSince(*before_), nullptr));
        if (std::exchange(reportedEffects_, effects) != effects)
            notify_(wire::EffectsSeen{std::move(effects)});
    }
    const bool hasSeenEnd = hasSeenEndOfStep();
    if (hasSeenEnd)
        screen_.reportStep();
    if (isWatching_)
        reportWaits(until);
    if (until == Until::Now)
        return reportLateDialog();
    if (hasSeenEnd)
        screen_.endStep();
    rest_.nextStepBegins();
    hasStep_ = false;
    before_ = last_;
    reportedEffects_.clear();
    for (const capture::ElementId element : sights_.dropGone())
        finder_.forget(element);
}

/// It reports the last end of what input has begun, and one later change that came by itself.
void EffectWatch::reportWaits(Until until) {
    constexpr std::size_t mostTries = 8;
    std::vector<std::pair<capture::ElementId, Step>> chosen;
    const std::vector<capture::FoundWait> all = finder_.takeWaits(now());
    std::optional<capture::Milliseconds> chosenTook;
    std::size_t tries = 0;
    for (const capture::FoundWait& found : all) {
        // The next step is in that dialog, and waits for it.
        if (until == Until::NextInput && sights_.isPendingDialog(found.element))
            break;
        if (chosenTook && (!found.wasBegunByInput || found.took == chosenTook))
            continue;
        if (++tries > mostTries)
            break;
        if (std::optional<Step> step = stepFor(found)) {
            chosen.emplace(chosen.begin(), found.element, std::move(*step));
            chosenTook = found.took;
            if (found.wasBegunByInput)
                break;
        }
    }
    for (auto& wait : chosen) {
        reportWait(wait.second);
        reportedWaits_.push_back(std::move(wait));
    }
}

/// The recording may end here, and must then know of a dialog that has come since its last step. The finder
/// sees no file dialog, and none that comes while the app is too busy to be looked at.
void EffectWatch::reportLateDialog() {
    const ElementPtr dialog = hasStep_ && !leftDialog_ && !isDisturbed_ ? screen::pendingDialog() : nullptr;
    if (!dialog)
        return;
    const Target target{.role = Role::Dialog, .window = dialogByTitle(*dialog).text()};
    Step wait{steps::Wait{.target = target, .until = steps::WaitGoal::Shown}};
    if (const capture::Milliseconds took = now() - inputAt_; 5 * took > defaultTimeout)
        wait.timeout = timeoutFor(took);
    reportWait(wait);
}

void EffectWatch::reportWait(const Step& wait) {
    leftDialog_ = screen::pendingDialog() != nullptr;
    notify_(wire::StepCaptured{.step = wait, .leavesDialog = leftDialog_});
}

/// Nothing unless the wait is over now, as it will be in a replay.
std::optional<Step> EffectWatch::stepFor(const capture::FoundWait& found) const {
    steps::Wait wait = found.wait;
    try {
        const std::optional<Target> target = sights_.targetFor(found);
        if (!target)
            return std::nullopt;
        wait.target = *target;
        requireWaitIsOver(wait);
    } catch (const Failure&) {
        return std::nullopt;
    }
    Step step{wait};
    if (found.took > 500ms)
        step.timeout = timeoutFor(found.took);
    return step;
}

void EffectWatch::withdrawRestlessWaits() {
    std::erase_if(reportedWaits_, [this](const auto& wait) {
        const bool isRestless = finder_.changesByItself(wait.first, now()) ||
                                finder_.wasFirstTick(wait.first, std::get<steps::Wait>(wait.second.action));
        if (isRestless)
            notify_(wire::WaitWithdrawn{wait.second});
        return isRestless;
    });
}

} // namespace reprise::probe
