#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct Menu {
    static constexpr StepKind kind{
        "menu", "Choose an entry of the menu bar, the open menu, or a button target's menu."};

    Strings path;
    std::optional<Target> target;

    static void fields(auto& self, auto& field) {
        field("path", self.path, menuPathField);
        field("target", self.target);
    }

    std::vector<Target> targetsByName() const { return namedTargets(Role::MenuItem, path); }

    std::string sentence() const {
        return "Choose " + describePath(path) + (target ? " from " + describeTarget(*target) : "");
    }
    Call call() const { return {"menu", {path}}; }

    bool operator==(const Menu&) const = default;
};

} // namespace reprise::steps
