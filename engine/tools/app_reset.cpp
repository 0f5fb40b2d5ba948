#include "engine/tools/app_reset.h"

#include "engine/tools/test_runner.h"

namespace reprise {

StepResult AppReset::run(const Caller& caller, const fs::path& files) const {
    const auto forgetEarlierRun = [this] {
        parts_.person.appWasReset();
        parts_.linker.forget();
    };
    parts_.person.flush();
    parts_.journal.requireWritable();
    StepResult result = resetApp(parts_.driver, parts_.steps, {.files = files, .onCleared = forgetEarlierRun},
                                 caller.cancelled);
    if (const auto fault = parts_.journal.note(caller.actor, events::AppReset{result}))
        failAsUnlogged(result, *fault, true);
    return result;
}

fs::path AppReset::filesFor(const TestHeader& header, const fs::path& testFolder) const {
    const Workspace& workspace = parts_.workspace;
    const std::string files = header.app.files.value_or("");
    if (files.empty() || !parts_.driver.isFresh())
        return {};
    // Checks can read what is copied, so a caller must not be able to name just any folder.
    fs::path folder = testFolder / files;
    const bool launchedWith =
        workspace.app.files && isInside(folder, workspace.projectFolder / *workspace.app.files);
    if (!launchedWith && !isInside(folder, workspace.testsFolder) &&
        !isInside(folder, workspace.projectFolder))
        throw badInput("the test's 'files' folder " + folder.string() +
                       " is outside the project. Move it into " + workspace.testsFolder.string() + ".");
    return folder;
}

} // namespace reprise
