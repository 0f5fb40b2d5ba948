#include "recorder/capture/reducer/path.h"
#include "recorder/capture/reducer/rules.h"

#include <cmath>

namespace reprise::capture {
namespace {

/// Qt takes a pointer for stopped after this time.
constexpr Milliseconds stoppedAfter{100};

int speedBetween(const PointerDragged& from, const PointerDragged& to) {
    constexpr int precision = 10;
    const double distance = std::hypot(to.offset.x - from.offset.x, to.offset.y - from.offset.y);
    const auto time = static_cast<double>(std::max(to.time - from.time, Milliseconds(1)).count());
    const double speed = std::min<double>(distance * 1000 / time, steps::Swipe::topSpeed);
    return static_cast<int>(std::lround(speed / precision)) * precision;
}

/// Over the last three moves, as Flickable measures it. 0 if that is no flick.
int speedAtRelease(const FingerPath& moves, Milliseconds end) {
    constexpr int slowestFlick = 75;
    constexpr std::size_t samples = 3;
    if (moves.size() < 2 || end - moves.back().time >= stoppedAfter)
        return 0;
    std::size_t first = moves.size() - 2;
    while (first > 0 && moves.size() - 1 - first < samples &&
           moves.back().time - moves[first - 1].time < stoppedAfter)
        --first;
    const int speed = speedBetween(moves[first], moves.back());
    return speed > slowestFlick ? speed : 0;
}

/// These go by the average speed since the press.
bool slides(Grabber grabber) {
    return grabber == Grabber::SwipeDelegate || grabber == Grabber::ClosedDrawer ||
           grabber == Grabber::OpenDrawer;
}

/// Nothing unless the swipe has surely gone through, so that any swipe in its direction does as much.
std::optional<steps::SwipeDirection> directionOf(const steps::Swipe& swipe, Size size) {
    constexpr int surelyFast = 400;
    constexpr int surelyFar = 80;
    // What Qt lets pass before it follows the pointer.
    constexpr int threshold = 25;
    const Offset by = swipe.by.value_or(Offset());
    const bool sideways = std::abs(by.x) > std::abs(by.y);
    const int along = std::abs(sideways ? by.x : by.y);
    const int across = std::abs(sideways ? by.y : by.x);
    const int extent = sideways ? size.width : size.height;
    const bool isFlick = swipe.speed >= surelyFast && along >= surelyFar;
    if (!swipe.via.empty() || swipe.hold || along < 2 * across ||
        (!isFlick && along < extent * 7 / 10 + threshold))
        return std::nullopt;
    using enum steps::SwipeDirection;
    if (sideways)
        return by.x < 0 ? Left : Right;
    return by.y < 0 ? Up : Down;
}

/// The press has turned out to be no click, and no part of an edit.
void dropPress(Transition& now, const LastPress& press) {
    std::optional<Edit>& edit = now.state.draft.edit;
    if (edit && edit->hasChanged())
        return;
    if (edit && edit->control == press.element)
        edit.reset();
    dropDraft(now);
}

} // namespace

steps::Swipe literalSwipe(Target target, const FingerPath& path, Milliseconds start, Milliseconds end,
                          const Settings& settings) {
    // A hand's curve matters on a canvas. Elsewhere only a turn does.
    const double tolerance = target.role == Role::Widget ? 4 : 20;
    FingerPath moves{{{}, start}};
    std::vector<Offset> line{{}};
    for (const PointerDragged& move : path)
        if (move.offset != line.back()) {
            moves.push_back(move);
            line.push_back(move.offset);
        }
    steps::Swipe swipe{.target = std::move(target), .by = line.back(), .speed = speedAtRelease(moves, end)};
    line = simplified(line, tolerance);
    if (line.size() > 2)
        swipe.via.assign(line.begin() + 1, line.end() - 1);
    // It has gone a little way, and come back.
    if (swipe.by == Offset() && swipe.via.empty())
        swipe.via = {std::ranges::max(moves, {}, [](const PointerDragged& move) {
                         return std::abs(move.offset.x) + std::abs(move.offset.y);
                     }).offset};
    const auto first = std::ranges::find_if(moves, [&](const PointerDragged& move) {
        return isFarFrom({}, {move.offset.x, move.offset.y}, settings);
    });
    if (first != moves.end() && first->time - start >= settings.longPressInterval)
        swipe.hold = std::min(first->time - start, Milliseconds(holdField.most));
    return swipe;
}

std::optional<Outcome> releaseSwipe(Transition& now, const PointerReleased& released, bool wasDown) {
    const std::optional<Sweep> sweep = std::exchange(now.state.sweep, std::nullopt);
    const Grabber grabber = released.grabber;
    const std::optional<Swiped> swiped =
        sweep && grabber != Grabber::Other ? released.swiped() : std::nullopt;
    if (!sweep || !swiped || sweep->path.empty())
        return std::nullopt;
    const Pointer& start = sweep->start;
    const std::optional<LastPress> press = wasDown ? now.state.press : std::nullopt;
    // A modal drawer has kept the press from what is behind it, and the step that dismisses it is recorded.
    if (grabber == Grabber::OpenDrawer && !press && draftAs<steps::Press>(now.state))
        return Outcome::Recorded;

    // A row or an open drawer is no longer where it was at the press.
    const bool hasLeftItsPlace = grabber == Grabber::SwipeDelegate || grabber == Grabber::OpenDrawer;
    const Target whole = swiped->element.target();
    steps::Swipe swipe = literalSwipe({}, sweep->path, start.time, released.pointer.time, now.settings);
    swipe.target =
        press && hasLeftItsPlace ? press->pointed : atPoint(swiped->element, whole, start.position);
    swipe.mouse = true;
    if (slides(grabber))
        swipe.speed = speedBetween({{}, start.time}, {swipe.by.value_or(Offset()), released.pointer.time});
    if (grabber == Grabber::ScrollView && swipe.speed == 0)
        return std::nullopt;

    if (press)
        dropPress(now, *press);
    const std::optional<steps::SwipeDirection> direction =
        swiped->takesSwipeAnywhere ? directionOf(swipe, swiped->size) : std::nullopt;
    if (!direction)
        return record(now, std::move(swipe));
    record(now, steps::Swipe{.target = whole, .direction = direction, .mouse = true});
    now.state.draft.literal = {std::move(swipe)};
    return Outcome::Recorded;
}

} // namespace reprise::capture
