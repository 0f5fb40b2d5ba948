#include "engine/app/app_run.h"

#include "engine/app/diagnosis.h"
#include "engine/base/errors.h"
#include "engine/os/process_id.h"
#include "formats/base/overloaded.h"

namespace reprise {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

/// Most responses come within this time, so the caller reads the socket itself for that long.
constexpr auto quickResponseTime = 10ms;

/// How long an app may take to exit.
constexpr auto exitTime = 5s;

std::string describeSilence(wire::Clock::time_point lastHeard, bool inputWentOut, bool isConnected) {
    const auto silence = std::chrono::duration_cast<milliseconds>(wire::Clock::now() - lastHeard);
    return "the app has not responded for " + std::to_string(silence.count()) + " ms" +
           (inputWentOut ? ", since the step's input" : "") +
           (isConnected ? ". If it is only slow, give a longer 'timeout'"
                        : ": it has shut down its GUI and not exited");
}

/// Keeps what the probe reported before its response.
void complete(AppResponse& response, wire::Response last) {
    response.amendments.add(std::move(last.amendments));
    last.amendments = std::move(response.amendments);
    last.delivered = last.delivered || response.delivered;
    static_cast<wire::Response&>(response) = std::move(last);
}

} // namespace

wire::Clock::time_point AppRun::Pending::giveUpAt() const {
    return std::max(deadline + wire::hostSilenceLimit - wire::probeSilenceLimit,
                    lastHeard + wire::hostSilenceLimit);
}

AppRun::AppRun(const AppSpec& spec, const std::string& refPrefix, AppListener listener)
    : startTimeout_(spec.startTimeout), mayStillBeStarting_(spec.isolated), listener_(std::move(listener)),
      config_(spec, refPrefix) {
    const auto onConnected = [this](int pid) {
        updateState([&] {
            connected_ = true;
            probePid_ = pid;
            probeProcess_ = processId(pid);
            hello_.reset();
        });
    };
    const auto onClosed = [this] { updateState([&] { connected_ = false; }); };
    socket_ = std::make_unique<ProbeSocket>(
        config_.socket,
        ProbeSocket::Handlers{onConnected, std::bind_front(&AppRun::onMessage, this), onClosed});
    process_ = std::make_unique<AppProcess>(spec, config_, std::bind_front(&AppRun::onExit, this));
}

AppRun::~AppRun() {
    // The process's exit handler uses the socket.
    process_.reset();
    socket_.reset();
}

void AppRun::updateState(const std::function<void()>& change) {
    {
        const std::lock_guard lock(mutex_);
        change();
    }
    changed_.notify_all();
    listener_.onChanged();
}

void AppRun::updatePending(std::int64_t id, const std::function<void(Pending&)>& change) {
    const std::lock_guard lock(mutex_);
    const auto found = pending_.find(id);
    if (found == pending_.end())
        return;
    Pending& pending = found->second;
    pending.lastHeard = wire::Clock::now();
    change(pending);
    if (pending.isComplete)
        changed_.notify_all();
}

void AppRun::onExit(Exit exit) {
    updateState([&] {
        exit_ = exit;
        isDaemon_ = probePid_ == 0 || (isRunning(probeProcess_));
        // If the probe lives on, what has ended was only a launcher.
        if (connected_ && processId(probePid_).empty())
            socket_->hangUp();
    });
}

void AppRun::onMessage(wire::ProbeMessage message) {
    std::visit(
        Overloaded{
            [this](wire::Hello& hello) { updateState([&] { hello_ = std::move(hello); }); },
            [this](wire::PluginsChanged& now) { updateState([&] { plugins_ = std::move(now.plugins); }); },
            [this](wire::Notify& notify) { listener_.onNotification(notify.notification); },
            [this](wire::Heartbeat& heartbeat) { updatePending(heartbeat.id, [](Pending&) {}); },
            [this](wire::PhaseStarted& phase) {
                updatePending(phase.id, [&](Pending& pending) {
                    pending.timeout = phase.timeout;
                    pending.deadline = pending.lastHeard + pending.timeout;
                });
            },
            [this](wire::InputSent& input) {
                updatePending(input.id, [&](Pending& pending) {
                    pending.deadline = pending.lastHeard + pending.timeout;
                    pending.response.delivered = true;
                    pending.response.amendments = std::move(input.amendments);
                });
            },
            [this](wire::FrameCaptured& captured) {
                updatePending(captured.id,
                              [&](Pending& pending) { pending.response.frame = std::move(captured.frame); });
            },
            [this](wire::Response& response) {
                updatePending(response.id, [&](Pending& pending) {
                    complete(pending.response, std::move(response));
                    pending.isComplete = true;
                });
            }},
        message);
}

