#include "engine/os/process_id.h"

#include <cstdlib>

namespace reprise {

std::string ownProcessId() {
    return processId(ownPid());
}

bool isRunning(const std::string& id) {
    return !id.empty() && processId(std::atoi(id.c_str())) == id;
}

} // namespace reprise
