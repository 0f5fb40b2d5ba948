#pragma once

#include "cli/app/process.h"

#include <optional>

namespace reprise {

/// A command that has a process at once and runs only when it is let go, so that a lease can be tied to it
/// from the start. It dies with this process. Make it before any thread.
class HeldCommand {
public:
    explicit HeldCommand(Words command);
    ~HeldCommand();
    HeldCommand(const HeldCommand&) = delete;
    HeldCommand& operator=(const HeldCommand&) = delete;

    int pid() const { return pid_; }
    void letGo();
    void signal(int number) const;
    /// The exit code as a shell gives it, or nothing if it is still running after `most`.
    std::optional<int> wait(std::chrono::milliseconds most);

private:
    int pid_ = 0;
    int gate_ = -1;
    bool reaped_ = false;
};

} // namespace reprise
