#pragma once

#include "engine/prove/replays.h"
#include "formats/reports/proof.h"

namespace reprise {

/// Fails the proof, and tells both sides in words. Their pictures and a page with both go beside `evidence`,
/// unless that is empty.
void reportMismatch(Proof& proof, const Mismatch& mismatch, const StepsToProve& steps,
                    const fs::path& evidence);

/// The endings of those files.
inline constexpr std::array proofEvidenceEndings{".shown.png", ".replayed.png", ".proof.html"};

} // namespace reprise
