#pragma once

#include "formats/model/result.h"
#include "formats/wire/operations.h"
#include "formats/wire/readings.h"

namespace reprise {

/// How to ask the app. Each gives nothing if that fails.
struct EvidenceSource {
    std::function<std::optional<wire::Picture>()> screenshot;
    std::function<std::optional<wire::Outline>(const wire::Snapshot&)> snapshot;
};

/// Saves a picture and an outline of the app, and names their files in the failure. If they cannot be kept,
/// it gives a clause that says why.
std::optional<std::string> saveEvidence(RunResult& failure, const std::string& stem,
                                        const EvidenceSource& app);

} // namespace reprise