void AppRun::awaitHello(const Cancelled& cancelled) {
    const auto deadline = wire::Clock::now() + startTimeout_;
    const auto failure = [&](const std::string& what, bool connected) {
        const std::string output = process_->outputTail();
        return Unreachable(config_.command.front() + " " + what + ": " +
                           diagnose(config_, process_->pid(), output, connected) + doctorAdvice +
                           (output.empty() ? "" : "\nIts last output:\n" + output));
    };
    // A launcher that has exited with 0 may have left the app starting, which then holds its output open.
    const auto hasFailed = [&] {
        return isGone() && (exit_.value_or(Exit()).shellCode() != 0 || !process_->outputStillOpen());
    };
    const auto cannotLoadProbe = [&] {
        return usesOlderQt(process_->pid()) || hasRefusedProbe(process_->outputTail());
    };

    std::unique_lock lock(mutex_);
    while (!changed_.wait_for(lock, cancellationInterval, [&] { return hello_ || hasFailed(); })) {
        if (isCancelled(cancelled))
            throw Unreachable("interrupted while the app was starting.");
        if (wire::Clock::now() > deadline || (!connected_ && cannotLoadProbe()))
            throw failure("did not connect", connected_);
    }
    if (!hello_)
        throw failure(exit_.value_or(Exit()).describe() + " before it could be driven", probePid_ != 0);
}

void AppRun::awaitReady(const Cancelled& cancelled) {
    awaitHello(cancelled);
    const wire::Hello probe = hello();
    if (probe.version != wire::version)
        throw Unreachable(
            config_.command.front() + " has loaded the probe of another Reprise, which speaks version " +
            std::to_string(probe.version) + " of the protocol and not " + std::to_string(wire::version) +
            ". Remove any copy of it from the app's plugins, so that " + probeFile().string() +
            " is loaded.");
    if (!probe.problem.empty())
        throw Unreachable(config_.command.front() + " uses Qt " + probe.qt + ", and " + probe.problem + ".");
    // The first windows are shown and active before anybody is told that the app is there.
    request({wire::AwaitReady(), startTimeout_}, cancelled);
    faults_.noteStarted();
}

AppResponse AppRun::request(wire::Request request, const Cancelled& cancelled) {
    if (!std::holds_alternative<wire::RunStep>(request.operation) || !mayStillBeStarting_.exchange(false))
        return exchange(std::move(request), cancelled);
    // An app may show a window and then block while it starts. That time is not the first step's.
    AppResponse first = exchange(request, cancelled);
    const bool wasBlocked = first.result.reason == Reason::AppUnresponsive && !first.delivered;
    if (!wasBlocked || !exchange({wire::AwaitReady(), startTimeout_}, cancelled).result.passed)
        return first;
    return exchange(std::move(request), cancelled);
}

AppResponse AppRun::exchange(wire::Request request, const Cancelled& cancelled) {
    std::unique_lock lock(mutex_);
    if (isGone()) {
        lock.unlock();
        AppResponse response{.app = AppState::AlreadyGone};
        response.result =
            appLostResult(awaitExit(wire::Clock::now() + exitTime).value_or(Exit()), " before this call");
        response.result.appGone = true;
        return response;
    }
    const std::int64_t id = ++lastId_;
    const auto now = wire::Clock::now();
    Pending& pending =
        pending_[id] = {.timeout = request.timeout, .deadline = now + request.timeout, .lastHeard = now};
    lock.unlock();

    if (const auto* run = std::get_if<wire::RunStep>(&request.operation); run && run->step.acts())
        process_->startStep();
    request.id = id;
    request.sent = std::chrono::ceil<milliseconds>(now.time_since_epoch());
    socket_->send(std::move(request));
    const auto isComplete = [&] {
        const std::lock_guard checking(mutex_);
        return pending.isComplete;
    };
    socket_->readUntil(isComplete, quickResponseTime);

    lock.lock();
    awaitResponse(lock, id, cancelled);
    Pending done = std::move(pending_.extract(id).mapped());
    const bool gone = isGone();
    const bool connected = connected_;
    lock.unlock();

    if (done.isComplete)
        return std::move(done.response);
    if (const auto exit = gone ? awaitExit(wire::Clock::now() + exitTime) : std::nullopt) {
        done.response.result = appLostResult(*exit, {});
        done.response.app = exit->shellCode() == 0 ? AppState::Quit : AppState::Crashed;
    } else {
        socket_->send(wire::Cancel{id});
        done.response.result =
            frozenResult(describeSilence(done.lastHeard, done.response.delivered, connected));
    }
    return std::move(done.response);
}

