#pragma once

#include "formats/entry.h"

#include <map>

namespace reprise {

struct TracedStep {
    Entry entry;
    /// Empty if it did not run.
    json::object result;
    /// The app as the step met it: `png`, `width`, `height`, the target's `box`, `outline`, `waited`,
    /// `output`.
    json::object frame;
};

struct TracedRun {
    TestHeader header;
    std::string file;
    std::int64_t time = 0;
    json::object result;
    std::vector<TracedStep> steps;
    json::object lastFrame;
    /// For a failed picture check: "expected", "actual" and "difference", as base64.
    std::map<std::string, std::string> comparison;
};

std::string tracePage(const TracedRun& run);

} // namespace reprise
