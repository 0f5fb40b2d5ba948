#pragma once

#include "engine/tools/tool.h"

namespace reprise {

struct ToolAnnotations {
    std::optional<bool> readOnly;
    std::optional<bool> destructive;

    static void fields(auto& self, auto& field) {
        field("readOnlyHint", self.readOnly);
        field("destructiveHint", self.destructive);
    }
};

/// An item of `tools/list`.
struct ToolDescription {
    std::string name;
    std::string description;
    json::value inputSchema;
    std::optional<ToolAnnotations> annotations;

    static void fields(auto& self, auto& field) {
        field("name", self.name);
        field("description", self.description);
        field("inputSchema", self.inputSchema);
        field("annotations", self.annotations);
    }
};

/// As a portable JSON Schema with all of its help, in which a target or a check is just an object.
json::object schemaWithShortTargets(const Schema& schema);

} // namespace reprise
