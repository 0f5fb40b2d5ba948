#pragma once

#include "engine/app/app_faults.h"
#include "engine/app/app_process.h"
#include "engine/app/pending_requests.h"
#include "engine/app/probe_socket.h"

#include <atomic>
#include <condition_variable>
#include <thread>

namespace reprise {

/// They run on whichever thread reads the probe's socket or sees the app end, so they must only post to a
/// queue. A notification comes before any response that the probe sent after it.
struct AppListener {
    /// The app has connected or ended, or its plugins have changed.
    std::function<void()> onChanged;
    std::function<void(const wire::Notification&)> onNotification;
    /// The probe has gone. A successor may come.
    std::function<void()> onDisconnected = [] {};

    // These two are called only for an app whose children are driven.
    std::function<void(const wire::WindowsShown&)> onWindowsShown;
    /// The probe of a process that is no successor has connected.
    std::function<void(ProbeSocket::Accepted)> onChild;
};

/// One run of the app in one home, and the connection to its probe. It goes on through a `restart` step, and
/// when the app restarts itself. Thread-safe.
class AppRun {
public:
    /// Throws Unreachable.
    AppRun(const AppSpec& spec, std::shared_ptr<const LaunchConfig> config, const std::string& refPrefix,
           AppListener listener);
    ~AppRun();

    /// Waits until the app can be driven. Throws Unreachable with the cause.
    void awaitReady(const Cancelled& cancelled);
    /// Ends what is left of a fresh app, starts it again, and waits as awaitReady does.
    void relaunch(const std::string& refPrefix, const Cancelled& cancelled);
    /// If the app restarts itself before any input has gone out, its successor gets the request.
    AppResponse request(const wire::Request& request, const Cancelled& cancelled,
                        const IsExcused& isExcused = {});
    /// The settings hold for the probes of its successors too.
    void listen(const wire::Listen& settings);
    AppEnd quit();
    /// Ends a fresh app at once, with all its descendants.
    void kill();

    /// Set once the app is gone.
    std::optional<Exit> ending();
    /// Of the process that was started, or of the one that has taken its place.
    int pid() const;
    int probePid() const;
    /// A probe has connected, and it is not known yet whether it is a successor's or a child's.
    bool hasWaitingProbe() const { return !socket_->waiting().empty(); }
    wire::Hello hello() const;
    std::vector<PluginInfo> plugins() const;
    const LaunchConfig& launchConfig() const { return *config_; }
    AppFaults& faults() { return faults_; }
    const AppProcess& process() const { return *process_; }
    void forgetWholeOutput() { process_->forgetWholeOutput(); }

private:
    /// What follows a probe that has gone.
    enum class Outlook { Undecided, SuccessorComes, Gone };

    void onConnected(int pid, bool isSuccessor);
    void onClosed();
    void onMessage(wire::ProbeMessage message);
    void onExit(Exit exit);
    void updateState(const std::function<void()>& change);
    AppResponse exchange(wire::Request request, const Cancelled& cancelled, const IsExcused& isExcused);
    AppResponse exchangeWithSuccessors(const wire::Request& request, const Cancelled& cancelled,
                                       const IsExcused& isExcused);
    wire::Hello awaitHello(const Cancelled& cancelled);
    void awaitDrivable(const Cancelled& cancelled);
    /// Nothing if closing its windows has only led to another QApplication.
    std::optional<AppEnd> quitOnce();

    // Call these with `mutex_` held.
    bool isGone() const { return exit_ && !connected_ && !inTransit_; }
    /// When the app counts as frozen, unless it is heard from first.
    wire::Clock::time_point giveUpAt(const PendingRequest& pending) const;
    void startTransit();
    void awaitResponse(std::unique_lock<std::mutex>& lock, std::int64_t id, PendingRequest& pending,
                       const Cancelled& cancelled, const IsExcused& isExcused);

    // Call these without it, because they may wait.
    /// Nothing if the app is still running at the deadline.
    std::optional<Exit> awaitExit(wire::Clock::time_point deadline);
    StepResult appLostResult(const Exit& exit, const std::string& when);
    StepResult frozenResult(std::string message);

    // These are in app_successors.cpp, and run on `follower_`.
    void followSuccessors();
    Outlook lookForSuccessor();
    bool awaitSuccessorReady(std::unique_lock<std::mutex>& lock);
    void endTransit(std::unique_lock<std::mutex>& lock);
    void dismissStrangers();
    void handOverChildren();
    fs::path successorFile() const;
    std::vector<int> announcedSuccessors() const;
    static bool isOfSuccessor(const ProbeSocket::Waiting& probe, const std::vector<int>& announced);

    std::chrono::seconds startTimeout_;
    const bool isOfTest_;
    /// The app is a test's own, and has had no step yet.
    std::atomic<bool> mayStillBeStarting_;
    AppListener listener_;
    std::shared_ptr<const LaunchConfig> config_;
    AppFaults faults_{config_->socket.string() + wire::faultFileEnding};

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    PendingRequests pending_;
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
    std::optional<wire::Listen> listening_;

    /// The probe has gone, and it is not known yet whether the app has, or its successor is not ready yet.
    bool inTransit_ = false;
    wire::Clock::time_point transitStart_;
    /// Requests wait for it as long as an app may take to start.
    bool expectsSuccessor_ = false;
    /// Reprise is ending the app, so no new process takes its place.
    bool isQuitting_ = false;
    /// Of the first process with a probe since the app was started.
    int firstPid_ = 0;
    std::int64_t connections_ = 0;
    /// Goes up as a successor is ready.
    std::int64_t life_ = 0;
    bool isClosing_ = false;
    std::condition_variable transitChanged_;

    std::unique_ptr<ProbeSocket> socket_;
    std::unique_ptr<AppProcess> process_;
    std::thread follower_;
};

} // namespace reprise
