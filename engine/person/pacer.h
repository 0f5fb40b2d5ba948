#pragma once

#include "formats/json.h"

#include <condition_variable>
#include <functional>
#include <mutex>

namespace reprise {

/// How the person's replay goes on: fast, slow or a step at a time. Thread-safe.
class Pacer {
public:
    explicit Pacer(std::function<void()> changed) : changed_(std::move(changed)) {}

    /// `ofRecording` says that it is the listed steps that run, and not a test from a file.
    void setRunning(bool running, bool ofRecording);
    /// Takes any of `speed`, `paused`, `stop` and `next`.
    void steer(const json::object& command);
    /// Waits until the step may run. False stops the replay.
    bool beforeStep(std::size_t at);
    bool isStopped() const;
    json::object describe() const;

private:
    struct Pace {
        bool running = false;
        std::string speed = "full";
        bool paused = false;
        bool stopped = false;
        /// Steps that may run although it is paused.
        int allowed = 0;
        /// The step that is next, or 0 before the first.
        std::size_t n = 0;
        bool ofRecording = false;
    };

    std::function<void()> changed_;
    mutable std::mutex mutex_;
    std::condition_variable steered_;
    Pace pace_;
};

} // namespace reprise
