#pragma once

#include "formats/model/fields.h"

#include <condition_variable>
#include <list>
#include <mutex>
#include <optional>
#include <set>

namespace reprise {

/// Hands tests to workers in their order, but never two at once that have an `exclusive` name in common.
/// Thread-safe.
class TestQueue {
public:
    /// The names of each test.
    explicit TestQueue(std::vector<Strings> exclusive);

    /// The position of the first test that may start. It waits while all that are left must, and gives
    /// nothing once none is left.
    std::optional<std::size_t> take();
    void finish(std::size_t position);
    /// No further test starts.
    void close();

private:
    const std::vector<Strings> exclusive_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::list<std::size_t> waiting_;
    std::set<std::string> inUse_;
};

} // namespace reprise
