#include "engine/os/process_id.h"

#include <unistd.h>

#include <fstream>
#include <sstream>

namespace reprise {

std::string processId(int pid) {
    std::string line;
    std::getline(std::ifstream("/proc/" + std::to_string(pid) + "/stat"), line);
    // The name, in brackets, may hold anything. After it come the state and, 19 fields on, the start time.
    std::istringstream fields(line.substr(line.rfind(')') + 1));
    std::string state;
    std::string started;
    fields >> state;
    for (int skipped = 0; skipped < 19; ++skipped)
        fields >> started;
    if (!fields || state == "Z" || state == "X")
        return {};
    static const std::string boot = [] {
        std::string id;
        std::ifstream("/proc/sys/kernel/random/boot_id") >> id;
        return id.substr(0, 8);
    }();
    return std::to_string(pid) + "@" + started + "@" + boot;
}

int ownPid() {
    return getpid();
}

} // namespace reprise