/// After a cancellation it still waits for the probe's response, which tells whether input went out.
void AppRun::awaitResponse(std::unique_lock<std::mutex>& lock, std::int64_t id, const Cancelled& cancelled) {
    Pending& pending = pending_.at(id);
    bool cancelSent = false;
    while (!pending.isComplete && !isGone() && wire::Clock::now() < pending.giveUpAt()) {
        changed_.wait_until(lock, std::min(pending.giveUpAt(), wire::Clock::now() + cancellationInterval));
        if (!pending.isComplete && !cancelSent && isCancelled(cancelled)) {
            socket_->send(wire::Cancel{id});
            cancelSent = true;
            pending.deadline = wire::Clock::now();
        }
    }
}

std::optional<Exit> AppRun::awaitExit(wire::Clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait_until(lock, deadline, [&] { return isGone(); }))
        return std::nullopt;
    // A daemon is not our child, and runs on for a while after its probe has gone.
    while (isDaemon_ && isRunning(probeProcess_)) {
        if (wire::Clock::now() > deadline)
            return std::nullopt;
        changed_.wait_for(lock, 2ms);
    }
    const Exit ofChild = exit_.value_or(Exit());
    const std::optional<Exit> told = faults_.exit();
    if (isDaemon_ && probePid_ != 0)
        return told.value_or(Exit::killed());
    // A wrapper script may hide a crash.
    return told && told->signal != 0 && ofChild.shellCode() == 0 ? *told : ofChild;
}

StepResult AppRun::appLostResult(const Exit& exit, const std::string& when) {
    StepResult result = failedResult(Reason::AppCrashed, "the app " + exit.describe() + when);
    if (exit.signal != 0)
        result.signal = exit.signalName();
    else
        result.exitCode = exit.code;
    result.stack = faults_.endingStack();
    result.output = process_->outputTail();
    return result;
}

StepResult AppRun::frozenResult(std::string message) {
    StepResult result = failedResult(Reason::AppUnresponsive, std::move(message));
    std::unique_lock lock(mutex_);
    const int pid = isRunning(probeProcess_) ? probePid_ : 0;
    lock.unlock();
    if (pid != 0)
        result.stack = faults_.freezeStack(pid);
    result.output = process_->outputTail();
    return result;
}

AppEnd AppRun::quit() {
    const auto deadline = wire::Clock::now() + exitTime;
    process_->startStep();
    const AppResponse response = request({wire::Quit{.force = true}, exitTime - 2s}, {});
    // The app did not ask for its event loop to end there, so whatever follows is no fault of its own.
    if (const auto* forced = response.readingAs<wire::QuitOutcome>()) {
        AppEnd end{.errorBox = forced->errorBox, .wasForced = true};
        if (const auto exit = awaitExit(wire::Clock::now() + 1s);
            exit && exit->signal != 0 && end.errorBox.empty())
            end.result.warnings.push_back("the app did not quit when its windows were closed, and " +
                                          exit->describe() + " as Reprise ended it. That is not judged");
        return end;
    }
    const std::optional<Exit> exit = awaitExit(deadline);
    AppEnd end{.discardedChanges = response.amendments.discardedChanges};
    if (!exit)
        end.result = frozenResult("the app did not exit within 5 s of being asked to, and was killed");
    else if (exit->signal != 0)
        end.result = appLostResult(*exit, " while exiting");
    else if (!response.amendments.rejectedMainDialog)
        // A wrapper script may hide the code.
        end.exitCode = exit->code != 0 ? exit->code : faults_.exit().value_or(Exit()).code;
    if (end.exitCode.value_or(0) != 0)
        end.exitStack = faults_.endingStack();
    return end;
}

std::optional<Exit> AppRun::ending() const {
    const std::lock_guard lock(mutex_);
    return isGone() ? exit_ : std::nullopt;
}

std::vector<PluginInfo> AppRun::plugins() const {
    const std::lock_guard lock(mutex_);
    return plugins_;
}

wire::Hello AppRun::hello() const {
    const std::lock_guard lock(mutex_);
    return hello_.value_or(wire::Hello());
}

} // namespace reprise
