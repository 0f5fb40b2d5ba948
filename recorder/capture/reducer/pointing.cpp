#include "formats/base/keys.h"
#include "recorder/capture/reducer/rules.h"

#include <array>
#include <cstdlib>

namespace reprise::capture {
namespace {

/// Whether it matters at which point of the element something lands, as in a canvas or a form.
bool isSurface(const ElementFacts& element) {
    constexpr std::array roles{Role::Widget,  Role::Window, Role::Dialog, Role::SubWindow,
                               Role::Section, Role::Scroll, Role::Mdi};
    return std::ranges::find(roles, element.role) != roles.end() && !element.isDropZone;
}

} // namespace

Strings modifierNames(HeldKeys held) {
    Strings names;
    using enum Modifier;
    for (const auto& [isDown, modifier] :
         {std::pair(held.ctrl, Ctrl), {held.alt, Alt}, {held.shift, Shift}, {held.meta, Meta}})
        if (isDown)
            names.push_back(modifierName(modifier));
    return names;
}

Target withPoint(Target target, Position topLeft, Position position) {
    target.point = Point{std::max(position.x - topLeft.x, 0), std::max(position.y - topLeft.y, 0)};
    return target;
}

Target placeIn(const ElementFacts& element, Position position) {
    return isSurface(element) ? withPoint(element.target(), element.topLeft(), position) : element.target();
}

bool isFarFrom(Position start, Position end, const Settings& settings) {
    return std::abs(end.x - start.x) + std::abs(end.y - start.y) > settings.dragDistance;
}

bool isPlain(const steps::Click& click) {
    return click.mouseButton() == MouseButton::Left && click.clicks() == 1 && click.modifiers.empty();
}

steps::Expand expansion(Target target, bool expands) {
    return {std::move(target), expands ? std::nullopt : std::optional(false)};
}

} // namespace reprise::capture
