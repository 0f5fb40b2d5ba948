#include "engine/tools/explore_bench.h"

#include "engine/log/pruning.h"
#include "engine/tools/proof_bench.h"
#include "formats/base/text.h"
#include "formats/files/cases.h"
#include "formats/files/test_file.h"
#include "formats/steps/step_texts.h"

namespace reprise {
namespace {

constexpr const char* nameOfWalks = "(explore)";

class RealExploredApp : public ExploredApp {
public:
    RealExploredApp(const PlannedTest& test, EventLog& log, Cancelled cancelled)
        : test_(test), log_(log), options_(test.plan.options) {
        options_.cancelled = std::move(cancelled);
        options_.leavesErrors = [] { return true; };
    }

    StepResult restart() override {
        try {
            if (!app_)
                app_ = std::make_unique<TestApp>(test_, log_, options_.cancelled);
            return withErrors(app_->reset(options_.cancelled));
        } catch (const std::exception& error) {
            app_.reset();
            return Secrets(Workspace{fs::current_path()}.usersFile())
                .mask()
                .applied(failureFrom(error, options_.cancelled));
        }
    }

    StepOutcome run(const Step& step, const StepPace& pace) override {
        RunOptions options = options_;
        options.strictness.strict = pace.isStrict;
        options.defaultTimeout = pace.timeout.value_or(options.defaultTimeout);
        options.locateTimeout = pace.locateTimeout;
        options.awaitsTimers = pace.awaitsTimers;
        StepOutcome outcome = failureIfRefused([&] { return app_->steps.run(step, options); });
        outcome.result = withErrors(std::move(outcome.result));
        return outcome;
    }

    LookAtControls look(const wire::ReadControls& request) override {
        // What it shows now may be a handler's to answer.
        if (!options_.handlers.empty())
            if (StepResult handled = app_->steps.runDueHandlers(options_);
                handled.reason == Reason::AppCrashed)
                return {withErrors(std::move(handled))};
        AppResponse response = app_->driver.request({request, lookTimeout}, options_.cancelled);
        LookAtControls look{withErrors(std::move(response.result))};
        if (auto* offered =
                response.reading ? std::get_if<wire::OfferedControls>(&*response.reading) : nullptr) {
            look.offered = std::move(*offered);
            const std::string folder = runDir();
            const SecretNames names = app_->secrets.names();
            for (wire::OfferedControl& control : look.offered.controls)
                for (Strings* texts : {&control.path, &control.values})
                    for (std::string& text : *texts)
                        text = names.named(generalisedText(text, folder));
            app_->secrets.mask().apply(look.offered.blemishes);
        }
        return look;
    }

    StepResult awaitRest() override {
        return withErrors(app_->driver
                              .request({wire::VerifyEnd{.strict = true, .endsInDialog = true},
                                        std::max(options_.defaultTimeout, defaultTimeout)},
                                       options_.cancelled)
                              .result);
    }

    Strings files() override {
        constexpr std::size_t mostFiles = 200;
        Strings files;
        const fs::path folder = runDir();
        for (const fs::directory_entry& file : watchedFilesIn(folder))
            if (const std::string name = file.path().lexically_relative(folder).string();
                files.size() < mostFiles && name == validUtf8(name))
                files.push_back(escapePlaceholders(name));
        std::ranges::sort(files);
        return files;
    }

private:
    static constexpr std::chrono::seconds lookTimeout{1};

    std::string runDir() const { return app_->driver.variables().at("run.dir"); }

    StepResult withErrors(StepResult result) {
        result.errors = app_->driver.takeErrors(options_.allow);
        if (!result.errors.empty() && !result.output)
            result.output = app_->driver.outputTail();
        return app_->secrets.mask().applied(std::move(result));
    }

    const PlannedTest& test_;
    EventLog& log_;
    RunOptions options_;
    std::unique_ptr<TestApp> app_;
};

/// Each job's walks are one run in the log, so that an exploration does not push the runs of tests out.
class WalkLog {
public:
    explicit WalkLog(EventLog& log) : log_(log) {
        // They are large, and the findings stand by themselves.
        removeEarlierRuns(log, nameOfWalks, fs::current_path());
    }

    void append(std::size_t job, Change change) {
        std::unique_lock lock(mutex_);
        if (!runs_.contains(job)) {
            events::Started started = Workspace{fs::current_path()}.recordingStart(RecordingPurpose::Run);
            started.header.name = nameOfWalks;
            runs_[job] = log_.start(Actor::Runner, started).recording;
        }
        const std::int64_t run = runs_[job];
        lock.unlock();
        log_.append(Actor::Runner, run, std::move(change));
    }

private:
    EventLog& log_;
    std::mutex mutex_;
    std::map<std::size_t, std::int64_t> runs_;
};

} // namespace

Test testOfFinding(const FindingTest& finding, const PlannedTest& start, const std::string& name) {
    const TestHeader& own = start.loaded.test.header;
    Test test{{.name = name,
               .requiredPlugins = own.requiredPlugins,
               .app = own.app,
               .world = own.world,
               .allow = own.allow,
               .version = testFileVersion,
               .handlers = own.handlers,
               .sourceTexts = own.sourceTexts,
               .exclusive = own.exclusive},
              finding.entries};
    test.header.world.session.reset();
    std::ranges::copy(finding.allow, std::back_inserter(test.header.allow));
    const auto usesCase = [](const Entry& entry) {
        return std::ranges::any_of(placeholdersOf(entry.step),
                                   [](const std::string& each) { return each.starts_with(casePrefix); });
    };
    if (dependsOnCase(own.app) || std::ranges::any_of(test.entries, usesCase))
        test.header.cases = own.cases;
    return test;
}

ExploreBench exploreBenchFor(const std::vector<PlannedTest>& starts, EventLog& log,
                             const fs::path& evidenceFolder, const Cancelled& cancelled) {
    ExploreBench bench{.cancelled = cancelled};
    for (const PlannedTest& test : starts)
        bench.starts.push_back({test.name, test.loaded.test.entries, test.loaded.test.header.isStrict()});
    bench.open = [&starts, &log, cancelled](std::size_t start) {
        return std::make_unique<RealExploredApp>(starts[start], log, cancelled);
    };
    bench.runAsTest = [&starts, &log, evidenceFolder, cancelled](const FindingTest& finding,
                                                                 const std::string& name) {
        PlannedTest test = starts[finding.start];
        test.loaded = {.test = testOfFinding(finding, test, name)};
        test.plan.trace = TraceMode::OnFailure;
        test.plan.options.evidence = evidenceFolder / name;
        TestApp app(test, log);
        return app.runFromStart(test, cancelled);
    };
    const auto walks = std::make_shared<WalkLog>(log);
    bench.logStart = [walks](std::size_t job, const StepResult& result) {
        walks->append(job, events::AppReset{result.brief()});
    };
    bench.logStep = [walks](std::size_t job, const StepOutcome& outcome) {
        walks->append(job, events::Unrecorded{outcome.step, outcome.result.brief()});
    };
    return bench;
}

} // namespace reprise
