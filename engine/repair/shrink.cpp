#include "engine/repair/shrink.h"

#include "formats/steps/base/sentence.h"

#include <algorithm>
#include <numeric>

namespace reprise {
namespace {

using std::chrono::milliseconds;
/// Positions in the whole test.
using Picks = std::vector<std::size_t>;

// A step that fails without acting is left out of its trial, which drops what depended on a removed step.
constexpr int mostSkips = 3;

bool isCrash(const StepResult& failure) {
    return failure.reason == Reason::AppCrashed;
}

class Shrinker {
public:
    Shrinker(const std::vector<Entry>& entries, Replayer& replayer, const std::function<void()>& reset,
             const RunOptions& options, const std::function<void(std::size_t)>& progress)
        : entries_(entries), replayer_(replayer), reset_(reset), options_(options), progress_(progress),
          took_(entries.size()) {}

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
        // A crash that comes late strikes whichever step is running, so it is not tied to one.
        const Trial second = attempt(best_, 0);
        pinned_ = !isCrash(goal_) || (second.ran.back() == culprit_ && goal_.delivered);
        if (!failsAlike(second))
            throw conflict(
                "the test does not fail the same way twice, so it cannot be shrunk. It failed with: " +
                goal_.message + ".");

        dropChecks();
        for (std::size_t size = best_.size() / 2; size > 4; size /= 2)
            sweep(size, size);
        for (std::size_t before = 0; before != best_.size();) {
            before = best_.size();
            for (const std::size_t size : {4, 1, 2, 3})
                sweep(size, size == 4 ? 2 : 1);
        }
        dropChecks();
        Shrunk shrunk{{}, goal_, runs_};
        for (const std::size_t at : best_)
            shrunk.entries.push_back({entries_[at].step,
                                      entries_[at].author,
                                      {},
                                      pinned_ || entries_[at].leavesDialog,
                                      entries_[at].plugins,
                                      entries_[at].fingerprints});
        shrunk.entries.back().leavesDialog = !atEnd_ && entries_[best_.back()].leavesDialog;
        return shrunk;
    }

private:
    struct Trial {
        StepResult failure;
        Picks ran;
    };

    bool cancelled() const { return isCancelled(options_.cancelled); }

    Trial attempt(const Picks& picks, int skips) {
        ++runs_;
        reset_();
        Trial trial;
        for (const std::size_t at : picks) {
            RunOptions options = options_;
            // A step that was quick is not waited for long when what it needs has been cut.
            if (measured_ && at != culprit_)
                options.defaultTimeout = std::min(options.defaultTimeout, milliseconds(400) + 4 * took_[at]);
            trial.failure = replayer_.runStep(entries_[at].step, at, options).result;
            if (!measured_)
                took_[at] = milliseconds(std::llround(trial.failure.ms.value_or(0)));
            const bool harmless =
                !trial.failure.passed && !trial.failure.delivered && !isCrash(trial.failure);
            if (harmless && at != culprit_ && skips-- > 0)
                continue;
            trial.ran.push_back(at);
            if (!trial.failure.passed)
                return trial;
        }
        // This asks even where a dialog is expected, because a crash may come only after the last step.
        trial.failure = replayer_.verifyEnd(options_);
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

    /// Tries to do without each run of `size` steps, from the end.
    void sweep(std::size_t size, std::size_t stride) {
        const std::size_t kept = pinned_ ? 1 : 0;
        for (std::size_t end = best_.size() - kept; end >= size && !cancelled();) {
            Picks fewer = best_;
            fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(end - size),
                        fewer.begin() + static_cast<std::ptrdiff_t>(end));
            const bool isNew = !fewer.empty() && tried_.insert(fewer).second;
            if (const Trial trial = isNew ? attempt(fewer, mostSkips) : Trial(); failsAlike(trial)) {
                best_ = trial.ran;
                progress_(best_.size());
                end = std::min(end - size, best_.size() - kept);
            } else {
                end -= std::min(end, stride);
            }
        }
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
            failsAlike(trial))
            best_ = trial.ran;
        else
            entries_ = before;
    }

    std::vector<Entry> entries_;
    Replayer& replayer_;
    const std::function<void()>& reset_;
    const RunOptions& options_;
    const std::function<void(std::size_t)>& progress_;
    std::vector<milliseconds> took_;
    std::set<Picks> tried_;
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

Shrunk shrink(const std::vector<Entry>& entries, Replayer& replayer, const std::function<void()>& reset,
              const RunOptions& options, const std::function<void(std::size_t)>& progress) {
    return Shrinker(entries, replayer, reset, options, progress).run();
}

} // namespace reprise
