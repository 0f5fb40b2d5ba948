#include "engine/os/environment.h"

#include "formats/model/secret.h"

#include <cstdlib>

namespace reprise {

std::string environmentVariable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

Environment environmentWithoutSecrets() {
    Environment environment = currentEnvironment();
    std::erase_if(environment,
                  [](const auto& variable) { return variable.first.starts_with(secretVariablePrefix); });
    return environment;
}

} // namespace reprise
