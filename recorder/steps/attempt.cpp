#include "recorder/steps/attempt.h"

#include "recorder/steps/leniency.h"
#include "recorder/steps/note_target.h"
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

Click clickWith(std::optional<MouseButton> button, const Strings& modifiers, int count) {
    Click click{.count = count, .modifiers = input::modifiersNamed(modifiers)};
    if (button == MouseButton::Right)
        click.button = Qt::RightButton;
    else if (button == MouseButton::Middle)
        click.button = Qt::MiddleButton;
    return click;
}

} // namespace reprise::probe
