#pragma once

#include "engine/prove/healing.h"
#include "formats/reports/proof.h"

/// Brings the findings of a proof into the bytes of a test file. Its comments and layout stay, but for those
/// inside a healed step.
namespace reprise {

std::string withHealedStep(const std::string& bytes, const std::vector<Entry>& entries,
                           const Healing& healing);
std::string withAcceptedChecks(const std::string& bytes, const std::vector<ProposedCheck>& accepted);

} // namespace reprise
