#pragma once

#include "cli/base/options.h"
#include "engine/os/files.h"

#include <optional>

namespace reprise {

/// The reports that a command is going to replace. If it is refused or killed, `merge` and CI must not take
/// them for its own. They are found even if the arguments or reprise.json are faulty.
class EarlierReports {
public:
    explicit EarlierReports(const Words& arguments);

    /// Removes only files that Reprise wrote. It keeps everything for --list, and failures for --last-failed.
    void removeForTest() const;
    /// Keeps a report that is one of those to be merged.
    void removeForMerge() const;

private:
    std::optional<std::string> valueOf(const std::string& option) const;
    bool has(const std::string& option) const;
    void remove(bool keepsResults) const;

    /// Without the app's.
    Words arguments_;
    fs::path folder_;
    fs::path junit_;
};

} // namespace reprise
