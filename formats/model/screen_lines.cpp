#include "formats/model/screen_lines.h"

#include <algorithm>
#include <iterator>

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

} // namespace reprise
