#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct Answer {
    static constexpr StepKind kind{"answer", "Press a button of the front dialog, message box or wizard."};
    /// As the `button`, it presses the Escape key.
    static constexpr const char* escape = "escape";

    std::string button;

    static void fields(auto& self, auto& field) {
        field("button", self.button, {.about = R"(Its text, or "escape")", .editable = true});
    }

    bool dismisses() const { return button == escape; }
    std::vector<Target> targetsByName() const { return {namedTarget(Role::Button, button)}; }

    std::string sentence() const {
        return dismisses() ? "Dismiss the dialog" : "Answer " + describeText(button);
    }
    Call call() const { return dismisses() ? Call{"dismiss"} : Call{"answer", {button}}; }

    bool operator==(const Answer&) const = default;
};

} // namespace reprise::steps
