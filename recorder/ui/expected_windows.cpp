#include "recorder/ui/expected_windows.h"

namespace reprise::probe {
namespace {

void eraseWindow(Elements& windows, const void* owner) {
    std::erase_if(windows,
                  [&](const ElementPtr& each) { return !each->alive() || each->identity().owner == owner; });
}

bool holdsWindow(const Elements& windows, const Element& window) {
    return std::ranges::any_of(windows, [&](const ElementPtr& each) {
        return each->alive() && each->identity() == window.identity();
    });
}

} // namespace

void ExpectedWindows::add(const Element& window) {
    eraseWindow(windows_, window.identity().owner);
    windows_.push_back(window.window());
}

void ExpectedWindows::forget(const void* window) {
    eraseWindow(windows_, window);
    eraseWindow(answered_, window);
}

bool ExpectedWindows::contains(const Element& window) const {
    return holdsWindow(windows_, window);
}

void ExpectedWindows::noteAnswered(const Element& dialog) {
    eraseWindow(answered_, dialog.identity().owner);
    answered_.push_back(dialog.window());
}

bool ExpectedWindows::wasAnswered(const Element& dialog) const {
    return holdsWindow(answered_, dialog);
}

} // namespace reprise::probe
