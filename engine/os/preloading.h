#pragma once

#include "engine/os/files.h"
#include "formats/wire/handover.h"

#include <memory>
#include <vector>

namespace reprise {

/// Gives paths that the system's list of preloaded libraries can hold. Keep it while the programs run.
class PreloadPaths {
public:
    fs::path of(const fs::path& library);
    /// Of a module in `ownLibraries`, which is Reprise's folder of libraries. Throws Unreachable.
    fs::path ofOwn(const fs::path& ownLibraries, const std::string& name);

private:
    /// Holds links to the libraries whose own paths will not do.
    std::unique_ptr<TemporaryFolder> links_;
};

/// A small library that brings the probe to an app whose Qt does not look for plugins where Reprise has told
/// it to, as in a bundle. Keep it while the app runs.
class ProbeLoader {
public:
    /// `ownLibraries` is Reprise's folder of libraries. Throws Unreachable.
    explicit ProbeLoader(const fs::path& ownLibraries);

    /// What has it preloaded.
    std::vector<wire::ListEntry> entries() const;

private:
    PreloadPaths paths_;
    fs::path library_;
};

} // namespace reprise
