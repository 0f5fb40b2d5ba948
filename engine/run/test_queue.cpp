#include "engine/run/test_queue.h"

#include <algorithm>

namespace reprise {

TestQueue::TestQueue(std::vector<Strings> exclusive) : exclusive_(std::move(exclusive)) {
    for (std::size_t position = 0; position < exclusive_.size(); ++position)
        waiting_.push_back(position);
}

std::optional<std::size_t> TestQueue::take() {
    const auto mayStart = [this](std::size_t position) {
        return std::ranges::none_of(exclusive_[position],
                                    [this](const std::string& name) { return inUse_.contains(name); });
    };
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return waiting_.empty() || std::ranges::any_of(waiting_, mayStart); });
    if (waiting_.empty())
        return std::nullopt;
    const auto first = std::ranges::find_if(waiting_, mayStart);
    const std::size_t position = *first;
    waiting_.erase(first);
    inUse_.insert(exclusive_[position].begin(), exclusive_[position].end());
    changed_.notify_all();
    return position;
}

void TestQueue::finish(std::size_t position) {
    const std::lock_guard lock(mutex_);
    for (const std::string& name : exclusive_[position])
        inUse_.erase(name);
    changed_.notify_all();
}

void TestQueue::close() {
    const std::lock_guard lock(mutex_);
    waiting_.clear();
    changed_.notify_all();
}

} // namespace reprise
