#pragma once

#include "formats/files/project_commands.h"
#include "formats/files/test_header.h"
#include "formats/model/check.h"
#include "formats/model/frame.h"
#include "formats/model/result.h"

namespace reprise {

constexpr const char* defaultOutFolder = "reprise-out";
constexpr int mostJobs = 256;
constexpr int mostRetries = 100;

/// A project's defaults, from its `reprise.json`.
struct ProjectConfig {
    std::optional<int> version;
    AppConfig app;
    std::optional<std::string> testsDir;
    std::optional<std::string> outDir;
    std::optional<std::string> junit;
    std::optional<int> jobs;
    std::optional<int> retries;
    std::optional<std::chrono::milliseconds> timeout;
    std::optional<std::chrono::milliseconds> stepTimeout;
    std::optional<TraceMode> trace;
    std::optional<bool> failOnFlaky;
    Strings allow;
    std::vector<Handler> handlers;
    ProjectCommands commands;
    /// What `explore` checks after each step.
    std::vector<Check> invariants;
    /// What `explore` leaves alone: names, paths in menus, and targets.
    std::vector<Aim> avoid;
    /// The commands of other builds of the app, by the names under which an agent may compare them.
    OrderedMap<Strings> builds;

    static void fields(auto& self, auto& field) {
        field("version", self.version, {.least = 1, .most = 1});
        field("app", self.app, unlessEmpty);
        field("testsDir", self.testsDir);
        field("outDir", self.outDir);
        field("junit", self.junit);
        field("jobs", self.jobs, {.least = 1, .most = mostJobs});
        field("retries", self.retries, {.most = mostRetries});
        field("timeout", self.timeout, {.least = 1});
        field("stepTimeout", self.stepTimeout, timeoutField);
        field("trace", self.trace);
        field("failOnFlaky", self.failOnFlaky);
        field("allow", self.allow, allowField);
        field("handlers", self.handlers, unlessEmpty);
        field("invariants", self.invariants, unlessEmpty);
        field("avoid", self.avoid, unlessEmpty);
        field("builds", self.builds, unlessEmpty);
        ProjectCommands::fields(self.commands, field);
    }
    void validate() const;

    bool operator==(const ProjectConfig&) const = default;
};

/// Nothing if the file holds a test, and so is not a project's. Throws Refusal with file and line.
std::optional<ProjectConfig> readProjectFile(std::string_view bytes, const std::string& fileName);

} // namespace reprise
