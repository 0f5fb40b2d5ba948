#include "engine/tools/workspace.h"

#include "engine/base/clock.h"
#include "engine/os/process_id.h"
#include "engine/os/random.h"
#include "formats/base/text.h"
#include "formats/reports/evidence.h"

namespace reprise {

events::Started Workspace::recordingStart(RecordingPurpose purpose) const {
    return {purpose, ownProcessId(), projectFolder.string(), testsFolder.string(), {.app = app}};
}

fs::path Workspace::newEvidenceStem(const std::string& name) const {
    return evidenceFolder /
           (evidence::stemFor(name) + localTime(wallClock(), "-%Y%m%d-%H%M%S-") + randomHex(2));
}

} // namespace reprise
