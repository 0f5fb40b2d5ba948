#pragma once

#include "engine/app/driven_process.h"

#include <list>
#include <map>

namespace reprise {

/// Makes the notifications of several processes read as those of one app. As the person goes on in another
/// process, their last step is finished first. Any thread may call `receive`. Call the rest from one queue,
/// because it waits for probes.
class NotificationMixer {
public:
    using Notify = std::function<void(const wire::Notification&)>;

    NotificationMixer(std::function<Processes()> running, Notify notify)
        : running_(std::move(running)), notify_(std::move(notify)) {}

    void receive(const ProcessPtr& from, const wire::Notification& notification);
    /// Passes on what has been received: from this process, or with null from all.
    void passOn(const ProcessPtr& only = nullptr);
    /// Its probe has gone. The app's own may be followed by another.
    void processHasGone(const ProcessPtr& process);
    /// Tells what all processes show together.
    void reportScreen(wire::ScreenMoment moment);
    /// Each process has been told to finish the person's step.
    void wasFlushed();
    /// The person's next input is their first.
    void recordingHasStopped() { inUse_.reset(); }

private:
    struct Known {
        ScreenLines screen;
        std::optional<wire::WindowChanged> windows;
        std::optional<Step> draft;
        /// A draft that has joined the recording while its process could not finish it.
        std::optional<Action> recordedEarly;
    };

    void personUses(const ProcessPtr& process);
    void recordDraftOf(const ProcessPtr& process);
    void reportScreen(wire::ScreenChanged changed);
    void reportWindows();
    /// False if it is not to be passed on.
    bool mix(const ProcessPtr& from, wire::StepCaptured& captured);
    bool mix(const ProcessPtr& from, wire::DraftChanged& draft);
    bool mix(const ProcessPtr& from, wire::InputAccounted& input);
    bool mix(const ProcessPtr& from, wire::EffectsSeen& seen);
    bool mix(const ProcessPtr& from, wire::ScreenChanged& changed);
    bool mix(const ProcessPtr& from, wire::WindowChanged& windows);
    /// Any other notification only has its targets made to hold among all processes.
    template <class Other>
    bool mix(const ProcessPtr& from, Other& other);
    void makeUnique(const ProcessPtr& from, Step& step) const;

    std::function<Processes()> running_;
    Notify notify_;
    std::mutex inboxMutex_;
    std::list<std::pair<ProcessPtr, wire::Notification>> inbox_;
    std::map<ProcessPtr, Known> known_;
    std::optional<ScreenLines> reportedScreen_;
    /// The process of the person's last input.
    ProcessPtr inUse_;
    /// That process has gone, and has not told what its last step has led to.
    bool owesScreen_ = false;
};

} // namespace reprise
