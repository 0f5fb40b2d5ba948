#pragma once

#include "formats/base/enum_names.h"
#include "formats/model/app_error.h"
#include "formats/model/fields.h"
#include "formats/model/ordered_map.h"
#include "formats/model/source_texts.h"
#include "formats/model/world.h"
#include "formats/steps/handler.h"

#include <chrono>

namespace reprise {

BOOST_DEFINE_ENUM_CLASS(ScreenKind, Offscreen, Xvfb)

/// How to start an app: the `app` of a test or of a project.
struct AppConfig {
    Strings command;
    OrderedMap<std::string> env;
    std::optional<std::string> files;
    Strings plugins;
    std::optional<ScreenKind> screen;
    std::optional<std::string> home;
    std::optional<bool> children;

    static void fields(auto& self, auto& field) {
        field("command", self.command,
              {.about = "The program and its arguments", .optional = true, .fewestItems = 1});
        field("env", self.env, {.about = "Environment variables", .optional = true});
        field("files", self.files,
              {.about = "A folder, relative to this file, copied into the fresh working folder"});
        field("home", self.home, {.about = "A folder, relative to this file, copied into the fresh home"});
        field("plugins", self.plugins,
              {.about = "Plugin libraries, found as the program is", .optional = true});
        field("screen", self.screen, {.about = "xvfb gives the app an X server of its own"});
        field("children", self.children, {.about = "Also drive the Qt processes that the app starts"});
    }

    bool empty() const { return *this == AppConfig(); }
    bool operator==(const AppConfig&) const = default;
};

/// The first version of the test file whose verdicts are strict.
constexpr std::int64_t firstStrictVersion = 2;

/// What a test says about itself.
struct TestHeader {
    /// The JSON Schema that an editor checks the file with.
    std::optional<std::string> schema;
    std::optional<std::string> name;
    std::optional<std::string> description;
    Strings tags;
    std::optional<std::chrono::milliseconds> timeout;
    Strings requiredPlugins;
    AppConfig app;
    World world;
    Strings allow;
    /// Of the file that it was read from. A recording that is being made has none, and neither has a file of
    /// version 1 in a log that an earlier Reprise wrote.
    std::optional<std::int64_t> version;
    /// Each has a `name`. A run uses the first.
    std::vector<Parameters> cases;
    std::vector<Handler> handlers;
    /// These two hold the reason.
    std::optional<std::string> skip;
    std::optional<std::string> knownFailure;
    SourceTexts sourceTexts;
    Strings exclusive;

    static void fields(auto& self, auto& field) {
        field("$schema", self.schema);
        field("version", self.version);
        fieldsAfterVersion(self, field);
    }
    static void fieldsAfterVersion(auto& self, auto& field) {
        field("name", self.name);
        field("description", self.description);
        field("tags", self.tags, {.about = "For `reprise test --tag`", .optional = true});
        field("timeout", self.timeout, {.about = "Milliseconds that the whole test may take", .least = 1});
        field("requires", self.requiredPlugins,
              {.about = "The plugins that the steps need", .optional = true});
        field("app", self.app, {.about = "How `reprise test` starts the app", .optional = true});
        field("world", self.world, {.about = "The screen, locale and time zone of a run", .optional = true});
        field("allow", self.allow, allowField);
        field("sourceTexts", self.sourceTexts,
              {.about = "Written by Reprise, for a replay in another language", .optional = true});
        field("exclusive", self.exclusive,
              {.about = "Tests that have one of these names in common never run at once", .optional = true});
        field("skip", self.skip, {.about = "Why the test is not run"});
        field("knownFailure", self.knownFailure, {.about = "Why the test is expected to fail"});
        field("cases", self.cases,
              {.about = "The test runs once for each. A case has a 'name', and the values of ${case.KEY}",
               .optional = true,
               .fewestItems = 1});
        field("handlers", self.handlers,
              {.about = "For dialogs that only sometimes appear", .optional = true});
    }

    /// What `${case.KEY}` stands for.
    Variables caseVariables() const {
        Variables variables;
        for (const auto& [key, value] : cases.empty() ? Parameters() : cases.front())
            variables[casePrefix + key] = spelt(value);
        return variables;
    }

    bool isStrict() const { return version >= firstStrictVersion; }

    /// How long the test may take, where 0 is no limit: what the caller has asked for, or else its own
    /// timeout, or else the usual one.
    std::chrono::milliseconds timeLimit(std::chrono::milliseconds asked,
                                        std::chrono::milliseconds usual = {}) const {
        return asked.count() > 0 ? asked : timeout.value_or(usual);
    }

    bool operator==(const TestHeader&) const = default;
};

} // namespace reprise
