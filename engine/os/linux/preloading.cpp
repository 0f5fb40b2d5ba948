#include "engine/os/preloading.h"

#include "engine/base/errors.h"
#include "engine/os/environment.h"

namespace reprise {

fs::path PreloadPaths::of(const fs::path& library) {
    if (library.native().find_first_of(" :") == std::string::npos)
        return library;
    if (!links_)
        links_ = std::make_unique<TemporaryFolder>(plainTemporaryRoot());
    fs::path link = links_->path() / library.filename();
    fs::create_symlink(library, link);
    return link;
}

fs::path PreloadPaths::ofOwn(const fs::path& ownLibraries, const std::string& name) {
    const fs::path library = ownLibraries / moduleFileName(name);
    if (!fs::exists(library))
        throw Unreachable(library.string() + " is missing. Build Reprise again.");
    return of(library);
}

ProbeLoader::ProbeLoader(const fs::path& ownLibraries)
    : library_(paths_.ofOwn(ownLibraries, "reprise-probe-loader")) {}

std::vector<wire::ListEntry> ProbeLoader::entries() const {
    // AddressSanitizer ends an app in which any library is loaded before its own. The probe takes its entries
    // out again, so this one says "no" where a user's own would say 0.
    return {{"LD_PRELOAD", library_, ":"}, {"ASAN_OPTIONS", "verify_asan_link_order=no", ":"}};
}

} // namespace reprise
