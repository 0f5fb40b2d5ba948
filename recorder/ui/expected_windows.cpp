#include "recorder/ui/expected_windows.h"

namespace reprise::probe {

void ExpectedWindows::add(const Element& window) {
    forget(window.identity().owner);
    windows_.push_back(window.window());
}

void ExpectedWindows::forget(const void* window) {
    std::erase_if(windows_,
                  [&](const ElementPtr& each) { return !each->alive() || each->identity().owner == window; });
}

bool ExpectedWindows::contains(const Element& window) const {
    return std::ranges::any_of(windows_, [&](const ElementPtr& each) {
        return each->alive() && each->identity() == window.identity();
    });
}

} // namespace reprise::probe
