#pragma once

#include <chrono>
#include <cstdint>

namespace reprise {

/// MCP clients give up after 60 s, so a call that waits answers by then and can be repeated.
constexpr std::int64_t longestWaitMs = 45'000;
constexpr std::chrono::milliseconds longestWait(longestWaitMs);

/// How long an app may take to start.
constexpr std::chrono::seconds defaultStartTimeout(20);
constexpr std::chrono::seconds longestStartTimeout = std::chrono::hours(1);

/// A listener that has run out of file descriptors waits this long, so that it does not spin.
constexpr std::chrono::milliseconds pauseWithoutDescriptors{50};

} // namespace reprise
