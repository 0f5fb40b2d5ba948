#include "cli/base/exit_code.h"
#include "cli/base/interrupts.h"
#include "cli/base/project.h"
#include "cli/commands/commands.h"
#include "cli/runner/selection.h"
#include "engine/host/host.h"
#include "engine/mcp/http/loopback.h"
#include "engine/os/terminal.h"
#include "engine/run/test_store.h"
#include "engine/tools/test_app.h"

#include <iostream>

namespace reprise::commands {
namespace {

/// It comes on standard input, because the app's variables are not for other users to see.
TestHeader readServedTest(const Cancelled& cancelled) {
    std::string input;
    while (input.find('\n') == std::string::npos)
        if (readStandardInput(input, cancelled) != InputRead::Some)
            throw UsageError("write the test on standard input, as one line of JSON without its steps.");
    return parseAs<TestHeader>(parseJson(input));
}

/// A program may live anywhere in the project, and still means the project's domain steps and pictures.
fs::path testsFolderOfProgram(const fs::path& file, const Options& options, const ProjectConfig& project) {
    fs::path nearest = testsFolderOf(file);
    const bool hasOwn =
        fs::is_directory(nearest / domainStepsFolderName) || fs::is_directory(nearest / picturesFolderName);
    return hasOwn && !project.testsDir ? nearest : fs::absolute(testsFolderFor(options, project));
}

} // namespace

int serveTest(const Words& arguments) {
    const Options options(arguments, "serve-test FILE [OPTIONS]",
                          "For client libraries: start an app for the test in the program FILE, as `reprise "
                          "test` would, and serve it until standard input ends. The first line of that input "
                          "is the test as JSON, without steps.",
                          {{"headed", "", "Show the app on the display, or with none on an Xvfb of its own"},
                           {"in-parallel", "", "Other apps run at the same time"},
                           {"out-dir", "DIR", "Where the evidence of a failure goes"},
                           startTimeoutOption("the app")});
    if (options.words.size() != 1 || !options.app.empty())
        throw UsageError("name the file of the test: reprise serve-test FILE");
    const Interrupts interrupts;
    const Cancelled interrupted = interrupts.asCancellation();
    const fs::path file = fs::absolute(options.words.front());
    const ProjectConfig project = projectDefaults();
    const AppSpec app = appOfTest(readServedTest(interrupted), file.parent_path(), project,
                                  {.headed = options.has("headed"),
                                   .hasCompany = options.has("in-parallel"),
                                   .startTimeout = startTimeoutFrom(options)});
    if (app.command.empty())
        throw UsageError("nothing says which app to start. Run `reprise init -- APP`.");

    const Host host({.app = app,
                     .workspace = {.projectFolder = fs::current_path(),
                                   .testsFolder = testsFolderOfProgram(file, options, project),
                                   .evidenceFolder = outFolderFor(options, project),
                                   .project = project},
                     .address = loopbackV4,
                     .wantsPalette = false,
                     .interruption = [&interrupts] { return interrupts.received(); }});
    std::cout << listeningPrefix << host.url() << std::endl;
    for (std::string ignored; readStandardInput(ignored, interrupted) == InputRead::Some;)
        ignored.clear();
    return exit_code::fine;
}

} // namespace reprise::commands
