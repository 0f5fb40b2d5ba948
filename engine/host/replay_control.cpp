#include "engine/host/replay_control.h"

namespace reprise {

void ReplayControl::change(const std::function<void()>& how) {
    {
        const std::lock_guard lock(mutex_);
        how();
    }
    changed_.notify_all();
    onChange_();
}

void ReplayControl::begin(bool ofRecording) {
    change([&] {
        const ReplaySpeed speed = progress_.speed;
        progress_ = {.running = true,
                     .ofRecording = ofRecording,
                     .paused = speed == ReplaySpeed::Stepwise,
                     .speed = speed};
        stopped_ = stoppedForGood_;
        allowedSteps_ = 0;
        errands_.clear();
    });
}

void ReplayControl::end() {
    change([&] { progress_ = {.speed = progress_.speed}; });
}

bool ReplayControl::beforeStep(std::size_t index) {
    constexpr std::chrono::milliseconds slowPause(700);
    change([&] { progress_.step = index + 1; });
    std::unique_lock lock(mutex_);
    const auto endsWait = [&] { return stopped_ || allowedSteps_ > 0; };
    if (progress_.speed == ReplaySpeed::Slow)
        changed_.wait_for(lock, slowPause, endsWait);
    while (true) {
        changed_.wait(lock, [&] { return endsWait() || !progress_.paused || !errands_.empty(); });
        if (stopped_ || errands_.empty())
            break;
        const Errand errand = std::move(errands_.front());
        errands_.pop_front();
        lock.unlock();
        errand(index);
        lock.lock();
    }
    allowedSteps_ = std::max(0, allowedSteps_ - 1);
    return !stopped_;
}

bool ReplayControl::isStopped() const {
    const std::lock_guard lock(mutex_);
    return progress_.running && stopped_;
}

ReplayProgress ReplayControl::progress() const {
    const std::lock_guard lock(mutex_);
    return progress_;
}

void ReplayControl::setSpeed(ReplaySpeed speed) {
    change([&] { progress_.speed = speed; });
}

void ReplayControl::setPaused(bool paused) {
    change([&] { progress_.paused = paused; });
}

void ReplayControl::allowStep() {
    change([&] { ++allowedSteps_; });
}

bool ReplayControl::betweenSteps(Errand errand) {
    bool isRunning = false;
    change([&] {
        isRunning = progress_.running;
        if (isRunning)
            errands_.push_back(std::move(errand));
    });
    return isRunning;
}

void ReplayControl::stop() {
    change([&] { stopped_ = true; });
}

void ReplayControl::stopForGood() {
    change([&] { stopped_ = stoppedForGood_ = true; });
}

} // namespace reprise
