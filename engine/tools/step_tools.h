#pragma once

#include "engine/record/app_notes.h"
#include "engine/record/person.h"
#include "engine/run/step_runner.h"
#include "engine/tools/strict_arguments.h"
#include "engine/tools/tool.h"
#include "engine/tools/workspace.h"

namespace reprise {

struct StepReply : StepResult {
    /// The step as it joined the recording, and where.
    std::optional<StepInReply> recorded;
    std::optional<StepNumber> n;
    /// A sentence, if the step has led to a value link.
    std::string linked;

    static void fields(auto& self, auto& field) {
        StepResult::fields(self, field);
        field("recorded", self.recorded);
        field("n", self.n);
        field("linked", self.linked, unlessEmpty);
    }
};

/// The tools that run steps and record them: one for each action, `do_action` and `batch`.
struct StepTools {
    const Workspace& workspace;
    Turns& turns;
    StepRunner& steps;
    Journal& journal;
    StepRecorder& recorder;
    Person& person;
    AppNotes& appNotes;

    static const ToolDefinitions<StepTools>& definitions();

    /// Takes the turn if the step acts, runs it, and records it if it belongs in the recording.
    /// `timeout` is for a step that names none.
    StepReply run(const Caller& caller, const Step& step, std::chrono::milliseconds timeout = defaultTimeout,
                  const StrictArguments& strictness = {}) const;
};

} // namespace reprise
