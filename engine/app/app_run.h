#pragma once

#include "engine/app/app_faults.h"
#include "engine/app/app_process.h"
#include "engine/app/driver.h"
#include "engine/app/probe_socket.h"

#include <atomic>
#include <condition_variable>
#include <map>

namespace reprise {

/// Both run on whichever thread reads the probe's socket or sees the app end, so they must only post to a
/// queue. A notification comes before any response that the probe sent after it.
struct AppListener {
    /// The app has connected or ended, or its plugins have changed.
    std::function<void()> onChanged;
    std::function<void(const wire::Notification&)> onNotification;
};

/// One run of the app, from its start to its end, and the connection to its probe. Thread-safe.
class AppRun {
public:
    /// Throws Unreachable.
    AppRun(const AppSpec& spec, const std::string& refPrefix, AppListener listener);
    ~AppRun();

    /// Waits until the app can be driven. Throws Unreachable with the cause.
    void awaitReady(const Cancelled& cancelled);
    AppResponse request(wire::Request request, const Cancelled& cancelled);
    void listen(const wire::Listen& settings) { socket_->send(settings); }
    AppEnd quit();
    /// Ends a fresh app at once, with all its descendants.
    void kill() { process_->kill(); }

    /// Set once the app is gone.
    std::optional<Exit> ending() const;
    wire::Hello hello() const;
    std::vector<PluginInfo> plugins() const;
    const LaunchConfig& launchConfig() const { return config_; }
    AppFaults& faults() { return faults_; }
    const AppProcess& process() const { return *process_; }

private:
    /// A request that the probe has been sent.
    struct Pending {
        /// Of the wait that the probe is in.
        std::chrono::milliseconds timeout;
        wire::Clock::time_point deadline;
        wire::Clock::time_point lastHeard;
        bool isComplete = false;
        AppResponse response;

        /// When the app counts as frozen, unless it is heard from first.
        wire::Clock::time_point giveUpAt() const;
    };

    void onMessage(wire::ProbeMessage message);
    void onExit(Exit exit);
    void updateState(const std::function<void()>& change);
    void updatePending(std::int64_t id, const std::function<void(Pending&)>& change);
    AppResponse exchange(wire::Request request, const Cancelled& cancelled);
    void awaitHello(const Cancelled& cancelled);

    // Call these with `mutex_` held.
    bool isGone() const { return exit_ && !connected_; }
    void awaitResponse(std::unique_lock<std::mutex>& lock, std::int64_t id, const Cancelled& cancelled);

    // Call these without it, because they may wait.
    /// Nothing if a daemon is still running at the deadline.
    std::optional<Exit> awaitExit(wire::Clock::time_point deadline);
    StepResult appLostResult(const Exit& exit, const std::string& when);
    StepResult frozenResult(std::string message);

    std::chrono::seconds startTimeout_;
    /// The app is a test's own, and has had no step yet.
    std::atomic<bool> mayStillBeStarting_;
    AppListener listener_;
    LaunchConfig config_;
    AppFaults faults_{config_.socket.string() + wire::faultFileEnding};

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::map<std::int64_t, Pending> pending_;
    std::int64_t lastId_ = 0;
    bool connected_ = false;
    int probePid_ = 0;
    /// As processId gives it.
    std::string probeProcess_;
    /// The process that was started has ended before the one with the probe, so its exit says nothing of the
    /// app.
    bool isDaemon_ = false;
    std::optional<wire::Hello> hello_;
    std::vector<PluginInfo> plugins_;
    std::optional<Exit> exit_;

    std::unique_ptr<ProbeSocket> socket_;
    std::unique_ptr<AppProcess> process_;
};

} // namespace reprise
