#include "engine/tools/observed_replay.h"

#include "engine/prove/replays.h"
#include "engine/run/comparable_lines.h"
#include "engine/tools/folder_changes.h"
#include "engine/tools/proof_bench.h"
#include "formats/base/line_diff.h"
#include "formats/base/text.h"

namespace reprise {
namespace {

constexpr std::chrono::milliseconds timeForLateEffects{1000};
constexpr std::size_t mostPrintedLinesOfStep = 1000;
constexpr std::size_t longestPrintedLine = 2000;

Step withSoftChecks(Step step) {
    for (Check& check : step.checks)
        check.soft = true;
    return step;
}

/// The control that must be there before this step can act, if the step names one.
std::optional<Target> controlAwaitedBy(const Step& step) {
    if (step.optional || step.is<steps::Wait>())
        return std::nullopt;
    if (const auto* answer = step.as<steps::Answer>(); answer && !answer->dismisses())
        return Target{.role = Role::Button, .name = answer->button, .window = answer->window};
    if (!step.target())
        return std::nullopt;
    // Looking for a row may scroll its view.
    return step.target()->withoutPart();
}

/// Qt says this of the offscreen platform whenever a layout changes. A user's screen has no such lines.
bool isComplaintAboutOffscreen(const std::string& line) {
    return line.starts_with("This plugin does not support ");
}

class ObservedReplay {
public:
    ObservedReplay(const PlannedTest& test, const std::set<std::size_t>& lingersAt, EventLog& log,
                   const Cancelled& cancelled)
        : test_(test), lingersAt_(lingersAt), cancelled_(cancelled), app_(test, log),
          journal_(log, app_.workspace.recordingStart(RecordingPurpose::Run)), options_(test.plan.options),
          view_(appUnderProof(app_, options_.strictness.strict, cancelled)) {
        options_.cancelled = cancelled;
        options_.evidence.clear();
        // They are compared, and fail no step.
        options_.leavesErrors = [] { return true; };
        options_.inDomainStep = [](const DomainStep&, std::size_t, const Entry& entry,
                                   const RunOptions::RunInner& run) {
            return run(withSoftChecks(entry.step), std::nullopt);
        };
    }

    std::vector<Event> run() {
        const events::Loaded loaded = withoutSecrets(test_.loaded, app_.secrets);
        journal_.append(Actor::Runner, loaded);
        const std::vector<Entry>& entries = loaded.test.entries;
        bool goesOn = observe(0, [&] { return start(); });
        for (std::size_t at = 0; goesOn && at < entries.size(); ++at)
            goesOn = observe(at + 1, [&] { return play(entries, at); });
        if (goesOn)
            observe(entries.size() + 1, [&] { return quit(); });
        // A failure of the project's own commands is none of either build.
        app_.driver.finishCommands();
        return journal_.events();
    }

private:
    events::StepObserved start() {
        StepResult result;
        try {
            app_.start(test_, cancelled_);
            result = app_.reset(cancelled_);
        } catch (const std::exception& error) {
            result = failureFrom(error, cancelled_);
            const std::optional<Exit> ending = app_.driver.current() ? app_.driver.ending() : std::nullopt;
            if (ending && ending->signal != 0)
                result.signal = ending->signalName();
        }
        return {.sentence = "The app starts", .result = result, .endsRun = !result.passed};
    }

    events::StepObserved play(const std::vector<Entry>& entries, std::size_t at) {
        const Step& step = entries[at].step;
        options_.awaitsTimers = awaitsTimersAfter(entries, at);
        const StepResult result = app_.replayer.runStep(withSoftChecks(step), at, options_).result;
        return {.sentence =
                    describeStep(app_.secrets.mask().applied(result.passed ? step : withoutUnseenText(step))),
                .result = result,
                .endsRun = !result.passed && result.reason != Reason::Expectation};
    }

    events::StepObserved quit() {
        AppEnd end = app_.replayer.quitApp(options_);
        end.result.exitCode = end.exitCode;
        if (end.wasForced)
            end.result.notes.emplace_back("the app does not quit when its windows are closed");
        if (!end.errorBox.empty())
            end.result.notes.push_back("an error box opens: " + end.errorBox);
        hasQuit_ = true;
        return {.sentence = "The app is closed", .result = end.result};
    }

