#include "formats/model/screen_lines.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace reprise {

void ScreenDelta::applyTo(ScreenLines& screen) const {
    if (isWhole)
        screen.clear();
    for (const ScreenLine& line : removed)
        if (const auto found = screen.find(line); found != screen.end())
            screen.erase(found);
    screen.insert(added.begin(), added.end());
}

ScreenDelta deltaBetween(const ScreenLines& before, const ScreenLines& after) {
    ScreenDelta delta;
    std::ranges::set_difference(after, before, std::back_inserter(delta.added));
    std::ranges::set_difference(before, after, std::back_inserter(delta.removed));
    return delta;
}

void ChangingScreen::note(const ScreenLine& line, ScreenLines& changes, ScreenLines& opposites) const {
    if (notesChanges_ && !opposites.extract(line))
        changes.insert(line);
}

void ChangingScreen::apply(const ScreenDelta& delta) {
    if (delta.isWhole)
        for (const ScreenLine& line : std::exchange(lines_, {}))
            note(line, removed_, added_);
    for (const ScreenLine& line : delta.removed)
        if (lines_.extract(line))
            note(line, removed_, added_);
    for (const ScreenLine& line : delta.added) {
        lines_.insert(lines_.end(), line);
        note(line, added_, removed_);
    }
}

ScreenDelta ChangingScreen::takeChanges() {
    notesChanges_ = true;
    const ScreenLines added = std::exchange(added_, {});
    const ScreenLines removed = std::exchange(removed_, {});
    return {.added = {added.begin(), added.end()}, .removed = {removed.begin(), removed.end()}};
}

} // namespace reprise
