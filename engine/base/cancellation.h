#pragma once

#include <chrono>
#include <functional>

namespace reprise {

/// Tells whether the caller has given up. An empty one never does.
using Cancelled = std::function<bool()>;

inline bool isCancelled(const Cancelled& cancelled) {
    return cancelled && cancelled();
}

/// Nothing signals a cancellation, so code that waits looks for one this often.
constexpr std::chrono::milliseconds cancellationInterval{100};

} // namespace reprise
