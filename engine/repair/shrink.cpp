#include "engine/repair/shrink.h"

#include "engine/repair/fewest_steps.h"
#include "engine/repair/needed_steps.h"
#include "formats/steps/base/sentence.h"

#include <algorithm>
#include <numeric>

namespace reprise {
namespace {

using std::chrono::milliseconds;

// A step that fails without acting is left out of its trial, which drops what depended on a removed step.
constexpr int mostSkips = 3;

bool isCrash(const StepResult& failure) {
    return failure.reason == Reason::AppCrashed;
}

/// Any other failure may be the right answer to steps that have been cut wrongly.
bool isFaultWhateverTheSteps(const StepResult& failure) {
    return isCrash(failure) || failure.reason == Reason::AppUnresponsive ||
           failure.reason == Reason::AppError;
}

class Shrinker {
public:
    Shrinker(const TestOnApp& test, const ShrinkSettings& settings)
        : test_(test), settings_(settings), entries_(test.entries), took_(entries_.size()),
          changed_(entries_.size()) {}

    Shrunk run() {
        Picks all(entries_.size());
        std::iota(all.begin(), all.end(), 0);
        const Trial first = attempt(all, 0);
        if (first.failure.passed || first.failure.reason == Reason::Cancelled)
            return {entries_, first.failure, runs_};
        goal_ = first.failure;
        best_ = first.ran;
        culprit_ = best_.back();
        measured_ = true;
        proof_ = proofFor(goal_);
        if (proof_ == ShrinkProof::Cautious)
            endScreen_.emplace(test_.steps);
        // A crash that comes late strikes whichever step is running, so it is not tied to one.
        const Trial second = attempt(best_, 0);
        pinned_ = !isCrash(goal_) || (second.ran.back() == culprit_ && goal_.delivered);
        if (!failsAlike(second))
            throw conflict(
                "the test does not fail the same way twice, so it cannot be shrunk. It failed with: " +
                goal_.message + ".");
        if (endScreen_) {
            endScreen_->ignoreDifferencesTo(EndScreen(test_.steps));
            keepNeededSteps();
        }
        if (settings_.correct)
            requireCorrectBuildPasses();

        dropChecks();
        best_ = fewestSteps(best_, {.attempt = [this](const Picks& fewer) { return attemptFewer(fewer); },
                                    .keepsLast = pinned_,
                                    .untried = untried_,
                                    .cancelled = test_.options.cancelled});
        dropChecks();
        return result();
    }

private:
    struct Trial {
        StepResult failure;
        Picks ran;
    };

    bool cancelled() const { return isCancelled(test_.options.cancelled); }

    ShrinkProof proofFor(const StepResult& failure) const {
        if (settings_.correct)
            return ShrinkProof::Verified;
        if (isFaultWhateverTheSteps(failure))
            return ShrinkProof::NotNeeded;
        return settings_.cutsAll ? ShrinkProof::None : ShrinkProof::Cautious;
    }

    void keepNeededSteps() {
        for (const std::size_t at : best_)
            if (at != culprit_ && mayBeNeededUnseen(entries_, at, changed_[at]))
                untried_.insert(at);
    }

    void requireCorrectBuildPasses() {
        if (const StepResult result = runOnCorrectBuild(best_); !result.passed && !cancelled())
            throw conflict(
                "the test fails on the correct build too, so that build cannot tell which steps are "
                "needed. It failed with: " +
                result.message + ".");
    }

    Shrunk result() const {
        Shrunk shrunk{{}, goal_, runs_, proof_};
        for (const std::size_t at : best_) {
            Entry& entry = shrunk.entries.emplace_back(entries_[at]);
            entry.groups.clear();
            entry.effects.clear();
            if (untried_.contains(at))
                shrunk.keptUntried.push_back(shrunk.entries.size());
        }
        // The steps that closed a dialog have gone with all that came after the failure.
        const auto isInDialog = [](const Check& check) {
            return check.target && check.expectsShown() &&
                   check.target->windowName().kind == WindowKind::Dialog;
        };
        Entry& last = shrunk.entries.back();
        last.leavesDialog =
            settings_.correct
                ? correctBuildEndsInDialog_
                : !atEnd_ && (last.leavesDialog || std::ranges::any_of(last.step.checks, isInDialog));
        return shrunk;
    }

    void reset(const TestOnApp& app) {
        ++runs_;
        if (const StepResult result = app.reset(); !result.passed && !cancelled())
            throw Refusal(result.reason.value_or(Reason::Internal), result.message + ".");
    }

