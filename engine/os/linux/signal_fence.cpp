#include "engine/os/signal_fence.h"

#include "engine/base/errors.h"

namespace reprise {

SignalFence::SignalFence(const fs::path& ownLibraries) {
    const fs::path library = ownLibraries / moduleFileName("reprise-own-signals");
    if (!fs::exists(library))
        throw Unreachable(library.string() + " is missing. Build Reprise again.");
    library_ = paths_.of(library);
}

void SignalFence::addTo(Environment& variables) const {
    const auto append = [&](const char* name, const std::string& entry) {
        std::string& list = variables.try_emplace(name, environmentVariable(name)).first->second;
        list += (list.empty() ? "" : ":") + entry;
    };
    append("LD_PRELOAD", library_);
    // AddressSanitizer ends a program in which any library is loaded before its own.
    append("ASAN_OPTIONS", "verify_asan_link_order=0");
}

} // namespace reprise
