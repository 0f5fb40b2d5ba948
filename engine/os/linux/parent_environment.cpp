#include "engine/os/client_environment.h"
#include "engine/os/linux/process_table.h"

#include <sys/stat.h>
#include <unistd.h>

#include <fstream>

namespace reprise {

Environment environmentOfParent() {
    const auto self = ownProcessEntry();
    const std::string file = "/proc/" + std::to_string(self ? self->parent : 0) + "/environ";
    // Root could read anyone's.
    struct stat about {};
    if (stat(file.c_str(), &about) != 0 || about.st_uid != getuid())
        return {};
    Environment all;
    std::ifstream entries(file);
    for (std::string entry; std::getline(entries, entry, '\0');)
        if (const auto equals = entry.find('='); equals != std::string::npos)
            all.emplace(entry.substr(0, equals), entry.substr(equals + 1));
    return all;
}

} // namespace reprise
