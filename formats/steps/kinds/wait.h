#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

/// `Filled` is a view that has rows. `Idle` is about the whole app: Qt's global thread pool has no work.
BOOST_DEFINE_ENUM_CLASS(WaitGoal, Gone, Shown, Enabled, Filled, Idle)

/// Waits for the end of something that the app does by itself, as the person did.
struct Wait {
    static constexpr StepKind kind{
        "wait", "Wait while target shows a text, until it has a state, or until a check holds.", false};

    Target target;
    /// Any number in these stands for every number.
    Strings passing;
    /// The text that ended the wait in the demonstration. It ends it even if it is like one of `passing`.
    std::string then;
    std::optional<WaitGoal> until;

    static void fields(auto& self, auto& field) {
        field("target", self.target);
        field("while", self.passing, {.about = "Texts, in which a number matches any", .optional = true});
        field("then", self.then, {.about = "A text that ends the wait for certain", .optional = true});
        field("until", self.until);
    }

    void validate() const {
        if (passing.empty() == !until)
            throw badInput("'wait' needs either 'while', a list of texts, or 'until'.");
    }

    std::string sentence() const {
        const std::string start = "Wait until " + describeTarget(target);
        if (until)
            return start + " is " + nameOf(*until);
        const std::string text = passing.empty() ? "" : passing.front();
        return start + " no longer " + (text.empty() ? "is empty" : "shows " + describeText(text)) +
               (then.empty() ? "" : ", as with " + describeText(then));
    }

    Call call() const {
        if (until)
            return {"wait_until", {nameOf(*until)}};
        return then.empty() ? Call{"wait_while", {passing}} : Call{"wait_while", {passing, then}};
    }

    bool operator==(const Wait&) const = default;
};

} // namespace reprise::steps
