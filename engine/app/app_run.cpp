#include "engine/app/app_run.h"

#include "engine/app/diagnosis.h"
#include "engine/app/web_sandbox.h"
#include "engine/base/errors.h"
#include "engine/os/process_id.h"
#include "formats/base/overloaded.h"
#include "formats/wire/handover.h"

namespace reprise {
namespace {

using namespace std::chrono_literals;

/// Most responses come within this time, so the caller reads the socket itself for that long.
constexpr auto quickResponseTime = 10ms;

/// How long an app may take to exit.
constexpr auto exitTime = 5s;

/// How often in a row an app may restart itself while a request waits.
constexpr int mostSuccessors = 4;

} // namespace

wire::Clock::time_point AppRun::giveUpAt(const PendingRequest& pending) const {
    const auto usual = pending.giveUpAt();
    // The second is for the follower to tell that no successor has come.
    return expectsSuccessor_ && !pending.isCancelled ? std::max(usual, transitStart_ + startTimeout_ + 1s)
                                                     : usual;
}

AppRun::AppRun(const AppSpec& spec, std::shared_ptr<const LaunchConfig> config, const std::string& refPrefix,
               AppListener listener)
    : startTimeout_(spec.startTimeout), isOfTest_(spec.isolated), mayStillBeStarting_(isOfTest_),
      listener_(std::move(listener)), config_(std::move(config)) {
    socket_ = std::make_unique<ProbeSocket>(config_->socket,
                                            ProbeSocket::Handlers{std::bind_front(&AppRun::onConnected, this),
                                                                  std::bind_front(&AppRun::onMessage, this),
                                                                  std::bind_front(&AppRun::onClosed, this)});
    process_ = std::make_unique<AppProcess>(spec, std::bind_front(&AppRun::onExit, this));
    process_->start(*config_, refPrefix);
    follower_ = std::thread([this] { followSuccessors(); });
}

AppRun::~AppRun() {
    {
        const std::lock_guard lock(mutex_);
        isClosing_ = true;
    }
    changed_.notify_all();
    transitChanged_.notify_all();
    follower_.join();
    // The process's exit handler uses the socket.
    process_.reset();
    socket_.reset();
}

void AppRun::onConnected(int pid, bool isSuccessor) {
    updateState([&] {
        if (!isSuccessor)
            firstPid_ = pid;
        if (probePid_ != 0)
            faults_.follow(wire::faultFileOf(config_->socket, pid, firstPid_));
        if (connections_++ > 0)
            startTransit();
        connected_ = true;
        probePid_ = pid;
        probeProcess_ = processId(pid);
        isDaemon_ = isDaemon_ || (exit_ && isSuccessor && pid != firstPid_);
        hello_.reset();
        pending_.noteHeard();
        if (listener_.onChild && !isClosing_)
            socket_->send(wire::ProcessRole{.hasMainWindow = true});
        if (listening_ && !isClosing_)
            socket_->send(*listening_);
    });
}

void AppRun::onClosed() {
    listener_.onDisconnected();
    updateState([&] {
        connected_ = false;
        startTransit();
    });
}

void AppRun::startTransit() {
    inTransit_ = true;
    transitStart_ = wire::Clock::now();
    transitChanged_.notify_all();
}

void AppRun::listen(const wire::Listen& settings) {
    const std::lock_guard lock(mutex_);
    listening_ = settings;
    listening_->focus = false;
    socket_->send(settings);
}

void AppRun::updateState(const std::function<void()>& change) {
    {
        const std::lock_guard lock(mutex_);
        change();
    }
    changed_.notify_all();
    listener_.onChanged();
}

void AppRun::onExit(Exit exit) {
    updateState([&] {
        exit_ = exit;
        isDaemon_ = probePid_ == 0 || (isRunning(probeProcess_));
        // If the probe lives on, what has ended was only a launcher.
        if (connected_ && processId(probePid_).empty())
            socket_->hangUp();
        transitChanged_.notify_all();
    });
}

void AppRun::onMessage(wire::ProbeMessage message) {
    if (const std::lock_guard lock(mutex_); pending_.note(message))
        changed_.notify_all();
    std::visit(Overloaded{[this](wire::Hello& hello) { updateState([&] { hello_ = std::move(hello); }); },
                          [this](wire::PluginsChanged& now) {
                              updateState([&] { plugins_ = std::move(now.plugins); });
                          },
                          [this](wire::Notify& notify) { listener_.onNotification(notify.notification); },
                          [this](wire::WindowsShown& shown) {
                              if (listener_.onWindowsShown)
                                  listener_.onWindowsShown(shown);
                          },
                          [](auto& /*ofRequest*/) {}},
               message);
}

wire::Hello AppRun::awaitHello(const Cancelled& cancelled) {
    const auto deadline = wire::Clock::now() + startTimeout_;
    const auto failure = [&](const std::string& what, bool connected) {
        const std::string output = process_->outputTail();
        const std::string sandbox = webSandboxAdvice(output);
        return Unreachable(config_->command.front() + " " + what + ": " +
                           (sandbox.empty()
                                ? diagnose(*config_, process_->pid(), output, connected) + doctorAdvice
                                : sandbox) +
                           (output.empty() ? "" : "\nIts last output:\n" + output));
    };
    // A launcher that has exited with 0 may have left the app starting, which then holds its output open.
    const auto hasFailed = [&] {
        return isGone() && (exit_.value_or(Exit()).shellCode() != 0 || !process_->outputStillOpen());
    };

    std::unique_lock lock(mutex_);
    while (!changed_.wait_for(lock, cancellationInterval, [&] { return hello_ || hasFailed(); })) {
        if (isCancelled(cancelled))
            throw Unreachable("interrupted while the app was starting.");
        if (wire::Clock::now() > deadline ||
            (!connected_ && cannotLoadProbe(process_->pid(), process_->outputTail())))
            throw failure("did not connect", connected_);
    }
    if (!hello_)
        throw failure(exit_.value_or(Exit()).describe() + " before it could be driven", probePid_ != 0);
    return *hello_;
}

void AppRun::awaitDrivable(const Cancelled& cancelled) {
    const wire::Hello probe = awaitHello(cancelled);
    if (probe.version != wire::version)
        throw Unreachable(
            config_->command.front() + " has loaded the probe of another Reprise, which speaks version " +
            std::to_string(probe.version) + " of the protocol and not " + std::to_string(wire::version) +
            ". Remove any copy of it from the app's plugins, so that " + probeFile().string() +
            " is loaded.");
    if (!probe.problem.empty())
        throw Unreachable(config_->command.front() + " uses Qt " + probe.qt + ", and " + probe.problem + ".");
    // The first windows are shown and active before anybody is told that the app is there.
    request({wire::AwaitReady(), startTimeout_}, cancelled);
}

void AppRun::awaitReady(const Cancelled& cancelled) {
    awaitDrivable(cancelled);
    faults_.noteStarted();
}

void AppRun::kill() {
    {
        const std::lock_guard lock(mutex_);
        isQuitting_ = true;
    }
    process_->kill();
}

void AppRun::relaunch(const std::string& refPrefix, const Cancelled& cancelled) {
    // An app whose event loop Reprise has ended may still be saving its settings.
    awaitExit(wire::Clock::now() + exitTime);
    // It may allow only one instance.
    kill();
    std::unique_lock lock(mutex_);
    if (!changed_.wait_for(lock, exitTime, [this] { return isGone(); }))
        throw Unreachable("its process " + std::to_string(probePid_) + " cannot be ended.");
    faults_.follow(config_->socket.string() + wire::faultFileEnding);
    std::error_code ignored;
    fs::remove(successorFile(), ignored);
    const std::optional<Exit> earlierExit = std::exchange(exit_, std::nullopt);
    hello_.reset();
    probePid_ = 0;
    probeProcess_.clear();
    isDaemon_ = isQuitting_ = false;
    lock.unlock();
    try {
        process_->start(*config_, refPrefix);
    } catch (const Unreachable&) {
        updateState([&] { exit_ = earlierExit; });
        throw;
    }
    awaitDrivable(cancelled);
    mayStillBeStarting_ = isOfTest_;
}

AppResponse AppRun::request(const wire::Request& request, const Cancelled& cancelled,
                            const IsExcused& isExcused) {
    // A survey is the start of a step.
    const bool isFirstStep =
        std::holds_alternative<wire::RunStep>(request.operation)
            ? mayStillBeStarting_.exchange(false)
            : std::holds_alternative<wire::Survey>(request.operation) && mayStillBeStarting_;
    // An app may show a window and then block while it starts. That time is not the first step's.
    AppResponse first = exchangeWithSuccessors(request, cancelled, isExcused);
    const bool wasBlocked = first.result.reason == Reason::AppUnresponsive && !first.delivered;
    if (!isFirstStep || !wasBlocked ||
        !exchangeWithSuccessors({wire::AwaitReady(), startTimeout_}, cancelled, isExcused).result.passed)
        return first;
    return exchangeWithSuccessors(request, cancelled, isExcused);
}

AppResponse AppRun::exchangeWithSuccessors(const wire::Request& request, const Cancelled& cancelled,
                                           const IsExcused& isExcused) {
    for (int successors = 0; successors < mostSuccessors; ++successors) {
        AppResponse response = exchange(request, cancelled, isExcused);
        if (response.app == AppState::Restarted)
            mayStillBeStarting_ = isOfTest_;
        if (response.app != AppState::Restarted || response.delivered)
            return response;
    }
    AppResponse response;
    response.result = failedResult(Reason::AppUnresponsive, "the app restarts itself again and again");
    response.result.output = process_->outputTail();
    return response;
}

AppResponse AppRun::exchange(wire::Request request, const Cancelled& cancelled, const IsExcused& isExcused) {
    std::unique_lock lock(mutex_);
    if (isGone()) {
        lock.unlock();
        AppResponse response{.app = AppState::AlreadyGone};
        response.result =
            appLostResult(awaitExit(wire::Clock::now() + exitTime).value_or(Exit()), " before this call");
        response.result.appGone = true;
        return response;
    }
    if (const auto silence = pending_.lastingSilence(); silence && isExcused && isExcused(*silence))
        return {.isExcused = true};
    PendingRequest& pending = pending_.add(request);
    pending.life = life_;
    const std::int64_t id = request.id;
    // A successor gets nothing until it is ready.
    const bool isSent = !inTransit_;
    lock.unlock();

    if (const auto* run = std::get_if<wire::RunStep>(&request.operation); run && run->step.acts())
        process_->startStep();
    if (isSent)
        socket_->send(std::move(request));
    const auto isComplete = [&] {
        const std::lock_guard checking(mutex_);
        return pending.isComplete;
    };
    socket_->readUntil(isComplete, quickResponseTime);

    lock.lock();
    awaitResponse(lock, id, pending, cancelled, isExcused);
    PendingRequest done = pending_.take(id);
    const bool gone = isGone();
    const bool connected = connected_;
    const bool hasRestarted = done.life != life_;
    lock.unlock();

    if (done.isComplete)
        return std::move(done.response);
    if (done.response.isExcused) {
        socket_->send(wire::Cancel{id});
    } else if (hasRestarted) {
        done.response.app = AppState::Restarted;
    } else if (const auto exit = gone ? awaitExit(wire::Clock::now() + exitTime) : std::nullopt) {
        done.response.result = appLostResult(*exit, {});
        done.response.app = exit->shellCode() == 0 ? AppState::Quit : AppState::Crashed;
    } else {
        socket_->send(wire::Cancel{id});
        done.response.result = frozenResult(done.describeSilence("the app", connected));
    }
    return std::move(done.response);
}

/// After a cancellation it still waits for the probe's response, which tells whether input went out.
void AppRun::awaitResponse(std::unique_lock<std::mutex>& lock, std::int64_t id, PendingRequest& pending,
                           const Cancelled& cancelled, const IsExcused& isExcused) {
    while (!pending.isComplete && !isGone() && pending.life == life_ &&
           wire::Clock::now() < giveUpAt(pending)) {
        changed_.wait_until(lock, std::min(giveUpAt(pending), wire::Clock::now() + cancellationInterval));
        if (!pending.isComplete && !pending.isCancelled && isCancelled(cancelled)) {
            socket_->send(wire::Cancel{id});
            pending.noteCancelled();
        }
        if (!pending.isComplete && connected_ && isExcused && isExcused(pending_.silenceOf(pending))) {
            pending.response.isExcused = true;
            return;
        }
    }
}

std::optional<Exit> AppRun::awaitExit(wire::Clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait_until(lock, deadline, [&] { return isGone(); }))
        return std::nullopt;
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
    if (std::string advice = webSandboxAdvice(process_->outputTail()); !advice.empty())
        result.details.push_back(std::move(advice));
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
    for (int successors = 0; successors < mostSuccessors; ++successors)
        if (auto end = quitOnce())
            return std::move(*end);
    return {frozenResult("the app starts again each time that it is closed, and was killed")};
}

std::optional<AppEnd> AppRun::quitOnce() {
    std::unique_lock lock(mutex_);
    isQuitting_ = true;
    const std::int64_t life = life_;
    lock.unlock();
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
    lock.lock();
    changed_.wait_until(lock, deadline, [&] { return isGone() || life_ != life; });
    if (!isGone() && life_ != life)
        return std::nullopt;
    lock.unlock();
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

std::optional<Exit> AppRun::ending() {
    const std::lock_guard lock(mutex_);
    if (!isGone())
        return std::nullopt;
    return probePid_ != 0 && probePid_ != firstPid_ ? faults_.exit().value_or(Exit::killed()) : exit_;
}

int AppRun::pid() const {
    const std::lock_guard lock(mutex_);
    return probePid_ != 0 && probePid_ != firstPid_ ? probePid_ : process_->pid();
}

int AppRun::probePid() const {
    const std::lock_guard lock(mutex_);
    return probePid_;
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
