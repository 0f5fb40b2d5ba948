#include "engine/record/step_recorder.h"

#include "formats/steps/step_json.h"

namespace reprise {

std::optional<Linker::Joined> StepRecorder::record(Entry entry) {
    // What the probe reported before this step, such as the person's last click, is recorded before it.
    notifications_.drain();
    markIfFragile(entry.step);
    entry.step = validated(entry.step);
    entry.fingerprints = fingerprintsFor(entry.step, entry.fingerprints);
    return linker_.join(std::move(entry));
}

} // namespace reprise
