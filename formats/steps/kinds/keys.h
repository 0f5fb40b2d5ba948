#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct Keys {
    static constexpr StepKind kind{"keys", R"(Type at the caret. \n is Enter, \b Backspace.)"};

    std::optional<Target> target;
    std::string text;
    std::string window;

    static void fields(auto& self, auto& field) {
        field("target", self.target);
        field("text", self.text, {.mayBePassword = true, .editable = true});
        field("window", self.window, frontWindowField);
    }

    void validate() const {
        if (text.empty())
            throw badInput("'text' is empty. To clear a field, use `type`.");
    }

    std::string sentence() const {
        const std::string keys = text.empty() ? "text" : describeText(replaced(text, "\b", "⌫"));
        return "Type " + keys + " at the caret" + (target ? " in " + describeTarget(*target) : "");
    }
    Call call() const { return {.method = "keys", .arguments = {text}, .window = window}; }

    bool operator==(const Keys&) const = default;
};

} // namespace reprise::steps
