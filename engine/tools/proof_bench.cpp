#include "engine/tools/proof_bench.h"

#include "engine/run/comparable_lines.h"
#include "formats/base/text.h"

namespace reprise {
namespace {

constexpr std::size_t mostFilesWatched = 500;
constexpr std::uintmax_t largestCheckedFile = 2000;

class AppUnderProof : public ProofApp {
public:
    AppUnderProof(TestApp& app, bool isStrict, Cancelled cancelled)
        : app_(app), isStrict_(isStrict), cancelled_(std::move(cancelled)) {}

    std::optional<wire::WholeScreen> readScreen(bool withChecks) override {
        const AppResponse response = app_.driver.request({wire::ReadScreen{withChecks}}, cancelled_);
        const auto* screen = response.readingAs<wire::WholeScreen>();
        if (!screen)
            return std::nullopt;
        const SecretMask mask = app_.secrets.mask();
        return wire::WholeScreen{maskedLines(withRunNamed(screen->lines, app_.driver.variables()), mask),
                                 mask.applied(generalised(screen->checks, runDir()))};
    }

    void awaitTimers() override {
        app_.driver.request({wire::RunStep{.step = {.timeout = defaultTimeout}, .strictness = {isStrict_}}},
                            cancelled_);
    }

    std::string picture() override {
        const AppResponse response =
            app_.driver.request({wire::Screenshot(), std::chrono::seconds(2)}, cancelled_);
        const auto* picture = response.readingAs<wire::Picture>();
        return picture ? picture->png : "";
    }

    std::map<std::string, std::optional<std::string>> files() override {
        std::map<std::string, std::optional<std::string>> files;
        for (const fs::directory_entry& file : watchedFilesIn(runDir()))
            files[escapePlaceholders(validUtf8(file.path().lexically_relative(runDir()).string()))] =
                shortText(file);
        return files;
    }

private:
    std::string runDir() const { return app_.driver.variables().at("run.dir"); }

    std::optional<std::string> shortText(const fs::directory_entry& file) const {
        try {
            if (std::error_code error; file.file_size(error) > largestCheckedFile)
                return std::nullopt;
            const std::string bytes = readFile(file);
            if (bytes != validUtf8(bytes) || bytes.find('\0') != std::string::npos)
                return std::nullopt;
            return app_.secrets.mask().text(generalisedText(bytes, runDir()));
        } catch (const Refusal&) {
            return std::nullopt;
        }
    }

    TestApp& app_;
    bool isStrict_;
    Cancelled cancelled_;
};

RunResult runForProof(TestApp& app, const PlannedTest& test, const ProofRun& run,
                      const Cancelled& cancelled) {
    app.start(test, cancelled);
    if (StepResult reset = app.reset(cancelled); !reset.passed)
        return reset;
    AppUnderProof proofApp(app, test.plan.options.strictness.strict, cancelled);
    bool goesOn = !run.between || run.between(0, proofApp);
    ReplayPlan plan = test.plan;
    if (run.between)
        plan.afterStep = [&](std::size_t at) { goesOn = run.between(at + 1, proofApp); };
    return app.runner.run({Actor::Runner, cancelled, [&](std::size_t) { return goesOn; }}, test.loaded, plan,
                          run.isAsTest ? AppAfterTest::Quits : AppAfterTest::GoesOn);
}

/// Each run has a picture of its failure of its own, because the first may be the one that is reported.
PlannedTest plannedRun(PlannedTest test, const ProofRun& run, const fs::path& evidence) {
    test.loaded.test.entries = run.entries;
    test.plan.trace = TraceMode::Off;
    if (run.leavesTimers)
        test.plan.options.strictness = test.plan.options.strictness.waiving({StrictRule::Timers});
    test.plan.options.evidence = run.isAsTest ? evidence : fs::path();
    if (!run.isAsTest)
        test.plan.limit = std::chrono::days(1);
    return test;
}

} // namespace

std::unique_ptr<ProofApp> appUnderProof(TestApp& app, bool isStrict, Cancelled cancelled) {
    return std::make_unique<AppUnderProof>(app, isStrict, std::move(cancelled));
}

std::vector<fs::directory_entry> watchedFilesIn(const fs::path& folder) {
    std::vector<fs::directory_entry> files;
    // The app may be changing the folder meanwhile.
    std::error_code error;
    for (fs::recursive_directory_iterator file(folder, error), end;
         !error && file != end && files.size() < mostFilesWatched; file.increment(error)) {
        if (file->path().filename().string().starts_with('.') || file->is_symlink(error))
            file.disable_recursion_pending();
        else if (file->is_regular_file(error))
            files.push_back(*file);
    }
    return files;
}

ProofBench benchFor(PlannedTest test, Cancelled cancelled) {
    struct Scratch {
        TemporaryFolder folder;
        EventLog log{folder.path() / "log.sqlite", wallClock};
        std::size_t runs = 0;
    };
    const auto run = [test = std::move(test), cancelled,
                      scratch = std::make_shared<Scratch>()](const ProofRun& each) {
        if (isCancelled(cancelled))
            return RunResult(failedResult(Reason::Cancelled, "the proof was stopped"));
        const PlannedTest planned =
            plannedRun(test, each, scratch->folder.path() / std::to_string(++scratch->runs));
        TestApp app(planned, scratch->log);
        RunResult result;
        try {
            result = runForProof(app, planned, each, cancelled);
        } catch (const std::exception& error) {
            result = app.secrets.mask().applied(failureFrom(error, cancelled));
        }
        finishCommands(result, app.driver, app.secrets);
        return result;
    };
    return {run, std::move(cancelled)};
}

} // namespace reprise
