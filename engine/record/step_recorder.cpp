#include "engine/record/step_recorder.h"

#include "formats/steps/step_json.h"

namespace reprise {

std::optional<Linker::Joined> StepRecorder::record(Entry entry) {
    // What the probe reported before this step, such as the person's last click, is recorded before it.
    notifications_.drain();
    markIfFragile(entry.step);
    try {
        entry.step = validated(entry.step);
    } catch (const Refusal&) {
        if (!entry.step.acts())
            throw;
        entry.step = {
            steps::Gap{std::string("a '") + entry.step.kind().name + "' step that a test cannot hold"}};
    }
    const bool isPersons = entry.author == Actor::Person;
    std::optional<Linker::Joined> joined = linker_.join(std::move(entry));
    if (joined && joined->step.acts() && !isPersons)
        screens_.stepJoined(joined->place.step);
    return joined;
}

} // namespace reprise
