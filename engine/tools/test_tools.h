#pragma once

#include "engine/record/app_notes.h"
#include "engine/run/test_export.h"
#include "engine/tools/app_reset.h"
#include "engine/tools/run_test_arguments.h"
#include "engine/tools/run_test_reply.h"
#include "engine/tools/test_runner.h"
#include "engine/tools/tool.h"

namespace reprise {

struct ExportArguments {
    std::string name;
    std::string description;

    static void fields(auto& self, auto& field) {
        field("name", self.name, {.about = "Such as orders/refund"});
        field("description", self.description, unlessEmpty);
    }
};

struct ExportReply {
    std::string path;
    std::size_t steps = 0;
    /// The environment variables that a run needs and that have no value yet.
    Strings secretsToSet;
    std::string warning;

    static void fields(auto& self, auto& field) {
        field("path", self.path);
        field("steps", self.steps);
        field("secretsToSet", self.secretsToSet, unlessEmpty);
        field("warning", self.warning, unlessEmpty);
    }
};

/// The tools that export the recording as a test, and run a test.
struct TestTools {
    const Workspace& workspace;
    EventLog& log;
    Turns& turns;
    Secrets& secrets;
    Journal& journal;
    Person& person;
    const AppReset& appReset;
    TestRunner& runner;
    AppNotes& appNotes;

    static const ToolDefinitions<TestTools>& definitions();

    ExportReply exportTest(const Caller& caller, const ExportArguments& arguments, ExportFormat format) const;
    RunTestReply runCases(const Caller& caller, const RunTestArguments& arguments) const;
    /// Only the verdict on all the cases together.
    RunResult runTest(const Caller& caller, const RunTestArguments& arguments) const {
        return runCases(caller, arguments).whole.result;
    }
    /// The caller has the turn, and the test has at most one case.
    RunResult runCase(const Caller& caller, const events::Loaded& loaded,
                      const RunTestArguments& arguments) const;
};

} // namespace reprise
