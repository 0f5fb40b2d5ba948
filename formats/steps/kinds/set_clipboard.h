#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct SetClipboard {
    static constexpr StepKind kind{"set_clipboard", "Put text on the clipboard."};

    std::string text;

    static void fields(auto& self, auto& field) {
        field("text", self.text, {.mayBePassword = true, .editable = true});
    }

    std::string sentence() const { return "Put " + describeText(text) + " on the clipboard"; }
    Call call() const { return {"set_clipboard", {text}}; }

    bool operator==(const SetClipboard&) const = default;
};

} // namespace reprise::steps
