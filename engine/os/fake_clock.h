#pragma once

#include "engine/os/environment.h"
#include "engine/os/preloading.h"

namespace reprise {

/// Shifts the wall clock of the programs that are started with an environment, through libfaketime. Their
/// monotonic clock stays real. Keep it while they run.
class FakeClock {
public:
    /// From now on their clock runs from `moment`, which is as World::clock has it, in the environment's time
    /// zone. `ownLibraries` is Reprise's folder of libraries. Throws Unreachable.
    FakeClock(Environment& environment, const std::string& moment, const fs::path& ownLibraries);
    ~FakeClock();
    FakeClock(const FakeClock&) = delete;
    FakeClock& operator=(const FakeClock&) = delete;

private:
    void shareMemory(Environment& environment);

    PreloadPaths paths_;
    std::string semaphore_;
    std::string memory_;
};

} // namespace reprise
