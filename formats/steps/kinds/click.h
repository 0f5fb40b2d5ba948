#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct Click {
    static constexpr StepKind kind{"click", "Click an element."};

    Target target;
    std::optional<int> count;
    std::optional<MouseButton> button;
    Strings modifiers;
    /// How long the button stays down.
    std::optional<std::chrono::milliseconds> hold;
    /// The button stays down until it has repeated this often, however long that takes.
    std::optional<int> repeats;

    static void fields(auto& self, auto& field) {
        FieldSpec namedModifiers = modifiersField;
        namedModifiers.about = "Held keys, such as Ctrl";
        field("target", self.target);
        field("count", self.count, {.about = "2 is a double click", .least = 1, .most = 3});
        field("button", self.button);
        field("modifiers", self.modifiers, namedModifiers);
        field("hold", self.hold, holdField);
        field("repeats", self.repeats, {.about = "Hold for so many auto-repeats", .least = 1});
    }

    void validate() const {
        if (hold && repeats)
            throw badInput("'click' takes 'hold' or 'repeats', not both.");
    }

    int clicks() const { return count.value_or(1); }
    MouseButton mouseButton() const { return button.value_or(MouseButton::Left); }

    std::string sentence() const {
        Strings words = modifiers;
        if (mouseButton() != MouseButton::Left)
            words.push_back(nameOf(mouseButton()));
        if (clicks() > 1)
            words.emplace_back(clicks() == 2 ? "double" : "triple");
        words.emplace_back("click");
        std::string verb = joined(words, "-");
        verb[0] = static_cast<char>(std::toupper(verb[0]));
        const std::string held = hold      ? " and hold for " + std::to_string(hold->count()) + " ms"
                                 : repeats ? " and hold for " + counted(*repeats, "repeat")
                                           : "";
        return verb + " " + describeTarget(target) + held;
    }

    Call call() const {
        const bool isBare = modifiers.empty() && !hold && !repeats;
        if (isBare && mouseButton() == MouseButton::Left && clicks() < 3)
            return {clicks() == 1 ? "click" : "double_click"};
        if (isBare && mouseButton() == MouseButton::Right && clicks() == 1)
            return {"right_click"};
        Call call = hold      ? Call{"hold", {hold->count()}}
                    : repeats ? Call{"hold_for_repeats", {*repeats}}
                              : Call{"click"};
        if (mouseButton() != MouseButton::Left)
            call.options["button"] = nameOf(mouseButton());
        if (clicks() > 1)
            call.options["count"] = clicks();
        if (!modifiers.empty())
            call.options["modifiers"] = modifiers;
        return call;
    }

    bool operator==(const Click&) const = default;
};

} // namespace reprise::steps
