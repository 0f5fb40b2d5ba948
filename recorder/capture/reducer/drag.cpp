#include "recorder/capture/reducer/path.h"
#include "recorder/capture/reducer/rules.h"

namespace reprise::capture {

namespace {

/// Qt Quick measures a drag from the first move that passes the threshold, so that very move is kept.
void addPath(steps::Drag& drag, const LastPress& press, const Settings& settings) {
    const auto first = std::ranges::find_if(press.path, [&](const PointerDragged& move) {
        return std::max(std::abs(move.offset.x), std::abs(move.offset.y)) > settings.dragDistance;
    });
    std::vector<Offset> path;
    std::transform(first == press.path.end() ? press.path.begin() : first, press.path.end(),
                   std::back_inserter(path), [](const PointerDragged& move) { return move.offset; });
    drag.via = simplified(path);
    if (drag.via.size() > 1)
        drag.via.pop_back();
    if (first == press.path.end())
        return;
    if (const Milliseconds rest = first->time - press.pointer.time; rest >= settings.longPressInterval)
        drag.hold = std::min(rest, Milliseconds(holdField.most));
}

} // namespace

bool hasMoved(const LastPress& press, Position end, const Settings& settings) {
    // On a canvas a few pixels are a stroke, and at a splitter they are a new size.
    const bool isPrecise =
        press.role == Role::Widget || press.role == Role::Splitter || press.role == Role::Shape;
    const Settings threshold = isPrecise ? Settings{.dragDistance = 3} : settings;
    return isFarFrom(press.pointer.position, end, threshold) ||
           std::ranges::any_of(press.path, [&](const PointerDragged& move) {
               return isFarFrom({}, {move.offset.x, move.offset.y}, threshold);
           });
}

steps::Drag dragOf(const LastPress& press, const std::optional<Destination>& destination, Position end,
                   const Settings& settings) {
    steps::Drag drag{
        .target = press.click.target, .button = press.click.button, .modifiers = press.click.modifiers};
    if (destination) {
        drag.to = placeIn(destination->element, end);
        drag.side = destination->side;
        return drag;
    }
    // The path is also right if the window has moved with the pointer.
    drag.by = press.path.empty() ? Offset{end.x - press.pointer.position.x, end.y - press.pointer.position.y}
                                 : press.path.back().offset;
    // For these only the distance counts.
    if (press.role == Role::Splitter || press.role == Role::Tab || press.role == Role::Header)
        return drag;
    drag.target = press.pointed;
    addPath(drag, press, settings);
    return drag;
}

Outcome apply(Transition& now, const PointerDragged& dragged) {
    if (now.state.sweep)
        now.state.sweep->path.push_back(dragged);
    std::optional<LastPress>& press = now.state.press;
    if (press && press->phase == LastPress::Phase::Down &&
        (press->path.empty() || press->path.back().offset != dragged.offset))
        press->path.push_back(dragged);
    return Outcome::NothingNew;
}

Outcome apply(Transition& now, const Dropped& dropped) {
    const State& state = now.state;
    const Pointer& pointer = dropped.pointer;
    if (dropped.destination && dropped.fromThisApp && state.press &&
        isDraftingOn(state, state.press->element)) {
        const auto* released = draftAs<steps::Drag>(state);
        const bool isToDestination = released && released->to;
        steps::Drag drag = isToDestination
                               ? *released
                               : dragOf(*state.press, dropped.destination, pointer.position, now.settings);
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
