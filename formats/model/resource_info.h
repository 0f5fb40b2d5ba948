#pragma once

#include "formats/model/fields.h"

/// Shared resources as replies, the resources page and the palette show them.
namespace reprise {

/// A lease, or a place in line. Times are in ISO 8601.
struct ClaimInfo {
    std::string owner;
    std::string since;
    /// Empty while it waits.
    std::string expiresAt;

    static void fields(auto& self, auto& field) {
        field("owner", self.owner);
        field("since", self.since);
        field("expiresAt", self.expiresAt, unlessEmpty);
    }
    bool operator==(const ClaimInfo&) const = default;
};

struct ResourceInfo {
    std::string name;
    std::string kind;
    std::string about;
    std::size_t capacity = 1;
    std::vector<ClaimInfo> holders;
    std::vector<ClaimInfo> line;

    static void fields(auto& self, auto& field) {
        field("name", self.name);
        field("kind", self.kind);
        field("about", self.about);
        field("capacity", self.capacity);
        field("holders", self.holders);
        field("line", self.line);
    }
    bool operator==(const ResourceInfo&) const = default;
};

struct ResourceList {
    std::vector<ResourceInfo> resources;

    static void fields(auto& self, auto& field) { field("resources", self.resources); }
};

} // namespace reprise
