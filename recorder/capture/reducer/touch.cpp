#include "recorder/capture/reducer/rules.h"

#include <array>
#include <cmath>
#include <complex>
#include <numbers>

namespace reprise::capture {
namespace {

using Vector = std::complex<double>;

/// A finger wobbles more than a mouse does.
bool hasTravelled(const FingerPath& finger, const Settings& settings) {
    const Offset start = finger.front().offset;
    return std::ranges::any_of(finger, [&](const PointerDragged& move) {
        return std::max(std::abs(move.offset.x - start.x), std::abs(move.offset.y - start.y)) >
               settings.dragDistance;
    });
}

Target touchedPoint(const TouchBegan& began) {
    return atPoint(began.element, began.element.target(), began.position);
}

/// Only a known control with a name earns a tap without its point.
steps::Tap tapOf(const TouchBegan& began) {
    using enum Role;
    constexpr std::array controls{Button, CheckBox, Radio,    Password, Combo,
                                  Header, Tab,      MenuItem, Label,    Link};
    Target target = began.element.target();
    const bool isWhole = target.name && std::ranges::find(controls, began.element.role) != controls.end();
    return {isWhole ? std::move(target) : touchedPoint(began)};
}

bool continuesTap(const Transition& now, const TouchBegan& began) {
    const std::optional<LastTap>& last = now.state.tap;
    const auto* drafted = draftAs<steps::Tap>(now.state);
    return last && drafted && *drafted == last->tap && last->tap.taps() == 1 &&
           began.time - last->time < now.settings.doubleClickInterval &&
           !isFarFrom(last->position, began.position, {.dragDistance = 2 * now.settings.dragDistance});
}

Vector placeAt(const FingerPath& finger, Milliseconds time) {
    const auto later = std::ranges::upper_bound(finger, time, {}, &PointerDragged::time);
    const Offset offset = later == finger.begin() ? later->offset : std::prev(later)->offset;
    return {static_cast<double>(offset.x), static_cast<double>(offset.y)};
}

/// It is measured from where the fingers pass the drag threshold, as Qt measures it and a replay makes it.
Action pinchOf(const TouchEnded& ended, const Settings& settings) {
    const FingerPath& one = ended.fingers.front();
    const FingerPath& other = ended.fingers.back();
    const Milliseconds bothDown = std::max(one.front().time, other.front().time);
    const Milliseconds firstUp = std::min(one.back().time, other.back().time);
    const auto spanAt = [&](Milliseconds time) { return placeAt(other, time) - placeAt(one, time); };
    const auto middleAt = [&](Milliseconds time) {
        return (placeAt(other, time) + placeAt(one, time)) / 2.0;
    };
    const auto hasMovedBy = [&](const FingerPath& finger, Milliseconds time) {
        return std::abs(placeAt(finger, time) - placeAt(finger, bothDown)) > settings.dragDistance;
    };
    std::optional<Milliseconds> start;
    Milliseconds last = bothDown;
    double radians = 0;
    for (const PointerDragged& move : one) {
        if (move.time < bothDown || move.time > firstUp)
            continue;
        if (start)
            radians += std::arg(spanAt(move.time) * std::conj(spanAt(last)));
        else if (hasMovedBy(one, move.time) || hasMovedBy(other, move.time))
            start = move.time;
        last = move.time;
    }
    const steps::Gap unknown{"Touched with two fingers, in a way that is no pinch"};
    if (!start || spanAt(*start) == Vector())
        return unknown;

    const auto rounded = [](double number) { return static_cast<int>(std::lround(number)); };
    const double scale = std::round(100 * std::abs(spanAt(last)) / std::abs(spanAt(*start))) / 100;
    const Vector middle = middleAt(*start);
    const Vector shift = middleAt(last) - middle;
    // The point between the fingers may lie outside the element that the first one has touched.
    const TouchBegan& began = ended.began;
    const Position center{began.position.x + rounded(middle.real()),
                          began.position.y + rounded(middle.imag())};
    const ElementFacts& element = ended.around.value_or(began.element);
    steps::Pinch pinch{atPoint(element, element.target(), center),
                       std::clamp(scale, steps::Pinch::leastScale, steps::Pinch::mostScale)};
    if (const int degrees = std::clamp(rounded(radians * 180 / std::numbers::pi), -720, 720); degrees != 0)
        pinch.degrees = degrees;
    if (const Offset by{rounded(shift.real()), rounded(shift.imag())}; by != Offset())
        pinch.by = by;
    return pinch.scale == 1 && !pinch.degrees && !pinch.by ? Action(unknown) : pinch;
}

/// Whether they have all gone the way of the first.
bool moveTogether(const std::vector<FingerPath>& fingers) {
    const auto wayOf = [](const FingerPath& finger) {
        return placeAt(finger, finger.back().time) - placeAt(finger, finger.front().time);
    };
    const Vector way = wayOf(fingers.front());
    return std::ranges::all_of(
        fingers, [&](const FingerPath& finger) { return std::abs(wayOf(finger) - way) < std::abs(way) / 2; });
}

/// For a touch that is no tap.
Action actionOfTouch(const TouchEnded& ended, const Settings& settings) {
    const auto count = static_cast<int>(ended.fingers.size());
    if (count == 2)
        return pinchOf(ended, settings);
    if (count > 2 && (count > steps::Swipe::mostFingers || !hasTravelled(ended.fingers.front(), settings) ||
                      !moveTogether(ended.fingers)))
        return steps::Gap{"Touched with " + counted(count, "finger") + ", in a way that is no swipe"};
    steps::Swipe swipe = literalSwipe(touchedPoint(ended.began), ended.fingers.front(), ended.began.time,
                                      ended.time, settings);
    if (count > 1)
        swipe.fingers = count;
    return swipe;
}

Outcome endTap(Transition& now, steps::Tap tap, const TouchEnded& ended) {
    // An app may tell a long press from a tap sooner than the platform does.
    constexpr Milliseconds shortestLongPress{400};
    if (const Milliseconds held = ended.time - ended.began.time; held >= shortestLongPress)
        tap.hold = std::min(held, Milliseconds(holdField.most));
    reviseDraft(now, tap);
    now.state.draft.literal = {steps::Tap{touchedPoint(ended.began), tap.count, tap.hold}};
    const bool mayBecomeDouble = !tap.hold && !tap.count;
    if (mayBecomeDouble)
        now.state.tap = LastTap{std::move(tap), ended.began.position, ended.time};
    finishDraftAfter(now, mayBecomeDouble ? now.settings.doubleClickInterval : briefDelay);
    return Outcome::Recorded;
}

} // namespace

Outcome apply(Transition& now, const TouchBegan& began) {
    endPress(now.state);
    if (continuesTap(now, began)) {
        steps::Tap twice = *draftAs<steps::Tap>(now.state);
        twice.count = 2;
        reviseDraft(now, std::move(twice));
    } else {
        beginDraft(now, tapOf(began), began.element.id);
    }
    now.state.tap.reset();
    return Outcome::Recorded;
}

Outcome apply(Transition& now, const TouchEnded& ended) {
    const auto* drafted = draftAs<steps::Tap>(now.state);
    const bool isTap = ended.fingers.size() == 1 && !hasTravelled(ended.fingers.front(), now.settings);
    // Without a draft, other input has come while the finger was down, and the tap is recorded already.
    if (isTap)
        return drafted ? endTap(now, *drafted, ended) : Outcome::NothingNew;

    if (drafted && drafted->count) {
        reviseDraft(now, steps::Tap{drafted->target});
    } else if (drafted || pressedIn(now.state) != ElementId::None) {
        // The second kind is the click that Qt has made of the first finger.
        endPress(now.state);
        dropDraft(now);
    }
    now.state.sweep.reset();
    return record(now, actionOfTouch(ended, now.settings));
}

} // namespace reprise::capture
