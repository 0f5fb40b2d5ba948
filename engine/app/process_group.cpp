#include "engine/app/process_group.h"

#include "engine/app/routed_reads.h"
#include "engine/app/routed_step.h"
#include "engine/os/process_id.h"
#include "engine/os/started_processes.h"
#include "formats/base/text.h"
#include "formats/wire/handover.h"

namespace reprise {

ProcessGroup::ProcessGroup(const AppSpec& spec, std::shared_ptr<const LaunchConfig> config,
                           const std::string& refPrefix, AppListener listener)
    : drivesChildren_(spec.children), refPrefix_(refPrefix), socket_(config->socket),
      listener_(std::move(listener)),
      drivenApp_(std::make_shared<DrivenProcess>(
          "",
          [this](const wire::Request& request, const Cancelled& cancelled) {
              return app_->request(request, cancelled,
                                   std::bind_front(&ProcessGroup::isExcused, this, app_->probePid()));
          })),
      mixer_([this] { return running(); }, listener_.onNotification) {
    if (drivesChildren_)
        queue_.emplace();
    app_ = std::make_unique<AppRun>(spec, std::move(config), refPrefix,
                                    drivesChildren_ ? listenerFor(drivenApp_) : listener_);
    isOpen_ = true;
}

ProcessGroup::~ProcessGroup() {
    isOpen_ = false;
    if (queue_)
        queue_->drain();
    app_.reset();
    // Their threads use the queue.
    children_.clear();
}

void ProcessGroup::post(std::function<void()> task) {
    if (queue_)
        queue_->post([this, task = std::move(task)] {
            if (!isOpen_)
                return;
            mixer_.passOn();
            task();
        });
}

AppListener ProcessGroup::listenerFor(const ProcessPtr& process) {
    return {.onChanged =
                [this] {
                    post([this] {
                        passOnMainWindow();
                        listener_.onChanged();
                    });
                },
            .onNotification =
                [this, process](const wire::Notification& notification) {
                    mixer_.receive(process, notification);
                    post([] {});
                },
            .onDisconnected =
                [this, process] {
                    process->note({});
                    post([this, process] { mixer_.processHasGone(process); });
                },
            .onWindowsShown =
                [this, process](const wire::WindowsShown& shown) {
                    process->note(shown);
                    post([this, isLast = shown.windows.empty()] {
                        passOnMainWindow();
                        if (isLast)
                            listener_.onChanged();
                    });
                },
            .onChild = std::bind_front(&ProcessGroup::adopt, this)};
}

void ProcessGroup::adopt(ProbeSocket::Accepted probe) {
    const std::string refPrefix = "c" + std::to_string(children().size() + 1) + refPrefix_;
    // The run's listener holds the driven process, which therefore must not hold the run.
    const auto runOfChild = std::make_shared<std::weak_ptr<ChildRun>>();
    const auto driven = std::make_shared<DrivenProcess>(
        refPrefix, [this, runOfChild](const wire::Request& request, const Cancelled& cancelled) {
            const std::shared_ptr<ChildRun> run = runOfChild->lock();
            return run->request(request, cancelled,
                                std::bind_front(&ProcessGroup::isExcused, this, run->pid()));
        });
    const auto run =
        std::make_shared<ChildRun>(probe, wire::faultFileOf(socket_, probe.pid, 0), listenerFor(driven));
    *runOfChild = run;
    run->send(wire::ProcessRole{refPrefix});
    const std::lock_guard lock(mutex_);
    if (listening_)
        run->send(*listening_);
    children_.push_back({run, driven});
}

std::vector<ProcessGroup::Child> ProcessGroup::children() const {
    const std::lock_guard lock(mutex_);
    return children_;
}

bool ProcessGroup::goesOnInChild() const {
    return std::ranges::any_of(children(), [](const Child& child) {
        const bool mayShowWindow = child.run->state() == ChildRun::State::Starting &&
                                   wire::Clock::now() < child.run->connectedAt() + defaultStartTimeout;
        return mayShowWindow || !child.driven->windows().empty();
    });
}

std::optional<Exit> ProcessGroup::ending() {
    const std::optional<Exit> ofApp = app_->ending();
    return ofApp && ofApp->shellCode() == 0 && goesOnInChild() ? std::nullopt : ofApp;
}

Processes ProcessGroup::running() {
    Processes all;
    if (!app_->ending())
        all.push_back(drivenApp_);
    for (const Child& child : ending() ? std::vector<Child>() : children())
        if (child.run->state() == ChildRun::State::Ready)
            all.push_back(child.driven);
    return all.empty() ? Processes{drivenApp_} : all;
}

void ProcessGroup::passOnMainWindow() {
    if (!app_->ending())
        return;
    bool isTaken = false;
    for (const Child& child : children())
        child.run->send(wire::ProcessRole{.hasMainWindow = !child.driven->windows().empty() &&
                                                           !std::exchange(isTaken, true)});
}

/// A child with no window is of no concern, and a process that runs a child to its end is in order.
bool ProcessGroup::isExcused(int pid, const Silence& silence) const {
    using namespace std::chrono_literals;
    if (silence.length < 300ms)
        return false;
    return std::ranges::any_of(children(), [&](const Child& child) {
        if (child.run->state() != ChildRun::State::Ready)
            return false;
        if (child.run->pid() == pid)
            return child.driven->windows().empty() && silence.lastHeard + 2s < wire::Clock::now();
        return !child.driven->windows().empty() && silence.lastHeard < child.run->connectedAt() &&
               isAsleep(pid) && descendsFrom(child.run->process(), processId(pid));
    });
}

void ProcessGroup::awaitStarting(const Cancelled& cancelled) {
    const auto look = [this] {
        // Asked first, because such a probe is a child's by the time that it no longer waits.
        StartingChildren::Sight sight{.hasWaitingProbe = app_->hasWaitingProbe()};
        std::vector<int> driven{app_->probePid()};
        for (const Child& child : children()) {
            const ChildRun::State state = child.run->state();
            if (state == ChildRun::State::Starting)
                sight.connected.push_back(child.run->process());
            if (state != ChildRun::State::Gone)
                driven.push_back(child.run->pid());
        }
        sight.others = processesStartedBy(app_->process().pid(), socket_, driven);
        return sight;
    };
    starting_.await(look, cancelled);
}

void ProcessGroup::awaitReady(const Cancelled& cancelled) {
    app_->awaitReady(cancelled);
    if (drivesChildren_)
        awaitStarting(cancelled);
}

void ProcessGroup::relaunch(const std::string& refPrefix, const Cancelled& cancelled) {
    app_->relaunch(refPrefix, cancelled);
    if (drivesChildren_)
        awaitStarting(cancelled);
}

void ProcessGroup::listen(const wire::Listen& settings) {
    const ProcessPtr front = drivesChildren_ ? frontFirst(running()).front() : drivenApp_;
    wire::Listen ofOthers = settings;
    ofOthers.focus = false;
    app_->listen(front == drivenApp_ ? settings : ofOthers);
    if (!settings.record)
        post([this] { mixer_.recordingHasStopped(); });
    const std::lock_guard lock(mutex_);
    listening_ = ofOthers;
    for (const Child& child : children_)
        child.run->send(child.driven == front ? settings : ofOthers);
}

AppResponse ProcessGroup::route(const wire::Request& request, const Cancelled& cancelled) {
    const ProcessSource source{[this] { return running(); },
                               std::bind_front(&ProcessGroup::awaitStarting, this)};
    const auto reportScreen = [this](wire::ScreenMoment moment) {
        post([this, moment] { mixer_.reportScreen(moment); });
        queue_->drain();
    };
    std::unique_lock lock(mutex_);
    if (std::holds_alternative<wire::ResetWindows>(request.operation))
        places_ = {};
    wire::KnownPlaces places = places_;
    lock.unlock();
    if (!std::holds_alternative<wire::RunStep>(request.operation)) {
        AppResponse response = routeRequest(source, request, cancelled);
        if (std::holds_alternative<wire::Flush>(request.operation)) {
            post([this] { mixer_.wasFlushed(); });
            if (request.describe)
                reportScreen(wire::ScreenMoment::BetweenSteps);
        }
        return response;
    }
    AppResponse response = RoutedStep(source, request, places, reportScreen, cancelled).run();
    lock.lock();
    places_ = std::move(places);
    return response;
}

AppResponse ProcessGroup::request(const wire::Request& request, const Cancelled& cancelled) {
    AppResponse response = drivesChildren_ ? route(request, cancelled) : app_->request(request, cancelled);
    const bool isEnd = std::holds_alternative<wire::VerifyEnd>(request.operation);
    if (drivesChildren_ && (isEnd || std::holds_alternative<wire::RunStep>(request.operation))) {
        // Whatever else has failed has most likely followed from the crash.
        if (std::optional<StepResult> crash =
                response.app == AppState::Crashed ? std::nullopt : takeCrash(isEnd)) {
            response.result = std::move(*crash);
            response.app = AppState::Crashed;
            response.failedCheck.reset();
            response.interruption.reset();
        }
        if (response.app == AppState::Crashed || response.result.reason == Reason::AppUnresponsive)
            response.result.output = app_->process().outputTail();
    }
    if (!response.result.passed && !response.interruption &&
        !std::holds_alternative<wire::FindMatches>(request.operation))
        addAdvice(response.result);
    if (queue_)
        queue_->drain();
    return response;
}

std::optional<StepResult> ProcessGroup::takeCrash(bool awaitsExits) {
    for (const Child& child : children()) {
        if (awaitsExits)
            child.run->awaitExit();
        if (std::optional<StepResult> crash = child.run->takeCrash())
            return crash;
    }
    return std::nullopt;
}

/// What a step has not found may be in a process that is not driven.
void ProcessGroup::addAdvice(StepResult& result) {
    if (!result.hasLostTarget() && result.reason != Reason::AppUnresponsive && result.exitCode != 0)
        return;
    if (drivesChildren_) {
        for (const Child& child : children())
            if (std::string problem = child.run->problem(); !problem.empty())
                result.details.push_back(std::move(problem));
        return;
    }
    const std::vector<StartedProcess> started =
        processesStartedBy(app_->process().pid(), socket_.parent_path(), {app_->probePid()});
    // Qt WebEngine's helpers have Qt GUI loaded, and show no window.
    const auto found = std::ranges::find_if(started, [](const StartedProcess& each) {
        return each.hasQtGui && !each.name.starts_with("QtWebEngine");
    });
    if (found != started.end())
        result.details.push_back(
            "the app has started the Qt program " + inQuotes(validUtf8(found->name)) +
            R"(, which is not driven. To drive it too, use --children, or "children":true in "app")");
}

AppEnd ProcessGroup::quit() {
    std::optional<AppEnd> fault;
    const std::vector<Child> all = children();
    for (auto child = all.rbegin(); child != all.rend(); ++child) {
        if (child->run->state() != ChildRun::State::Ready || child->driven->windows().empty())
            continue;
        if (AppEnd end = child->run->quit(); !fault && (!end.result.passed || !end.errorBox.empty()))
            fault = std::move(end);
    }
    AppEnd end = app_->quit();
    if (!end.result.passed)
        return end;
    if (std::optional<StepResult> crash = takeCrash(true))
        return {std::move(*crash)};
    return fault.value_or(end);
}

std::vector<AppError> ProcessGroup::errors(const std::function<std::vector<AppError>(AppFaults&)>& take) {
    std::vector<AppError> all = take(app_->faults());
    for (const Child& child : children())
        std::ranges::move(take(child.run->faults()), std::back_inserter(all));
    return all;
}

void ProcessGroup::dropErrors(bool asIfStarted) {
    app_->faults().dropErrors(asIfStarted);
    for (const Child& child : children()) {
        child.run->faults().dropErrors(false);
        if (asIfStarted)
            child.run->takeCrash();
    }
}

} // namespace reprise
