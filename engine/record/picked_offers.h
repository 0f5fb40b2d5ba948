#pragma once

#include "engine/os/files.h"
#include "engine/run/secrets.h"
#include "formats/wire/notifications.h"

#include <mutex>

namespace reprise {

/// A pattern for texts like this one, in which each number may be any other. The text may hold `${name}`s,
/// which stay.
std::string patternLike(const std::string& text);

/// Makes the probe's offers for a picked element fit for a test, and adds those that only the host can make.
/// Thread-safe.
class PickedOffers {
public:
    explicit PickedOffers(const Secrets& secrets) : secrets_(secrets) {}

    /// What is in a working folder when this first hears of it is not the app's doing.
    void noteWorkingFolder(const fs::path& runDir);
    /// Its texts have `${run.dir}` for that folder, and show no secret.
    wire::ElementPicked completed(wire::ElementPicked picked, const fs::path& runDir) const;

private:
    std::vector<wire::CheckOffer> offersOfFiles(const fs::path& runDir) const;

    const Secrets& secrets_;
    mutable std::mutex mutex_;
    fs::path runDir_;
    fs::file_time_type since_;
};

} // namespace reprise
