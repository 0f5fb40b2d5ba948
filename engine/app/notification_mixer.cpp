#include "engine/app/notification_mixer.h"

#include "engine/app/process_claims.h"
#include "formats/model/walk.h"

namespace reprise {

template <class Other>
bool NotificationMixer::mix(const ProcessPtr& from, Other& other) {
    std::vector<std::pair<Target, Target>> done;
    forEach<Target>(other, [&](Target& target, const FieldSpec&, const FieldPath&) {
        // The offers for a picked element all have the same.
        auto known = std::ranges::find(done, target, &std::pair<Target, Target>::first);
        if (known == done.end()) {
            known = done.emplace(done.end(), target, target);
            makeUniqueAmong(running_(), from, known->second);
        }
        target = known->second;
    });
    return true;
}

void NotificationMixer::receive(const ProcessPtr& from, const wire::Notification& notification) {
    const std::lock_guard lock(inboxMutex_);
    inbox_.emplace_back(from, notification);
}

void NotificationMixer::passOn(const ProcessPtr& only) {
    while (true) {
        std::unique_lock lock(inboxMutex_);
        const auto next =
            std::ranges::find_if(inbox_, [&](const auto& each) { return !only || each.first == only; });
        if (next == inbox_.end())
            return;
        std::pair<ProcessPtr, wire::Notification> received = std::move(*next);
        inbox_.erase(next);
        lock.unlock();
        if (std::visit([&](auto& each) { return this->mix(received.first, each); }, received.second))
            notify_(received.second);
    }
}

void NotificationMixer::makeUnique(const ProcessPtr& from, Step& step) const {
    for (Target* target : {step.target(), step.destination()})
        if (target)
            makeUniqueAmong(running_(), from, *target);
}

bool NotificationMixer::mix(const ProcessPtr& from, wire::StepCaptured& captured) {
    Known& known = known_[from];
    known.draft.reset();
    // Only the action is compared: a step that has blocked its process for long has got a timeout since.
    if (std::exchange(known.recordedEarly, std::nullopt) == captured.step.action)
        return false;
    // A wait is told as the next input comes, or as the recording ends.
    personUses(from);
    makeUnique(from, captured.step);
    for (Step& literal : captured.literal)
        makeUnique(from, literal);
    return true;
}

bool NotificationMixer::mix(const ProcessPtr& from, wire::DraftChanged& draft) {
    Known& known = known_[from];
    if (draft.step && draft.step->action == known.recordedEarly)
        return false;
    if (draft.step)
        personUses(from);
    known.draft = draft.step;
    return from == inUse_;
}

/// A process that has waited for its child tells only afterwards of the input that started that.
bool NotificationMixer::mix(const ProcessPtr& from, wire::InputAccounted& /*input*/) {
    if (!known_[from].recordedEarly)
        personUses(from);
    return true;
}

bool NotificationMixer::mix(const ProcessPtr& from, wire::EffectsSeen& /*seen*/) {
    return from == inUse_;
}

bool NotificationMixer::mix(const ProcessPtr& from, wire::ScreenChanged& changed) {
    changed.delta.applyTo(known_[from].screen);
    if (changed.moment == wire::ScreenMoment::AfterPersonsStep && from == inUse_)
        reportScreen(std::move(changed));
    return false;
}

bool NotificationMixer::mix(const ProcessPtr& from, wire::WindowChanged& windows) {
    known_[from].windows = windows;
    reportWindows();
    return false;
}

void NotificationMixer::personUses(const ProcessPtr& process) {
    if (!inUse_)
        reportScreen(wire::ScreenMoment::BetweenSteps);
    if (inUse_ && inUse_ != process) {
        const ProcessPtr left = inUse_;
        const AppResponse response =
            left->request({wire::Flush{.personHasLeft = true}, std::chrono::seconds(1)}, {});
        passOn(left);
        if (isAbsentOrExcused(response) || !response.result.passed)
            recordDraftOf(left);
    }
    wasFlushed();
    inUse_ = process;
}

void NotificationMixer::recordDraftOf(const ProcessPtr& process) {
    Known& known = known_[process];
    std::optional<Step> draft = std::exchange(known.draft, std::nullopt);
    if (!draft)
        return;
    known.recordedEarly = draft->action;
    makeUnique(process, *draft);
    notify_(wire::StepCaptured{*draft});
}

void NotificationMixer::processHasGone(const ProcessPtr& process) {
    recordDraftOf(process);
    known_.erase(process);
    owesScreen_ = owesScreen_ || process == inUse_;
    reportWindows();
}

void NotificationMixer::wasFlushed() {
    if (std::exchange(owesScreen_, false))
        reportScreen(wire::ScreenMoment::AfterPersonsStep);
}

void NotificationMixer::reportScreen(wire::ScreenMoment moment) {
    // What the person does after an agent's step starts from what that has left.
    if (moment == wire::ScreenMoment::AfterAgentsStep)
        inUse_.reset();
    reportScreen(wire::ScreenChanged{moment});
}

void NotificationMixer::reportScreen(wire::ScreenChanged changed) {
    ScreenLines all;
    for (const auto& entry : known_)
        all.insert(entry.second.screen.begin(), entry.second.screen.end());
    changed.delta = deltaBetween(reportedScreen_.value_or(ScreenLines()), all);
    changed.delta.isWhole = !reportedScreen_;
    reportedScreen_ = std::move(all);
    notify_(changed);
}

/// The palette stays beside the oldest process, and keeps clear of all.
void NotificationMixer::reportWindows() {
    std::optional<wire::WindowChanged> all;
    for (const ProcessPtr& process : running_()) {
        const std::optional<wire::WindowChanged>& own = known_[process].windows;
        if (!own)
            continue;
        if (!all) {
            all = own;
            continue;
        }
        all->others.push_back(own->frame);
        std::ranges::copy(own->others, std::back_inserter(all->others));
        all->owner = own->owner != 0 ? own->owner : all->owner;
    }
    if (all)
        notify_(*all);
}

} // namespace reprise
