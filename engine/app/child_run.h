#pragma once

#include "engine/app/app_run.h"

namespace reprise {

/// A Qt process that the app has started, and the connection to its probe. The host is not its parent, so it
/// knows how the process has ended only by its own account. Thread-safe.
class ChildRun {
public:
    ChildRun(ProbeSocket::Accepted probe, const fs::path& faultFile, AppListener listener);
    ~ChildRun();
    ChildRun(const ChildRun&) = delete;
    ChildRun& operator=(const ChildRun&) = delete;

    /// If the process goes meanwhile, the response has AppState::Quit or AppState::Crashed.
    AppResponse request(wire::Request request, const Cancelled& cancelled, const IsExcused& isExcused);
    void send(const wire::HostMessage& message) { socket_->send(message); }
    /// Closes it as a person would.
    AppEnd quit();

    enum class State { Starting, Ready, Gone };
    State state() const { return state_; }
    /// Why it cannot be driven. Empty if it can.
    std::string problem() const;
    /// Tells of its crash, once.
    std::optional<StepResult> takeCrash();
    /// Waits a moment for the process to end, if its probe has gone.
    void awaitExit() const;

    int pid() const { return pid_; }
    /// As processId gives it.
    const std::string& process() const { return process_; }
    wire::Clock::time_point connectedAt() const { return connectedAt_; }
    AppFaults& faults() { return faults_; }

private:
    void onMessage(wire::ProbeMessage message);
    void onHello(const wire::Hello& hello);
    void onClosed();
    void changeState(State state);
    void addEnding(AppResponse& response);
    std::string description() const;

    const int pid_;
    const std::string process_;
    const wire::Clock::time_point connectedAt_ = wire::Clock::now();
    AppListener listener_;
    AppFaults faults_;
    std::atomic<bool> crashIsTold_ = false;
    /// It changes under `mutex_`, and can be read without.
    std::atomic<State> state_ = State::Starting;

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    PendingRequests pending_;
    /// The request whose response says that its first windows are shown.
    std::optional<std::int64_t> readyRequest_;
    std::string name_;
    std::string problem_;
    wire::Clock::time_point goneAt_;

    std::unique_ptr<ProbeSocket> socket_;
};

} // namespace reprise
