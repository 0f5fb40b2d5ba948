#include "engine/run/evidence_files.h"

#include "engine/base/base64.h"
#include "engine/os/files.h"
#include "formats/reports/evidence.h"

namespace reprise {

std::optional<std::string> saveEvidence(RunResult& failure, const std::string& stem,
                                        const EvidenceSource& app) {
    try {
        if (const auto picture = app.screenshot()) {
            savePng(stem + evidence::pictureEnding, fromBase64(picture->png));
            failure.picture = stem + evidence::pictureEnding;
        }
        if (const auto outline = app.snapshot({.maxBytes = evidence::mostOutlineBytes})) {
            writeAtomically(stem + evidence::outlineEnding, outline->text, Existing::Replace);
            failure.outline = stem + evidence::outlineEnding;
        }
    } catch (const Refusal& refusal) {
        return std::string("no evidence was kept: ") + refusal.what();
    }
    return std::nullopt;
}

} // namespace reprise
