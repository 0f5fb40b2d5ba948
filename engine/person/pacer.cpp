#include "engine/person/pacer.h"

namespace reprise {

void Pacer::setRunning(bool running, bool ofRecording) {
    const std::lock_guard lock(mutex_);
    pace_ = {.running = running,
             .speed = pace_.speed,
             .paused = running && pace_.speed == "step",
             .ofRecording = ofRecording};
}

void Pacer::steer(const json::object& command) {
    {
        const std::lock_guard lock(mutex_);
        pace_.speed = textAt(command, "speed", pace_.speed);
        pace_.paused = flagAt(command, "paused", pace_.paused);
        pace_.stopped = pace_.running && (pace_.stopped || flagAt(command, "stop"));
        pace_.allowed += flagAt(command, "next") ? 1 : 0;
    }
    steered_.notify_all();
    changed_();
}

bool Pacer::beforeStep(std::size_t at) {
    constexpr std::chrono::milliseconds slowPause(700);
    std::unique_lock lock(mutex_);
    pace_.n = at + 1;
    lock.unlock();
    changed_();
    lock.lock();
    if (pace_.speed == "slow")
        steered_.wait_for(lock, slowPause, [&] { return pace_.stopped || pace_.allowed > 0; });
    steered_.wait(lock, [&] { return pace_.stopped || !pace_.paused || pace_.allowed > 0; });
    pace_.allowed = std::max(0, pace_.allowed - 1);
    return !pace_.stopped;
}

bool Pacer::isStopped() const {
    const std::lock_guard lock(mutex_);
    return pace_.running && pace_.stopped;
}

json::object Pacer::describe() const {
    const std::lock_guard lock(mutex_);
    return {{"running", pace_.running},
            {"speed", pace_.speed},
            {"paused", pace_.paused},
            {"n", pace_.n},
            {"ofRecording", pace_.ofRecording}};
}

} // namespace reprise
