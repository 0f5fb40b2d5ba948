#pragma once

#include "formats/reports/proof.h"

namespace reprise {

/// Both sides of a proof's difference. The pictures are PNGs in Base64, and may be empty.
std::string proofPage(const Proof& proof, const std::string& shownPng, const std::string& replayedPng);

} // namespace reprise
