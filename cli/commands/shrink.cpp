#include "engine/repair/shrink.h"
#include "cli/base/exit_code.h"
#include "cli/base/interrupts.h"
#include "cli/base/project.h"
#include "cli/commands/commands.h"
#include "cli/runner/selection.h"
#include "engine/run/test_store.h"
#include "formats/base/text.h"
#include "formats/files/test_file.h"
#include "formats/reports/report.h"
#include "formats/steps/base/sentence.h"

#include <iostream>

namespace reprise::commands {

int shrink(const Words& arguments) {
    std::vector<Option> known = appOptions();
    known.insert(known.begin(),
                 {"out", "FILE", "Where the short test goes (NAME.min.json, beside the test)"});
    const Options options(arguments, "shrink TEST [OPTIONS] [-- APP [ARG…]]",
                          "Cut a test that crashes the app, or fails a check, down to the fewest steps that "
                          "fail in the same way.",
                          known);
    if (options.words.size() != 1 || fs::is_directory(options.words[0]))
        throw UsageError("name one test file: reprise shrink uitest/NAME.json");
    const ProjectConfig project = projectDefaults();
    PlannedTest test = selectTests(options, project).front();
    const fs::path out = options.text("out", fs::path(test.file).replace_extension(".min.json"));
    if (fs::exists(out))
        throw badInput(out.string() + " exists. Remove it, or name another file with --out.");

    const Interrupts interrupts;
    EventLog log;
    RunOptions runOptions = test.plan.options;
    runOptions.cancelled = interrupts.asCancellation();
    TestApp app(test, log, runOptions.cancelled);
    const std::size_t whole = test.loaded.test.entries.size();
    const auto reset = [&] {
        if (const StepResult result = app.reset(runOptions.cancelled);
            !result.passed && !runOptions.cancelled())
            throw Refusal(result.reason.value_or(Reason::Internal), result.message + ".");
    };
    const Shrunk shrunk =
        reprise::shrink(test.loaded.test.entries, app.replayer, reset, runOptions, [](std::size_t steps) {
            std::cerr << "It still fails with " << counted(steps, "step") << ".\n";
        });
    if (shrunk.failure.reason == Reason::Cancelled)
        return interrupts.exitCode();
    if (shrunk.failure.passed)
        throw badInput(test.file.string() + " passes, so there is no failure to shrink it to.");

    Test& shorter = test.loaded.test;
    shorter.entries = shrunk.entries;
    shorter.header.name = test.name + ".min";
    shorter.header.description =
        "The fewest steps of " + test.name + " after which " + shrunk.failure.message + ".";
    shorter.header.app = rebased(shorter.header.app, fs::absolute(test.file).parent_path(),
                                 fs::weakly_canonical(fs::absolute(out)).parent_path(), fs::current_path());
    writeAtomically(out, writeTestFile(shorter), Existing::Keep);
    for (std::size_t at = 0; at < shorter.entries.size(); ++at)
        std::cout << at + 1 << ". " << describeStep(shorter.entries[at].step) << "\n";
    std::cout << reasonNameOf(shrunk.failure) << ": " << shrunk.failure.message << "\n"
              << "Shrunk " << counted(whole, "step") << " to " << shorter.entries.size() << " in "
              << counted(shrunk.runs, "run")
              << (interrupts.received() != 0 ? ", and was then interrupted" : "") << ": " << out.string()
              << "\n";
    return interrupts.received() != 0 ? interrupts.exitCode() : exit_code::fine;
}

} // namespace reprise::commands
