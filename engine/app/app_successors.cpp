// How an AppRun goes on in the app's successor, when the app restarts itself.
#include "engine/app/app_run.h"
#include "engine/os/process_id.h"
#include "formats/wire/handover.h"

namespace reprise {

fs::path AppRun::successorFile() const {
    return config_->socket.string() + wire::successorFileEnding;
}

std::vector<int> AppRun::announcedSuccessors() const {
    std::ifstream file(successorFile());
    return {std::istream_iterator<int>(file), {}};
}

/// A successor may be a wrapper script, whose child has the probe.
bool AppRun::isOfSuccessor(const ProbeSocket::Waiting& probe, const std::vector<int>& announced) {
    return std::ranges::any_of(announced, [&](int pid) {
        return pid == probe.pid || descendsFrom(processId(probe.pid), processId(pid));
    });
}

void AppRun::followSuccessors() {
    using namespace std::chrono_literals;
    std::unique_lock lock(mutex_);
    while (!isClosing_) {
        if (!inTransit_) {
            if (transitChanged_.wait_for(lock, listener_.onChild ? 20ms : 1s,
                                         [this] { return inTransit_ || isClosing_; }))
                continue;
            lock.unlock();
            listener_.onChild ? handOverChildren() : dismissStrangers();
            lock.lock();
        } else if (connected_ && hello_) {
            if (awaitSuccessorReady(lock))
                endTransit(lock);
        } else {
            const bool wasConnected = connected_;
            lock.unlock();
            const Outlook outlook = wasConnected ? Outlook::SuccessorComes : lookForSuccessor();
            lock.lock();
            expectsSuccessor_ = outlook == Outlook::SuccessorComes;
            const auto now = wire::Clock::now();
            if (!connected_ && !wasConnected && outlook == Outlook::Gone)
                endTransit(lock);
            else
                // Most apps are gone within moments.
                transitChanged_.wait_for(lock, now < transitStart_ + 1s ? 1ms : 10ms);
        }
    }
}

/// The app has started another instance of itself and has gone on, so that one's probe is told to go quiet.
void AppRun::dismissStrangers() {
    using namespace std::chrono_literals;
    for (const ProbeSocket::Waiting& probe : socket_->waiting())
        if (wire::Clock::now() > probe.since + 1s && probe.pid != probePid() &&
            !isOfSuccessor(probe, announcedSuccessors()))
            socket_->dismiss(probe.pid);
}

/// Another instance of the app is a child too, unless the app soon makes way for it.
void AppRun::handOverChildren() {
    using namespace std::chrono_literals;
    for (const ProbeSocket::Waiting& probe : socket_->waiting()) {
        if (probe.pid == probePid())
            continue;
        if (isOfSuccessor(probe, announcedSuccessors())) {
            if (wire::Clock::now() < probe.since + 500ms)
                continue;
            std::error_code ignored;
            fs::remove(successorFile(), ignored);
        }
        socket_->handOver(probe.pid, listener_.onChild);
    }
}

AppRun::Outlook AppRun::lookForSuccessor() {
    std::unique_lock lock(mutex_);
    const int pid = probePid_;
    const std::string process = probeProcess_;
    const bool isOwnChild = pid == process_->pid();
    const std::optional<Exit> exit = exit_;
    const bool isQuitting = isQuitting_;
    const bool isOverdue = wire::Clock::now() > transitStart_ + startTimeout_;
    lock.unlock();

    // What the process has told is read after this, so that all of it is there if the process has ended.
    const bool stillRuns = isOwnChild ? !exit : isRunning(process);
    // A crash on the way out is a crash, even if a successor comes.
    if (faults_.exit().value_or(Exit()).signal != 0 || (isOwnChild && exit && exit->signal != 0))
        return stillRuns ? Outlook::Undecided : Outlook::Gone;
    const std::vector<int> announced = announcedSuccessors();
    const bool isAwaited =
        !isOverdue && std::ranges::any_of(announced, [](int each) { return !processId(each).empty(); });
    for (const ProbeSocket::Waiting& probe : socket_->waiting()) {
        if (probe.pid == pid || (!stillRuns && !isQuitting && isOfSuccessor(probe, announced))) {
            std::error_code ignored;
            fs::remove(successorFile(), ignored);
            socket_->serve(probe.pid);
            return Outlook::SuccessorComes;
        }
    }
    if (isAwaited && !isQuitting)
        return Outlook::SuccessorComes;
    return stillRuns ? Outlook::Undecided : Outlook::Gone;
}

/// Its first windows are shown and active before it gets any other request. False if it has gone again.
bool AppRun::awaitSuccessorReady(std::unique_lock<std::mutex>& lock) {
    const std::int64_t connection = connections_;
    const auto isLost = [&] { return !connected_ || connections_ != connection || isClosing_; };
    wire::Request request{wire::AwaitReady(), startTimeout_};
    const PendingRequest& pending = pending_.add(request);
    expectsSuccessor_ = true;
    socket_->send(request);
    changed_.wait_for(lock, startTimeout_, [&] { return pending.isComplete || isLost(); });
    pending_.take(request.id);
    if (isLost())
        return false;
    ++life_;
    return true;
}

void AppRun::endTransit(std::unique_lock<std::mutex>& lock) {
    inTransit_ = false;
    expectsSuccessor_ = false;
    lock.unlock();
    changed_.notify_all();
    listener_.onChanged();
    lock.lock();
}

} // namespace reprise
