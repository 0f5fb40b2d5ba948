#include "engine/app/child_run.h"

#include "engine/os/process_id.h"
#include "formats/base/text.h"

namespace reprise {

ChildRun::ChildRun(ProbeSocket::Accepted probe, const fs::path& faultFile, AppListener listener)
    : pid_(probe.pid), process_(processId(probe.pid)), listener_(std::move(listener)), faults_(faultFile) {
    // The handlers use the socket, so they wait until it is there.
    const std::lock_guard lock(mutex_);
    socket_ = std::make_unique<ProbeSocket>(
        probe, ProbeSocket::Handlers{.onMessage = std::bind_front(&ChildRun::onMessage, this),
                                     .onClosed = std::bind_front(&ChildRun::onClosed, this)});
}

ChildRun::~ChildRun() = default;

void ChildRun::onMessage(wire::ProbeMessage message) {
    std::unique_lock lock(mutex_);
    const auto* response = std::get_if<wire::Response>(&message);
    const bool becomesReady = response && response->id == readyRequest_;
    if (pending_.note(message))
        changed_.notify_all();
    if (becomesReady)
        pending_.take(response->id);
    lock.unlock();

    if (becomesReady)
        changeState(State::Ready);
    else if (const auto* hello = std::get_if<wire::Hello>(&message))
        onHello(*hello);
    else if (const auto* notify = std::get_if<wire::Notify>(&message))
        listener_.onNotification(notify->notification);
    else if (const auto* shown = std::get_if<wire::WindowsShown>(&message))
        listener_.onWindowsShown(*shown);
}

void ChildRun::onHello(const wire::Hello& hello) {
    const std::lock_guard lock(mutex_);
    name_ = hello.name;
    if (hello.version != wire::version)
        problem_ = "has loaded the probe of another Reprise";
    else if (!hello.problem.empty())
        problem_ = "uses Qt " + hello.qt + ", and " + hello.problem;
    if (!problem_.empty())
        return socket_->hangUp();
    wire::Request ready{wire::AwaitReady()};
    pending_.add(ready);
    readyRequest_ = ready.id;
    socket_->send(ready);
}

void ChildRun::onClosed() {
    changeState(State::Gone);
    listener_.onDisconnected();
}

void ChildRun::changeState(State state) {
    {
        const std::lock_guard lock(mutex_);
        state_ = state;
        if (state == State::Gone)
            goneAt_ = wire::Clock::now();
    }
    changed_.notify_all();
    listener_.onChanged();
}

std::string ChildRun::description() const {
    const std::lock_guard lock(mutex_);
    return "the child process " + (name_.empty() ? std::to_string(pid_) : inQuotes(name_));
}

std::string ChildRun::problem() const {
    const std::string who = description();
    const std::lock_guard lock(mutex_);
    return problem_.empty() ? problem_ : who + " is not driven: it " + problem_;
}

AppResponse ChildRun::request(wire::Request request, const Cancelled& cancelled, const IsExcused& isExcused) {
    std::unique_lock lock(mutex_);
    if (const auto silence = pending_.lastingSilence(); silence && isExcused && isExcused(*silence))
        return {.isExcused = true};
    PendingRequest& pending = pending_.add(request);
    socket_->send(request);
    const auto isOver = [&] { return pending.isComplete || state_ == State::Gone; };
    while (!changed_.wait_for(lock, cancellationInterval, isOver) &&
           wire::Clock::now() < pending.giveUpAt()) {
        if (!pending.isCancelled && isCancelled(cancelled)) {
            socket_->send(wire::Cancel{request.id});
            pending.noteCancelled();
        }
        // A fork of it may hold the other end.
        if (!isRunning(process_))
            socket_->hangUp();
        pending.response.isExcused = isExcused && isExcused(pending_.silenceOf(pending));
        if (pending.response.isExcused)
            break;
    }
    PendingRequest done = pending_.take(request.id);
    lock.unlock();

    if (done.isComplete)
        return std::move(done.response);
    socket_->send(wire::Cancel{request.id});
    if (state_ == State::Gone) {
        addEnding(done.response);
    } else if (!done.response.isExcused) {
        done.response.result =
            failedResult(Reason::AppUnresponsive, done.describeSilence(description(), true));
        done.response.result.stack = faults_.freezeStack(pid_);
    }
    return std::move(done.response);
}

void ChildRun::awaitExit() const {
    using namespace std::chrono_literals;
    std::unique_lock lock(mutex_);
    // It may go on without a GUI, or make another QApplication.
    const auto deadline = goneAt_ + 2s;
    lock.unlock();
    while (isRunning(process_) && wire::Clock::now() < deadline)
        std::this_thread::sleep_for(2ms);
}

/// An app may well kill its child, so that is a fault only where the child's own input has led to it.
void ChildRun::addEnding(AppResponse& response) {
    awaitExit();
    std::optional<StepResult> crash = takeCrash();
    if (!crash && response.delivered && !faults_.exit() && !isRunning(process_))
        crash = failedResult(Reason::AppCrashed,
                             description() + " has ended without quitting, as if it was killed");
    response.app = crash ? AppState::Crashed : AppState::Quit;
    response.result = crash.value_or(failedResult(Reason::NotFound, description() + " has ended"));
}

std::optional<StepResult> ChildRun::takeCrash() {
    const std::optional<Exit> exit = faults_.exit();
    if (!exit || exit->signal == 0 || crashIsTold_.exchange(true))
        return std::nullopt;
    StepResult result = failedResult(Reason::AppCrashed, description() + " " + exit->describe());
    result.signal = exit->signalName();
    result.stack = faults_.endingStack();
    return result;
}

/// Its exit code is its parent's concern.
AppEnd ChildRun::quit() {
    using namespace std::chrono_literals;
    const AppResponse response = request({wire::Quit{.force = true}, 3s}, {}, {});
    AppEnd end{.discardedChanges = response.amendments.discardedChanges};
    if (response.result.reason == Reason::AppUnresponsive || !response.result.signal.empty()) {
        end.result = response.result;
        return end;
    }
    const auto* forced = response.readingAs<wire::QuitOutcome>();
    if (forced) {
        // It did not ask for its event loop to end there, so whatever follows is no fault of its own.
        crashIsTold_ = true;
        end.errorBox = forced->errorBox;
    }
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, forced ? 1s : 5s, [this] { return state_ == State::Gone; });
    lock.unlock();
    awaitExit();
    end.result = takeCrash().value_or(StepResult());
    return end;
}

} // namespace reprise
