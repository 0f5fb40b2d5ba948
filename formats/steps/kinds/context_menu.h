#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct ContextMenu {
    static constexpr StepKind kind{"context_menu", "Right-click target and choose an entry."};

    Target target;
    Strings path;

    static void fields(auto& self, auto& field) {
        field("target", self.target);
        field("path", self.path, menuPathField);
    }

    std::vector<Target> targetsByName() const { return namedTargets(Role::MenuItem, path); }

    std::string sentence() const {
        return "Right-click " + describeTarget(target) + " and choose " + describePath(path);
    }
    Call call() const { return {"context_menu", {path}}; }

    bool operator==(const ContextMenu&) const = default;
};

} // namespace reprise::steps
