#include "engine/base/serial_queue.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace reprise {

struct SerialQueue::Worker {
    std::mutex mutex;
    /// The queue's own thread waits for this, and a caller of `drain` for the other.
    std::condition_variable hasWork;
    std::condition_variable taskEnded;
    std::deque<std::function<void()>> tasks;
    /// The thread that is in a task, if any.
    std::thread::id running;
    std::uint64_t posted = 0;
    std::uint64_t finished = 0;
    bool stops = false;
    std::thread thread;

    bool canStartTask() const { return !tasks.empty() && running == std::thread::id(); }

    void runNextTask(std::unique_lock<std::mutex>& lock) {
        running = std::this_thread::get_id();
        auto task = std::move(tasks.front());
        tasks.pop_front();
        lock.unlock();
        task();
        task = nullptr;
        lock.lock();
        running = {};
        ++finished;
        taskEnded.notify_all();
        if (!tasks.empty())
            hasWork.notify_one();
    }

    void work() {
        std::unique_lock lock(mutex);
        while (true) {
            hasWork.wait(lock, [&] { return stops || canStartTask(); });
            if (stops)
                return;
            runNextTask(lock);
        }
    }
};

SerialQueue::SerialQueue() : worker_(std::make_unique<Worker>()) {}

SerialQueue::~SerialQueue() {
    {
        const std::lock_guard lock(worker_->mutex);
        worker_->stops = true;
    }
    worker_->hasWork.notify_one();
    if (worker_->thread.joinable())
        worker_->thread.join();
}

void SerialQueue::post(std::function<void()> task) {
    postQuietly(std::move(task));
    worker_->hasWork.notify_one();
}

void SerialQueue::postQuietly(std::function<void()> task) {
    const std::lock_guard lock(worker_->mutex);
    worker_->tasks.push_back(std::move(task));
    // The thread starts with the first task, so that it does not delay the start of the app.
    if (worker_->posted++ == 0)
        worker_->thread = std::thread(&Worker::work, worker_.get());
}

void SerialQueue::drain() {
    std::unique_lock lock(worker_->mutex);
    if (worker_->running == std::this_thread::get_id())
        return;
    // Running the tasks here is quicker than waiting for the other thread to wake.
    for (const std::uint64_t last = worker_->posted; worker_->finished < last;) {
        if (worker_->canStartTask())
            worker_->runNextTask(lock);
        else
            worker_->taskEnded.wait(lock);
    }
}

} // namespace reprise
