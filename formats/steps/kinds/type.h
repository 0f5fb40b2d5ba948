#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct Type {
    static constexpr StepKind kind{"type", "Replace the value of a field, spin box, date, cell or slider."};

    Target target;
    /// A step that failed is logged with neither of these, because its text may be a password.
    std::optional<std::string> text;
    std::optional<std::string> secret;
    std::optional<bool> commit;

    static void fields(auto& self, auto& field) {
        field("target", self.target);
        field("text", self.text, {.mayBePassword = true, .editable = true});
        field("secret", self.secret,
              {.about = "For a password field: an alias, read from REPRISE_SECRET_<ALIAS>",
               .use = TextUse::Identifier});
        field("commit", self.commit, {.about = "Then Enter"});
    }

    void validate() const {
        if (text.has_value() == secret.has_value())
            throw badInput("'type' needs either 'text' or 'secret'.");
    }

    bool commits() const { return commit.value_or(false); }

    std::string sentence() const {
        if (target.role == Role::Slider || target.role == Role::Calendar)
            return "Set " + describeTarget(target) + " to " + text.value_or("");
        std::string start = "Type text into ";
        if (secret)
            start = "Type the secret " + describeText(*secret) + " into ";
        else if (text)
            start = text->empty() ? "Clear " : "Type " + describeText(*text) + " into ";
        return start + describeTarget(target) + (commits() ? " and press Enter" : "");
    }

    Call call() const {
        const std::string method = commits() ? "submit" : "type";
        return secret ? Call{method + "_secret", {*secret}} : Call{method, {text.value_or("")}};
    }

    bool operator==(const Type&) const = default;
};

} // namespace reprise::steps
