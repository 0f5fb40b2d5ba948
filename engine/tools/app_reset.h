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

    /// Closes popups and dialogs, or restarts a fresh app. Only a fresh app gets the seed.
    StepResult run(const Caller& caller, const AppSeed& seed = {}) const;
    /// Starts a run in the app as it is, with no value remembered and no error to answer for.
    void startRunHere() const {
        parts_.steps.values().startRun(false);
        parts_.driver.dropErrors(false);
    }
    bool restarts() const { return parts_.driver.isFresh(); }
    /// As `seedOfTest`, or empty for an app that is not fresh.
    AppSeed seedFor(const TestHeader& header, const fs::path& testFolder) const;

private:
    Parts parts_;
};

/// What a test wants a fresh app to start with. Throws Refusal for a folder outside the project.
AppSeed seedOfTest(const TestHeader& header, const fs::path& testFolder, const Workspace& workspace);

} // namespace reprise
