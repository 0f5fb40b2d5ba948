#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct Remember {
    static constexpr StepKind kind{"remember",
                                   "Keep what target shows, or the first group of matches, as ${name}."};

    Target target;
    std::string name;
    std::optional<std::string> matches;
    /// For a step that a value link added, the value that it read in the demonstration.
    std::optional<std::string> recorded;

    static void fields(auto& self, auto& field) {
        field("target", self.target);
        field("name", self.name, {.check = requireValueName, .use = TextUse::Identifier});
        field("matches", self.matches, {.check = requirePattern, .use = TextUse::Pattern, .editable = true});
        field("recorded", self.recorded, {.about = "Unused in a run", .use = TextUse::Identifier});
    }

    bool isLink() const { return recorded.has_value(); }
    std::string sentence() const {
        const std::string what =
            recorded ? "the value like " + describeText(*recorded) + " in " + describeTarget(target)
                     : "what " + describeTarget(target) + " shows";
        return "Remember " + what + " as ${" + name + "}";
    }

    Call call() const {
        Call call{.method = "remember", .resultName = name};
        if (matches)
            call.arguments.emplace_back(PatternArgument{*matches});
        return call;
    }

    bool operator==(const Remember&) const = default;
};

} // namespace reprise::steps
