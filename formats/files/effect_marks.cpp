#include "formats/files/effect_marks.h"

#include "formats/model/effects.h"

namespace reprise {

void addEffectMarks(std::span<Entry> entries) {
    for (Entry& entry : entries)
        if (const EffectMarks marks = marksOf(entry.effects); !marks.empty())
            entry.fingerprints[effectsKey(entry.step)] = {{.effects = writtenMarks(marks)}};
}

} // namespace reprise
