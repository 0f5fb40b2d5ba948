#pragma once

#include <functional>
#include <memory>

namespace reprise {

/// Runs tasks one after another, in the order of posting. They run on a thread of its own, or on one that
/// drains the queue. Thread-safe.
class SerialQueue {
public:
    SerialQueue();
    /// Waits for the task that is running, and drops the others.
    ~SerialQueue();

    /// The task must not throw.
    void post(std::function<void()> task);
    /// The same for a task that can wait for the next `post` or `drain`. It wakes no thread.
    void postQuietly(std::function<void()> task);
    /// Returns when every task that was posted before this call has run. Called from a task, it returns at
    /// once.
    void drain();

private:
    struct Worker;
    std::unique_ptr<Worker> worker_;
};

} // namespace reprise
