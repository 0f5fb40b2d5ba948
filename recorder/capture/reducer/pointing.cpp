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

Target withPoint(Target target, Position topLeft, Position position) {
    target.point = Point{position.x - topLeft.x, position.y - topLeft.y};
    return target;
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

Target atPoint(const ElementFacts& element, Target own, Position position) {
    if (const std::optional<Anchor> ancestor =
            own.nth && !own.namesPart() ? element.namedAncestor() : std::nullopt)
        return withPoint(ancestor->target, ancestor->topLeft, position);
    return withPoint(std::move(own), element.topLeft(), position);
}

Target placeIn(const ElementFacts& element, Position position) {
    Target target = element.target();
    if (isSurface(element))
        return atPoint(element, std::move(target), position);
    if (element.isEditor)
        target.caret = element.caretAt(position);
    return target;
}

void hoverOver(Transition& now, const std::optional<Revealer>& revealer) {
    if (!revealer)
        return;
    const ElementFacts& region = revealer->element;
    const bool needsPoint =
        revealer->position && (isSurface(region) || region.role == Role::Label ||
                               region.role == Role::ToolBar || region.isEditor || region.hasRows());
    record(now, steps::Hover{needsPoint ? atPoint(region, region.target(), *revealer->position)
                                        : region.target()});
}

Outcome apply(Transition& now, const PointerRested& rested) {
    hoverOver(now, rested.on);
    return Outcome::NothingNew;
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
