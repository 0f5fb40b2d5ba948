#pragma once

#include "engine/session.h"
#include "formats/shape.h"

namespace reprise {

/// MCP clients give up after 60 s, so a call that waits answers by then and can be repeated.
constexpr std::int64_t longestWaitMs = 45'000;

struct Reply {
    Reply(json::object object) : data(std::move(object)) {} // NOLINT(google-explicit-constructor)

    json::object data;
    /// Stands in for `data`, as a snapshot's outline does.
    std::optional<std::string> text;
    /// Base64.
    std::string png;
};

/// A tool is declared once. Its schema, help and validation all come from `arguments`.
struct Tool {
    std::string name;
    std::string about;
    Shape arguments;
    bool readOnly = false;
    std::function<Reply(Session&, const Caller&, const json::object&)> run;
    /// For a tool that needs no app, and so no host.
    json::object (*runAlone)(Resources&, const Cancelled&, const json::object&) = nullptr;
};

/// The first is read-only, because conformance suites call it.
const std::vector<Tool>& tools();
/// Throws Refusal with the nearest name.
const Tool& toolNamed(const std::string& name);

/// As `tools/list` gives it. To keep the list small only `click` spells out a target, unless `inFull`.
json::object describeTool(const Tool& tool, bool inFull = false);

/// The one way in, for every actor. Throws Refusal.
Reply callTool(Session& session, Caller caller, const std::string& name, const json::object& arguments);

std::vector<Tool> readTools();
std::vector<Tool> stepTools();
Tool sessionTool();
Tool recordingTool();
Tool inspectTool();
std::vector<Tool> testTools();
std::vector<Tool> pluginTools();
std::vector<Tool> resourceTools();

/// The test that `name`, `path` or `test` gives.
events::Loaded testNamedBy(const Session& session, const Caller& caller, const json::object& arguments);
/// The folder that a test wants copied into a fresh app's working folder, if any.
fs::path dataFolderOf(const Session& session, const TestHeader& header, const fs::path& testFolder);
/// "idle", "recording", "replaying" or "stopped".
std::string recordingState(const Session& session, const Recording& recording);

} // namespace reprise
