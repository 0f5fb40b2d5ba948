#include "engine/os/signal_fence.h"

namespace reprise {

SignalFence::SignalFence(const fs::path& ownLibraries)
    : library_(paths_.ofOwn(ownLibraries, "reprise-own-signals")) {}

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