    /// A dialog that comes late and that the next step answers would otherwise never be seen.
    bool awaitControlOfStep(std::size_t at) {
        const std::vector<Entry>& entries = test_.loaded.test.entries;
        const std::optional<Target> control =
            at < entries.size() ? controlAwaitedBy(entries[at].step) : std::nullopt;
        if (!control)
            return true;
        RunOptions options = options_;
        options.handlers.clear();
        options.strictness = {};
        options.awaitsTimers = false;
        options.defaultTimeout = timeForLateEffects;
        return app_.replayer.runStep(expectStep({.target = control}), at, options).result.passed;
    }

    /// False if the run ends here.
    bool observe(std::size_t number, const std::function<events::StepObserved()>& act) {
        const std::int64_t begin = steadyClock();
        events::StepObserved seen = act();
        seen.number = number;
        const bool canLook = !hasQuit_ && mayAskAppAfter(seen.result) && (number > 0 || !seen.endsRun);
        const bool hasCome = !canLook || seen.endsRun || awaitControlOfStep(number);
        // The app answers only once it has done the work that the step has left for its event loop.
        std::optional<wire::WholeScreen> screen = canLook ? view_->readScreen(false) : std::nullopt;
        if (hasCome && (lingersAt_.empty() || number <= *lingersAt_.begin()))
            seen.time = std::chrono::milliseconds(steadyClock() - begin);
        const bool lingers = lingersAt_.contains(number);
        if (screen && (lingers || number == test_.loaded.test.entries.size())) {
            std::this_thread::sleep_for(lingers ? timeForLateEffects : restingTime);
            screen = view_->readScreen(false);
        }
        if (screen) {
            ScreenLines now(screen->lines.begin(), screen->lines.end());
            seen.screen = deltaBetween(screen_, now);
            screen_ = std::move(now);
            seen.png = lingers ? view_->picture() : "";
        }
        // The failure of a start quotes the output itself.
        if (number > 0 || !seen.endsRun)
            addWhatLeftTheApp(seen);
        makeFitForLog(seen);
        for (std::string& line : seen.output)
            line = clipped(line, longestPrintedLine);
        journal_.append(Actor::Runner, seen);
        return !seen.endsRun && !isCancelled(cancelled_);
    }

    void addWhatLeftTheApp(events::StepObserved& seen) {
        seen.files = files_.take(app_.driver.variables().at("run.dir"));
        for (const AppError& error : app_.driver.takeErrors(options_.allow))
            seen.errors.push_back(error.describe());
        const Strings urls = app_.driver.openedUrls().value_or(Strings());
        for (; urlsSeen_ < urls.size(); ++urlsSeen_)
            seen.urls.push_back(urls[urlsSeen_]);

        const std::string output = app_.driver.wholeOutput();
        // The driver forgets the beginning of a very long output.
        const std::size_t start = output.size() < outputSeen_ ? 0 : outputSeen_;
        // A line that has not ended may go on in the next step.
        outputSeen_ = hasQuit_ || seen.endsRun ? output.size() : std::max(start, output.rfind('\n') + 1);
        seen.output = splitLines(validUtf8(output.substr(start, outputSeen_ - start)));
        std::erase_if(seen.output, isComplaintAboutOffscreen);
        seen.output.resize(std::min(seen.output.size(), mostPrintedLinesOfStep));
    }

    /// Masks secrets, and names what is particular to the run.
    void makeFitForLog(events::StepObserved& seen) const {
        const SecretMask mask = app_.secrets.mask();
        const Variables variables = app_.driver.current() ? app_.driver.variables() : Variables();
        const auto mend = [&](std::string& text) {
            text = mask.text(variables.empty() ? text : withRunNamed({{"", text}}, variables).front().text);
        };
        mask.apply(seen.result);
        mend(seen.result.message);
        for (SoftFailure& failure : seen.result.softFailures)
            mend(failure.message);
        for (Strings* lines : {&seen.output, &seen.errors, &seen.urls})
            std::ranges::for_each(*lines, mend);
        for (events::ObservedFile& file : seen.files) {
            mend(file.name);
            if (file.content)
                mend(*file.content);
        }
    }

    const PlannedTest& test_;
    const std::set<std::size_t>& lingersAt_;
    const Cancelled& cancelled_;
    TestApp app_;
    Journal journal_;
    RunOptions options_;
    std::unique_ptr<ProofApp> view_;
    FolderChanges files_;
    ScreenLines screen_;
    std::size_t urlsSeen_ = 0;
    std::size_t outputSeen_ = 0;
    bool hasQuit_ = false;
};

} // namespace

std::vector<Event> replayObserved(const PlannedTest& test, const std::set<std::size_t>& lingersAt,
                                  EventLog& log, const Cancelled& cancelled) {
    return ObservedReplay(test, lingersAt, log, cancelled).run();
}

} // namespace reprise
