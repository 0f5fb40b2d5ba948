#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct Click {
    static constexpr StepKind kind{"click", "Click an element. A column's header sorts by it."};

    Target target;
    std::optional<int> count;
    std::optional<MouseButton> button;
    Strings modifiers;

    static void fields(auto& self, auto& field) {
        FieldSpec namedModifiers = modifiersField;
        namedModifiers.about = "Ctrl, Shift, Alt, Meta";
        field("target", self.target);
        field("count", self.count, {.about = "2 is a double click", .least = 1, .most = 3});
        field("button", self.button);
        field("modifiers", self.modifiers, namedModifiers);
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
        return verb + " " + describeTarget(target);
    }

    Call call() const {
        if (modifiers.empty() && mouseButton() == MouseButton::Left && clicks() < 3)
            return {clicks() == 1 ? "click" : "double_click"};
        if (modifiers.empty() && mouseButton() == MouseButton::Right && clicks() == 1)
            return {"right_click"};
        Call call{"click"};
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
