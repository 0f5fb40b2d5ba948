#pragma once

#include "formats/steps/kinds/answer.h"
#include "formats/steps/kinds/choose_file.h"
#include "formats/steps/kinds/click.h"
#include "formats/steps/kinds/close.h"
#include "formats/steps/kinds/context_menu.h"
#include "formats/steps/kinds/do.h"
#include "formats/steps/kinds/drag.h"
#include "formats/steps/kinds/drop.h"
#include "formats/steps/kinds/expand.h"
#include "formats/steps/kinds/expect.h"
#include "formats/steps/kinds/gap.h"
#include "formats/steps/kinds/hover.h"
#include "formats/steps/kinds/keys.h"
#include "formats/steps/kinds/login.h"
#include "formats/steps/kinds/menu.h"
#include "formats/steps/kinds/pinch.h"
#include "formats/steps/kinds/press.h"
#include "formats/steps/kinds/remember.h"
#include "formats/steps/kinds/resize.h"
#include "formats/steps/kinds/restart.h"
#include "formats/steps/kinds/screenshot.h"
#include "formats/steps/kinds/scroll.h"
#include "formats/steps/kinds/select.h"
#include "formats/steps/kinds/set_checked.h"
#include "formats/steps/kinds/set_clipboard.h"
#include "formats/steps/kinds/swipe.h"
#include "formats/steps/kinds/tap.h"
#include "formats/steps/kinds/type.h"
#include "formats/steps/kinds/wait.h"
#include "formats/steps/kinds/wheel.h"

namespace reprise {

/// Every kind of step.
using Action = std::variant<steps::Expect, steps::Click, steps::Hover, steps::Type, steps::Keys, steps::Press,
                            steps::SetChecked, steps::Select, steps::Expand, steps::Menu, steps::ContextMenu,
                            steps::Answer, steps::ChooseFile, steps::Scroll, steps::Drag, steps::Drop,
                            steps::Wheel, steps::Tap, steps::Swipe, steps::Pinch, steps::Resize, steps::Close,
                            steps::SetClipboard, steps::Wait, steps::Remember, steps::Restart,
                            steps::Screenshot, steps::Do, steps::Login, steps::Gap>;

/// An action, and what must hold after it.
struct Step {
    Action action;
    std::vector<Check> checks;
    std::optional<std::chrono::milliseconds> timeout;
    std::optional<std::string> say;
    std::optional<bool> fragile;
    StrictRules waive;
    /// It is skipped if its target does not come.
    bool optional = false;

    /// It is in step_json.h.
    static constexpr bool hasOwnCodec = true;
    static void fields(auto& self, auto& field) {
        field(flattened, self.action);
        commonFields(self, field);
    }
    /// The fields that every kind has.
    static void commonFields(auto& self, auto& field) {
        toolFields(self, field);
        field("fragile", self.fragile, {.about = "The step leans on a position"});
        field("waive", self.waive, waiveField);
        field("optional", self.optional,
              {.about = "Skip the step if its target does not come", .optional = true});
        field("checks", self.checks, {.about = "What must hold after the step", .optional = true});
    }
    /// Those of them that a step's own tool takes.
    static void toolFields(auto& self, auto& field) {
        field("timeout", self.timeout, timeoutField);
        field("say", self.say, proseText);
    }

    template <class Kind>
    bool is() const {
        return std::holds_alternative<Kind>(action);
    }
    /// Null if it is of another kind.
    template <class Kind>
    const Kind* as() const {
        return std::get_if<Kind>(&action);
    }
    template <class Kind>
    Kind* as() {
        return std::get_if<Kind>(&action);
    }

    const StepKind& kind() const;
    bool acts() const { return !is<steps::Expect>(); }
    /// A plugin or a file of other steps carries it out.
    bool isDomainStep() const { return is<steps::Do>() || is<steps::Login>(); }
    /// It is a `remember` step that a value link added.
    bool isLink() const { return is<steps::Remember>() && as<steps::Remember>()->isLink(); }
    /// The check of a step that is nothing else, or null. A recording adds such a check to its last step.
    const Check* soleCheck() const;

    /// The action's `target`, and the target that it goes `to`. Null if there is none.
    const Target* target() const;
    Target* target();
    const Target* destination() const;
    Target* destination();

    bool operator==(const Step& other) const;
};

inline Step expectStep(Check check) {
    return {steps::Expect(), {std::move(check)}};
}

/// The step's `say`, or else what it does in plain words.
std::string describeStep(const Step& step);
/// The action as a call of a client library. Nothing for a step that only checks.
std::optional<Call> callOf(const Step& step);

/// For logging or reporting a step that failed. It may never have reached its field, so its text may be a
/// password.
Step withoutUnseenText(Step step);

/// The files that its action names.
Strings filePathsOf(const Step& step);
/// Sets `fragile` if a small change to the app's layout can break its action, or a check after that.
void markIfFragile(Step& step);
/// The keys under which the fingerprints of its targets are kept.
Strings fingerprintKeys(const Step& step);

/// What keeps a step from being stored.
struct NotDurable {
    /// A JSON Pointer into the step.
    std::string pointer;
    std::string message;
};
/// A `ref` means nothing outside the session that gave it out, and a check that updates its picture cannot
/// fail.
std::optional<NotDurable> whyNotDurable(const Step& step);

} // namespace reprise
