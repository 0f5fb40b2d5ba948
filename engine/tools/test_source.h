#pragma once

#include "engine/tools/workspace.h"
#include "formats/codec/json.h"

namespace reprise {

/// How a caller names a test: by exactly one of these.
struct TestSource {
    std::optional<std::string> name;
    std::optional<std::string> path;
    /// As a test file has it. It is read when it is loaded, so that a fault is told with its step.
    std::optional<json::value> test;

    static void fields(auto& self, auto& field) {
        field("name", self.name, {.about = "In the tests folder"});
        field("path", self.path);
        field("test", self.test);
    }
};

/// Throws Refusal.
events::Loaded loadTest(const TestSource& source, const Workspace& workspace, Actor author);

} // namespace reprise
