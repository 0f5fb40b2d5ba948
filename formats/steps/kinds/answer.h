#pragma once

#include "formats/model/message_kind.h"
#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct Answer {
    static constexpr StepKind kind{"answer", "Press a button of the front dialog, message box or wizard."};
    /// As the `button`, it presses the Escape key.
    static constexpr const char* escape = "escape";

    std::string button;
    /// Empty for whichever dialog is in front.
    std::string window;
    /// The icon that it must have, if it is a message box.
    std::optional<MessageKind> icon;

    static void fields(auto& self, auto& field) {
        field("button", self.button, {.about = R"(Its text, or "escape")", .editable = true});
        field("window", self.window,
              {.about = "As dialog:TITLE", .optional = true, .check = requireWindowName});
        field("icon", self.icon);
    }

    bool dismisses() const { return button == escape; }
    std::vector<Target> targetsByName() const { return {namedTarget(Role::Button, button)}; }

    std::string sentence() const {
        return dismisses() ? "Dismiss the dialog" : "Answer " + describeText(button);
    }
    Call call() const {
        Call call = dismisses() ? Call{"dismiss"} : Call{"answer", {button}};
        call.window = window.empty() && icon ? nameOf(WindowKind::Dialog) : window;
        if (icon)
            call.options["icon"] = nameOf(*icon);
        return call;
    }

    bool operator==(const Answer&) const = default;
};

} // namespace reprise::steps
