#pragma once

#include "engine/os/child_process.h"
#include "formats/wire/fault_file.h"

#include <fstream>
#include <map>
#include <mutex>
#include <span>

namespace reprise {

/// Reads the fault file of one run of the app, as the probe adds to it. Errors that `allow` matches are left
/// out of every list. Thread-safe.
class AppFaults {
public:
    explicit AppFaults(fs::path file) : path_(std::move(file)) {}

    /// Reads what is left, and goes on in the file of the app's successor, which may be the same one. How the
    /// app before it has ended is forgotten.
    void follow(const fs::path& file);
    /// The errors so far are those of the app's start.
    void noteStarted();
    /// Without their native frames.
    std::vector<AppError> startupErrors(const Strings& allow);

    /// The errors since the last call, each text once.
    std::vector<AppError> takeErrors(const Strings& allow);
    /// Those of them that this has not given yet. They stay to be taken, and have no native frames.
    std::vector<AppError> peekNewErrors(const Strings& allow);
    /// Drops the errors that have not been taken. `asIfStarted` puts those of the start in their place.
    void dropErrors(bool asIfStarted);

    /// How the process ended by its own account, if it has told.
    std::optional<Exit> exit();
    /// Where the app has crashed, or has asked for its exit code. Empty if it has told neither.
    Strings endingStack();
    /// Asks the process where its GUI thread is, and waits a moment for that.
    Strings freezeStack(int pid);

private:
    /// Call these with `mutex_` held.
    void readNew();
    std::vector<AppError> errorsAmong(std::span<const wire::Fault> faults, const Strings& allow,
                                      bool withNativeFrames);

    fs::path path_;
    std::mutex mutex_;
    /// Each is read on from where it was left.
    std::map<fs::path, std::ifstream> files_;
    std::string unparsed_;
    std::vector<wire::Fault> ofStart_;
    std::vector<wire::Fault> untaken_;
    std::size_t peeked_ = 0;
    /// The probe writes a message's stack only the first time.
    std::map<std::string, wire::Fault> withStack_;
    std::optional<wire::Fault> ending_;
    std::optional<wire::Fault> exitAsked_;
    std::optional<wire::Fault> freeze_;
};

} // namespace reprise
