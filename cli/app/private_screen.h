#pragma once

#include "cli/app/process.h"

#include <condition_variable>
#include <optional>

namespace reprise {

/// An Xvfb that only one app can connect to. It ends with this object, or with this process.
class PrivateScreen {
public:
    /// Throws Unreachable.
    PrivateScreen();
    ~PrivateScreen();
    PrivateScreen(const PrivateScreen&) = delete;
    PrivateScreen& operator=(const PrivateScreen&) = delete;

    /// What puts an app on it.
    const Environment& variables() const { return variables_; }

private:
    bool awaitEnd(std::chrono::milliseconds most);

    std::mutex mutex_;
    std::condition_variable changed_;
    bool ended_ = false;
    std::optional<Launchpad> pad_;
    std::optional<Process> server_;
    Environment variables_;
};

} // namespace reprise
