#pragma once

#include "engine/app/child_run.h"
#include "engine/app/notification_mixer.h"
#include "engine/app/starting_children.h"
#include "engine/base/serial_queue.h"

namespace reprise {

/// One run of the app. With AppSpec::children, the Qt processes that it starts belong to it, and all are
/// driven as one app. That lasts as long as any of them shows a window, unless the first one fails.
/// Thread-safe.
///
/// `mutex_` may be taken under the lock of an AppRun or a ChildRun. Under it, they are only told to send.
class ProcessGroup {
public:
    /// Starts the app. Throws Unreachable.
    ProcessGroup(const AppSpec& spec, std::shared_ptr<const LaunchConfig> config,
                 const std::string& refPrefix, AppListener listener);
    ~ProcessGroup();
    ProcessGroup(const ProcessGroup&) = delete;
    ProcessGroup& operator=(const ProcessGroup&) = delete;

    AppRun& app() { return *app_; }

    // These are as in AppRun.
    void awaitReady(const Cancelled& cancelled);
    void relaunch(const std::string& refPrefix, const Cancelled& cancelled);
    AppResponse request(const wire::Request& request, const Cancelled& cancelled);
    void listen(const wire::Listen& settings);
    /// The children go first.
    AppEnd quit();
    std::optional<Exit> ending();

    /// What `take` gives for each process, also for those that have ended.
    std::vector<AppError> errors(const std::function<std::vector<AppError>(AppFaults&)>& take);
    void dropErrors(bool asIfStarted);

private:
    struct Child {
        std::shared_ptr<ChildRun> run;
        ProcessPtr driven;
    };

    AppListener listenerFor(const ProcessPtr& process);
    void adopt(ProbeSocket::Accepted probe);
    /// Has the queue do it, after the notifications that have come so far.
    void post(std::function<void()> task);

    std::vector<Child> children() const;
    /// Whether a child stands in for an app that has quit.
    bool goesOnInChild() const;
    Processes running();
    void passOnMainWindow();
    bool isExcused(int pid, const Silence& silence) const;
    void awaitStarting(const Cancelled& cancelled);
    AppResponse route(const wire::Request& request, const Cancelled& cancelled);
    std::optional<StepResult> takeCrash(bool awaitsExits);
    void addAdvice(StepResult& result);

    const bool drivesChildren_;
    const std::string refPrefix_;
    const fs::path socket_;
    const AppListener listener_;
    const ProcessPtr drivenApp_;
    NotificationMixer mixer_;
    StartingChildren starting_;

    mutable std::mutex mutex_;
    /// Oldest first, with those that have ended.
    std::vector<Child> children_;
    std::optional<wire::Listen> listening_;
    /// Those that any process has had in this run.
    wire::KnownPlaces places_;
    /// The queue does nothing before the app is there, or once it is going.
    std::atomic<bool> isOpen_ = false;

    std::optional<SerialQueue> queue_;
    std::unique_ptr<AppRun> app_;
};

} // namespace reprise
