#include "engine/base/clock.h"

#include <chrono>

namespace reprise {

std::int64_t steadyClock() {
    using namespace std::chrono;
    const std::int64_t ticks = duration_cast<milliseconds>(steady_clock::now().time_since_epoch()).count();
    static const std::int64_t offset = wallClock() - ticks;
    return ticks + offset;
}

std::int64_t wallClock() {
    using namespace std::chrono;
    return duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
}

} // namespace reprise
