#pragma once

#include "engine/os/files.h"
#include "formats/files/event.h"

#include <map>

namespace reprise {

/// Tells which files of an app's working folder have changed since it was last asked.
class FolderChanges {
public:
    std::vector<events::ObservedFile> take(const fs::path& folder);

private:
    struct Known {
        fs::file_time_type written;
        std::uintmax_t size = 0;
        std::string content;
    };
    std::map<std::string, Known> known_;
};

} // namespace reprise
