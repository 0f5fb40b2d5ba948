#include "engine/repair/logged_effects.h"

#include "engine/log/recording.h"
#include "formats/model/effects.h"

namespace reprise {
namespace {

constexpr std::size_t mostRecordingsRead = 500;

} // namespace

LoggedEffects::LoggedEffects(EventLog& log) {
    try {
        for (const Event& start : log.starts(RecordingPurpose::Record, mostRecordingsRead)) {
            Recording recording;
            std::map<std::string, std::vector<Entry>> own;
            for (const Event& event : log.eventsOf(start.recording)) {
                apply(recording, event);
                const auto* exported = std::get_if<events::Exported>(&event.change);
                const auto hasEffects = [](const Entry& entry) { return !entry.effects.empty(); };
                if (exported && std::ranges::any_of(recording.entries, hasEffects))
                    own[exported->file] = recording.entries;
            }
            exported_.merge(own);
        }
    } catch (const Refusal&) {
        // The marks in the files remain.
    }
}

std::vector<Entry> LoggedEffects::addTo(std::vector<Entry> entries, const std::string& file) const {
    const auto found = exported_.find(file);
    if (found == exported_.end())
        return entries;
    const std::vector<Entry>& logged = found->second;
    auto next = logged.begin();
    for (Entry& entry : entries) {
        const auto same = std::find_if(
            next, logged.end(), [&](const Entry& each) { return each.step.action == entry.step.action; });
        if (same == logged.end())
            continue;
        next = same + 1;
        // The file may since have been recorded anew on another machine.
        const std::vector<Fingerprint> kept = fingerprintsAt(entry.fingerprints, effectsKey(entry.step));
        const std::optional<std::string> marks = writtenMarks(marksOf(same->effects));
        const bool isStale = !kept.empty() && kept.size() < mostFingerprintsPerKey &&
                             std::ranges::find(kept, marks, &Fingerprint::effects) == kept.end();
        if (entry.effects.empty() && !isStale)
            entry.effects = same->effects;
    }
    return entries;
}

} // namespace reprise
