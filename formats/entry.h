#pragma once

#include "formats/json.h"

namespace reprise {

struct Group {
    /// Tells apart neighbouring groups that say the same.
    std::int64_t id = 0;
    std::string say;
    bool operator==(const Group&) const = default;
};

/// One step in a recording or a test. Steps are a flat list; neighbours that share a group form it.
struct Entry {
    json::object step;
    std::string author;
    /// Outermost first.
    std::vector<Group> groups;
    /// The step left a dialog open, so a test that ends here expects one.
    bool leavesDialog = false;
    /// The plugins that carry the step out.
    std::vector<std::string> plugins;
    /// Other traits of its targets, by which a repair tells their successors. See fingerprint.h.
    json::object fingerprints;
    bool operator==(const Entry&) const = default;
};

/// What a test says about itself: `name`, `description`, `app` and the like.
using TestHeader = json::object;

struct Test {
    TestHeader header;
    std::vector<Entry> entries;
};

} // namespace reprise
