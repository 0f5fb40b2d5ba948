#include "engine/repair/shrink.h"
#include "cli/base/exit_code.h"
#include "cli/base/interrupts.h"
#include "cli/base/project.h"
#include "cli/commands/commands.h"
#include "cli/runner/selection.h"
#include "engine/base/errors.h"
#include "engine/repair/logged_effects.h"
#include "engine/run/test_store.h"
#include "formats/base/text.h"
#include "formats/files/test_file.h"
#include "formats/reports/report.h"
#include "formats/steps/base/sentence.h"

#include <iostream>

namespace reprise::commands {
namespace {

Shrunk shrinkCase(const PlannedTest& test, const Options& options, const Cancelled& cancelled) {
    EventLog log;
    const std::vector<Entry> entries = LoggedEffects(log).addTo(test.loaded.test.entries, test.loaded.file);
    const auto on = [&](TestApp& app) {
        TestOnApp onApp{entries, app.steps, app.replayer, [&app, &cancelled] { return app.reset(cancelled); },
                        test.plan.options};
        onApp.options.cancelled = cancelled;
        return onApp;
    };
    ShrinkSettings settings{.cutsAll = options.has("fewest"), .progress = [](std::size_t steps) {
                                std::cerr << "It still fails with " << counted(steps, "step") << ".\n";
                            }};
    PlannedTest onCorrectBuild = test;
    std::optional<TestApp> correctApp;
    std::optional<TestOnApp> correct;
    if (options.has("correct")) {
        onCorrectBuild.app.command = options.command("correct", "a build without the bug");
        onCorrectBuild.app.folders = {fs::current_path()};
        settings.correct = &correct.emplace(on(correctApp.emplace(onCorrectBuild, log, cancelled)));
    }
    TestApp app(test, log, cancelled);
    return reprise::shrink(on(app), settings);
}

std::string describeProof(const Shrunk& shrunk) {
    std::string unknown = "Not verified: shrink cannot know whether these steps pass on an app without "
                          "the bug. To find out, name such a build with --correct 'COMMAND'.";
    Strings numbers;
    for (const std::size_t number : shrunk.keptUntried)
        numbers.push_back(std::to_string(number));
    switch (shrunk.proof) {
    case ShrinkProof::NotNeeded:
        return {};
    case ShrinkProof::Verified:
        return "It passes on the correct build.";
    case ShrinkProof::Cautious:
        if (!numbers.empty())
            return unknown + " Kept because the expected value may depend on them: " +
                   (numbers.size() == 1 ? "step " : "steps ") + joined(numbers, ", ") + ".";
        break;
    case ShrinkProof::None:
        break;
    }
    return unknown;
}

} // namespace

int shrink(const Words& arguments) {
    std::vector<Option> known{
        {"out", "FILE", "Where the short test goes (NAME.min.json, beside the test)"},
        {"correct", "COMMAND", "A build without the bug, on which the short test must pass"},
        {"fewest", "", "Cut even steps that a correct app may need for the expected value"}};
    std::ranges::copy(appOptions(), std::back_inserter(known));
    const Options options(arguments, "shrink TEST [OPTIONS] [-- APP [ARG…]]",
                          "Cut a test that crashes the app, or fails a check, down to the fewest steps that "
                          "fail in the same way.",
                          known);
    if (options.words.size() != 1 || fs::is_directory(options.words[0]))
        throw UsageError("name one test file: reprise shrink uitest/NAME.json");
    const ProjectConfig project = projectDefaults();
    const std::vector<PlannedTest> cases = selectTests(options, project);
    PlannedTest test = cases.front();
    const fs::path out = options.text("out", fs::path(test.file).replace_extension(".min.json"));
    if (fs::exists(out))
        throw badInput(out.string() + " exists. Remove it, or name another file with --out.");

    const Interrupts interrupts;
    const std::size_t whole = test.loaded.test.entries.size();
    Shrunk shrunk;
    // The first case that fails is the one that is kept.
    for (auto each = cases.begin(); each != cases.end() && shrunk.failure.passed; ++each) {
        test = *each;
        try {
            shrunk = shrinkCase(test, options, interrupts.asCancellation());
        } catch (const Unreachable&) {
            // An app that is still starting cannot be reached after an interrupt.
            if (interrupts.received() == 0)
                throw;
            return interrupts.exitCode();
        }
    }
    if (shrunk.failure.reason == Reason::Cancelled)
        return interrupts.exitCode();
    if (shrunk.failure.passed)
        throw badInput(test.file.string() + " passes, so there is no failure to shrink it to.");

    Test& shorter = test.loaded.test;
    shorter.entries = shrunk.entries;
    const std::string proof = describeProof(shrunk);
    const bool isVerified = shrunk.proof == ShrinkProof::Verified || shrunk.proof == ShrinkProof::NotNeeded;
    shorter.header.name = testNameOf({.name = shorter.header.name}, test.file.string()) + ".min";
    shorter.header.description = "The fewest steps of " + test.name + " after which " +
                                 shrunk.failure.message +
                                 (isVerified ? "." : ". It is not verified that they pass on a correct app.");
    shorter.header.app = rebased(shorter.header.app, fs::absolute(test.file).parent_path(),
                                 fs::weakly_canonical(fs::absolute(out)).parent_path(), fs::current_path());
    writeAtomically(out, writeTestFile(shorter), Existing::Keep);
    for (std::size_t at = 0; at < shorter.entries.size(); ++at)
        std::cout << at + 1 << ". " << describeStep(shorter.entries[at].step) << "\n";
    std::cout << reasonNameOf(shrunk.failure) << ": " << shrunk.failure.message << "\n"
              << "Shrunk " << counted(whole, "step") << " to " << shorter.entries.size() << " in "
              << counted(shrunk.runs, "run")
              << (interrupts.received() != 0 ? ", and was then interrupted" : "") << ": " << out.string()
              << "\n"
              << (proof.empty() ? "" : proof + "\n");
    return interrupts.received() != 0 ? interrupts.exitCode() : exit_code::fine;
}

} // namespace reprise::commands