    /// A soft check that fails is the failure to keep, as any other is.
    StepResult runStep(const TestOnApp& app, std::size_t at) const {
        RunOptions options = app.options;
        options.describe = !measured_;
        // A step that was quick is not waited for long when what it needs has been cut.
        if (measured_ && at != culprit_)
            options.defaultTimeout = std::min(options.defaultTimeout, milliseconds(400) + 4 * took_[at]);
        return withSoftFailuresCounted(
                   app.replayer.runStep(withoutSoftChecks(entries_[at].step), at, options))
            .result;
    }

    StepResult runOnCorrectBuild(const Picks& picks) {
        const TestOnApp& app = *settings_.correct;
        reset(app);
        StepResult last;
        for (const std::size_t at : picks)
            if (last = runStep(app, at); !last.passed)
                return last;
        const bool endsInDialog = !atEnd_ && last.pending;
        StepResult end = app.replayer.verifyEnd(app.options, endsInDialog);
        if (end.passed)
            correctBuildEndsInDialog_ = endsInDialog;
        return end;
    }

    Trial attempt(const Picks& picks, int skips) {
        reset(test_);
        Trial trial;
        for (const std::size_t at : picks) {
            trial.failure = runStep(test_, at);
            if (!measured_) {
                took_[at] = milliseconds(std::llround(trial.failure.ms.value_or(0)));
                changed_[at] = trial.failure.changed.value_or(Strings());
            }
            const bool harmless =
                !trial.failure.passed && !trial.failure.delivered && !isCrash(trial.failure);
            if (harmless && at != culprit_ && !untried_.contains(at) && skips-- > 0)
                continue;
            trial.ran.push_back(at);
            if (!trial.failure.passed)
                return trial;
        }
        // This asks even where a dialog is expected, because a crash may come only after the last step.
        trial.failure = test_.replayer.verifyEnd(test_.options);
        if (!measured_ && entries_.back().leavesDialog && !isCrash(trial.failure))
            trial.failure = {};
        atEnd_ = atEnd_ || !measured_;
        return trial;
    }

    bool failsAlike(const Trial& trial) const {
        if (trial.ran.empty() || (pinned_ && trial.ran.back() != culprit_))
            return false;
        const StepResult& now = trial.failure;
        // After the last step, only the message tells one unexpected dialog from another.
        if (atEnd_ && !isCrash(goal_) && now.message != goal_.message)
            return false;
        return now.reason == goal_.reason && now.signal == goal_.signal && now.exitCode == goal_.exitCode &&
               now.checkSentence == goal_.checkSentence && now.actual == goal_.actual;
    }

    /// For the trial that has just run.
    bool isGood(const Trial& trial) {
        if (!failsAlike(trial) || (endScreen_ && !endScreen_->isShownBy(EndScreen(test_.steps))))
            return false;
        return !settings_.correct || runOnCorrectBuild(trial.ran).passed;
    }

    std::optional<Picks> attemptFewer(const Picks& fewer) {
        const Trial trial = attempt(fewer, mostSkips);
        if (!isGood(trial))
            return std::nullopt;
        settings_.progress(trial.ran.size());
        return trial.ran;
    }

    /// Other checks would fail for what has been cut. They stay only if the failure needs them as waits.
    void dropChecks() {
        const std::vector<Entry> before = entries_;
        Picks acting;
        for (const std::size_t at : best_) {
            Step& step = entries_[at].step;
            std::erase_if(step.checks, [&](const Check& check) {
                return at != culprit_ || describeCheck(check) != goal_.checkSentence;
            });
            if (step.acts() || !step.checks.empty())
                acting.push_back(at);
        }
        if (const Trial trial =
                entries_ == before || acting.empty() || cancelled() ? Trial() : attempt(acting, 0);
            isGood(trial))
            best_ = trial.ran;
        else
            entries_ = before;
    }

    const TestOnApp& test_;
    const ShrinkSettings& settings_;
    std::vector<Entry> entries_;
    std::vector<milliseconds> took_;
    /// What each step changed on screen in the first run.
    std::vector<Strings> changed_;
    ShrinkProof proof_ = ShrinkProof::None;
    /// These two are for ShrinkProof::Cautious: the steps that stay, and what a shorter test must still show.
    std::set<std::size_t> untried_;
    std::optional<EndScreen> endScreen_;
    bool correctBuildEndsInDialog_ = false;
    /// The failure to keep.
    StepResult goal_;
    /// The fewest steps so far that end in it.
    Picks best_;
    /// The step that fails.
    std::size_t culprit_ = SIZE_MAX;
    std::size_t runs_ = 0;
    /// The whole test has run once, so took_ holds the time of each step.
    bool measured_ = false;
    /// The failure must come at the same step.
    bool pinned_ = false;
    /// The failure came after the last step.
    bool atEnd_ = false;
};

} // namespace

Shrunk shrink(const TestOnApp& test, const ShrinkSettings& settings) {
    return Shrinker(test, settings).run();
}

} // namespace reprise
