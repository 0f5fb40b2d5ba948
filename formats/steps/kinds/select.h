#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct Select {
    static constexpr StepKind kind{
        "select", "Choose an item of a combo, list, tree, tab bar or MDI area, or else target."};

    Target target;
    std::optional<TextOrList> item;

    static void fields(auto& self, auto& field) {
        field("target", self.target);
        field("item", self.item, {.about = "Its exact text, or a path in a tree", .editable = true});
    }

    std::vector<Target> targetsByName() const { return namedTargets(Role::Tab, textsOf(item)); }

    std::string sentence() const {
        return "Select " + (item ? describeText(describePath(textsOf(item))) + " in " : "") +
               describeTarget(target);
    }
    Call call() const { return item ? Call{"select", {callArgument(*item)}} : Call{"select"}; }

    bool operator==(const Select&) const = default;
};

} // namespace reprise::steps
