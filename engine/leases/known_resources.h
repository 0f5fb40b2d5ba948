#pragma once

#include <string>
#include <vector>

namespace reprise {

struct KnownResource {
    std::string name;
    std::string kind;
    std::string about;
};

/// The screen, and the browsers and emulators that are installed. It only looks; it starts nothing.
std::vector<KnownResource> knownResources();

} // namespace reprise
