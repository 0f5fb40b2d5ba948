#pragma once

#include "engine/record/person.h"
#include "engine/run/step_runner.h"
#include "engine/tools/workspace.h"

namespace reprise {

/// Brings the app back to its start. The caller must have the turn.
class AppReset {
public:
    struct Parts {
        const Workspace& workspace;
        Driver& driver;
        StepRunner& steps;
        Journal& journal;
        Linker& linker;
        Person& person;
    };

    explicit AppReset(const Parts& parts) : parts_(parts) {}

    /// Closes popups and dialogs, or restarts a fresh app. `files` fills a fresh app's working folder.
    StepResult run(const Caller& caller, const fs::path& files = {}) const;
    /// Starts a run in the app as it is, with no value remembered and no error to answer for.
    void startRunHere() const {
        parts_.steps.values().startRun(false);
        parts_.driver.dropErrors(false);
    }
    bool restarts() const { return parts_.driver.isFresh(); }
    /// The folder that a test wants copied into a fresh app's working folder, if any. Throws Refusal if that
    /// is outside the project.
    fs::path filesFor(const TestHeader& header, const fs::path& testFolder) const;

private:
    Parts parts_;
};

} // namespace reprise
