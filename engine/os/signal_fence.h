#pragma once

#include "engine/os/environment.h"
#include "engine/os/preloading.h"

namespace reprise {

/// Keeps an app, and the programs that it starts, from sending signals to any other process. It guards
/// against accidents, and is no sandbox. Keep it while the app runs.
class SignalFence {
public:
    /// `ownLibraries` is Reprise's folder of libraries. Throws Unreachable.
    explicit SignalFence(const fs::path& ownLibraries);

    /// `variables` are those that the app gets on top of this process's own.
    void addTo(Environment& variables) const;

private:
    PreloadPaths paths_;
    fs::path library_;
};

} // namespace reprise
