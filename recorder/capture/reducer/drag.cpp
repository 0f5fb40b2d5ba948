#include "recorder/capture/reducer/rules.h"

namespace reprise::capture {

steps::Drag dragOf(const LastPress& press, const std::optional<Destination>& destination, Position end) {
    steps::Drag drag{
        .target = press.click.target, .button = press.click.button, .modifiers = press.click.modifiers};
    if (destination) {
        drag.to = placeIn(destination->element, end);
        drag.side = destination->side;
    } else {
        drag.by = Offset{end.x - press.pointer.position.x, end.y - press.pointer.position.y};
    }
    return drag;
}

Outcome apply(Transition& now, const Dropped& dropped) {
    const State& state = now.state;
    const Pointer& pointer = dropped.pointer;
    if (dropped.destination && dropped.fromThisApp && state.press &&
        isDraftingOn(state, state.press->element)) {
        const auto* released = draftAs<steps::Drag>(state);
        steps::Drag drag = released ? *released : dragOf(*state.press, dropped.destination, pointer.position);
        // The keys that are held at the drop decide between copying and moving.
        if (pointer.held.any())
            drag.modifiers = modifierNames(pointer.held);
        return replaceDraft(now, std::move(drag));
    }
    if (!dropped.destination || dropped.fromThisApp || dropped.files.empty())
        return record(now, steps::Gap{"Dropped something that is neither a file nor an element of the app"});
    return record(now, steps::Drop{placeIn(dropped.destination->element, pointer.position), dropped.files});
}

} // namespace reprise::capture
