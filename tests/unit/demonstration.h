#pragma once

#include "formats/base/overloaded.h"
#include "formats/base/text.h"
#include "recorder/capture/reducer/reducer.h"

#include <doctest/doctest.h>

namespace reprise::capture {

using namespace std::chrono_literals;

struct Steps : std::vector<Step> {
    using vector::vector;
};

inline doctest::String toString(const Steps& steps) {
    Strings sentences;
    for (const Step& step : steps)
        sentences.push_back(describeStep(step));
    return ("[" + joined(sentences, "; ") + "]").c_str();
}

template <class... Actions>
Steps stepsOf(Actions... actions) {
    return {Step{std::move(actions)}...};
}

/// An element of an app that is not there. It is at (100, 200), and counts how often its target is read.
struct FakeElement {
    FakeElement(Role role, const std::string& name) : target{.role = role, .name = name} {
        facts.id = ElementId{std::hash<std::string>()(name)};
        facts.role = role;
        facts.description = nameOf(role) + " '" + name + "'";
        facts.nameOrId = name;
        facts.topLeft = Position{100, 200};
        facts.value = [this] { return value; };
        facts.target = [this] {
            ++targetReads;
            return target;
        };
    }
    FakeElement(const FakeElement&) = delete;
    FakeElement& operator=(const FakeElement&) = delete;

    void edits(const FakeElement& cell) {
        facts.cell = cell.facts.id;
        target = cell.target;
    }
    Target at(int x, int y) const {
        Target pointed = target;
        pointed.point = Point{x, y};
        return pointed;
    }

    Target target;
    ElementFacts facts;
    PointerTraits traits{.mayHaveHandlers = true};
    std::optional<Value> value = "";
    int targetReads = 0;
};

constexpr Position start{110, 205};
constexpr Position farAway{170, 235};

/// Plays the part of the probe, with a clock that only `wait` moves.
struct Demonstration {
    State state;
    Steps added;
    /// The literal form of the last of them.
    Steps lastLiteral;
    std::optional<Step> draft;
    Milliseconds clock{0};
    std::optional<Milliseconds> timerDue;
    int valueReads = 0;

    void add(const AddStep& step) {
        added.push_back(step.step);
        lastLiteral.clear();
        for (const Action& action : step.literal)
            lastLiteral.push_back({action});
    }

    Outcome report(const Gesture& gesture) {
        const Reduction reduction = reduce(state, gesture, {});
        state = reduction.state;
        for (const Effect& effect : reduction.effects)
            std::visit(Overloaded{[&](const ShowDraft& shown) { draft = shown.step; },
                                  [&](const AddStep& step) { add(step); },
                                  [&](const StartTimer& timer) { timerDue = clock + timer.delay; },
                                  [&](const StopTimer&) { timerDue.reset(); }, [](const DraftFinished&) {},
                                  [&](const ReadNewValues&) { ++valueReads; }},
                       effect);
        return reduction.outcome;
    }

    void wait(Milliseconds time, bool editorIsOpen = false) {
        clock += time;
        if (timerDue && *timerDue <= clock) {
            timerDue.reset();
            report(TimerExpired{editorIsOpen});
        }
    }

    /// Stops recording.
    Steps steps() {
        report(Flush{});
        return added;
    }

    Outcome press(const FakeElement& element, PointerPressed pressed = {}) {
        pressed.element = element.facts;
        pressed.traits = element.traits;
        pressed.pointer.position = start;
        pressed.pointer.time = clock;
        return report(pressed);
    }

    Outcome release(Position position = start, PointerReleased released = {.pressed = PressedElement()}) {
        released.pointer.position = position;
        released.pointer.time = clock;
        return report(released);
    }

    void click(const FakeElement& element, const PointerPressed& pressed = {}) {
        press(element, pressed);
        release(start, {.pointer = pressed.pointer, .pressed = PressedElement()});
    }

    void rightClick(const FakeElement& element) { click(element, {.pointer = {Button::Right}}); }

    Outcome key(KeyKind kind, const std::string& chord, const std::optional<Focus>& focus = {},
                const std::optional<CurrentCell>& cell = {}) {
        return report(KeyPressed{{.kind = kind, .chord = chord}, focus, cell, std::string("main")});
    }

    /// The app has handled the input, which has left this value in the field.
    void leaves(FakeElement& field, const std::optional<Value>& value) {
        field.value = value;
        report(InputHandled{.editedField = field.facts});
    }

    void type(FakeElement& field, const std::optional<Value>& value) {
        key(KeyKind::Character, "x", Focus{field.facts});
        leaves(field, value);
    }

    Outcome turn(const FakeElement& element, int angle, WheelTraits traits, HeldKeys held = {}) {
        return report(WheelTurned{{.held = held, .position = start}, element.facts, traits, angle});
    }
};

} // namespace reprise::capture
