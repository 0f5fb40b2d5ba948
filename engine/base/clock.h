#pragma once

#include <cstdint>

namespace reprise {

/// Milliseconds since 1970.
std::int64_t wallClock();
/// Starts at wallClock(), and does not jump when the machine's clock is set.
std::int64_t steadyClock();

} // namespace reprise
