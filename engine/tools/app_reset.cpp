#include "engine/tools/app_reset.h"

#include "engine/tools/test_runner.h"
#include "formats/base/text.h"

namespace reprise {

StepResult AppReset::run(const Caller& caller, const AppSeed& seed) const {
    const auto forgetEarlierRun = [this] {
        parts_.person.appWasReset();
        parts_.linker.forget();
    };
    parts_.person.flush();
    parts_.journal.requireWritable();
    StepResult result = resetApp(parts_.driver, parts_.steps, {.seed = seed, .onCleared = forgetEarlierRun},
                                 caller.cancelled);
    if (const auto fault = parts_.journal.note(caller.actor, events::AppReset{result}))
        failAsUnlogged(result, *fault, true);
    return result;
}

AppSeed AppReset::seedFor(const TestHeader& header, const fs::path& testFolder) const {
    return parts_.driver.isFresh() ? seedOfTest(header, testFolder, parts_.workspace) : AppSeed();
}

AppSeed seedOfTest(const TestHeader& header, const fs::path& testFolder, const Workspace& workspace) {
    const auto folderIn = [&](const char* name, std::optional<std::string> AppConfig::*field) {
        const std::string wanted = (header.app.*field).value_or("");
        if (wanted.empty())
            return fs::path();
        // Checks can read what is copied, so a caller must not be able to name just any folder.
        fs::path folder = testFolder / wanted;
        const std::optional<std::string>& launched = workspace.app.*field;
        const bool launchedWith = launched && isInside(folder, workspace.projectFolder / *launched);
        if (!launchedWith && !isInside(folder, workspace.testsFolder) &&
            !isInside(folder, workspace.projectFolder))
            throw badInput("the test's " + inQuotes(name) + " folder " + folder.string() +
                           " is outside the project. Move it into " + workspace.testsFolder.string() + ".");
        return folder;
    };
    return {folderIn("files", &AppConfig::files), folderIn("home", &AppConfig::home), header.world.clock};
}

} // namespace reprise
