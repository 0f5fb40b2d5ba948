#include "recorder/steps/attempt.h"

#include "recorder/steps/leniency.h"
#include "recorder/steps/note_target.h"
#include "recorder/ui/carets.h"
#include "recorder/ui/locate.h"

namespace reprise::probe {

ElementPtr Attempt::locateAndNote(const Target& given, std::optional<Target>& amendment) const {
    const Target target = refs.durable(given, Naming::ToAct);
    if (given.ref)
        amendment = target;
    ElementPtr found = findLeniently(job, [&] { return locate(target); });
    noteTarget(job, found, target);
    return found;
}

std::optional<QPoint> pointOf(const Target& target) {
    return target.point ? std::optional(QPoint(target.point->x, target.point->y)) : std::nullopt;
}

WindowPoint clickablePlace(const Element& element, const Target& target) {
    if (target.caret)
        return pointOfCaret(element, *target.caret);
    return target.subControl ? element.subControlPoint(*target.subControl)
                             : element.clickablePoint(pointOf(target));
}

Click clickWith(std::optional<MouseButton> button, const Strings& modifiers, int count) {
    // In the order of MouseButton.
    constexpr std::array buttons{Qt::LeftButton, Qt::RightButton, Qt::MiddleButton, Qt::BackButton,
                                 Qt::ForwardButton};
    return {.button = buttons.at(static_cast<std::size_t>(button.value_or(MouseButton::Left))),
            .count = count,
            .modifiers = input::modifiersNamed(modifiers)};
}

} // namespace reprise::probe
