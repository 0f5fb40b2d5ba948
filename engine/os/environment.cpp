#include "engine/os/environment.h"

#include <cstdlib>

namespace reprise {

std::string environmentVariable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

} // namespace reprise
