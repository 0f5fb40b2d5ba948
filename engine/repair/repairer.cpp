#include "engine/repair/repairer.h"

#include "engine/run/successor.h"

namespace reprise {
namespace {

// Once a test is known to be broken, repair uses this short timeout, because it expects more targets to be
// missing. A target for which no successor is found still gets its whole time.
constexpr std::chrono::milliseconds shortTimeout{600};
constexpr int mostRetargetsOfOnePart = 8;

/// A step of the test, or of a domain step's file, and the way to run it.
struct StepInFile {
    Entry entry;
    std::string file;
    std::size_t at = 0;
    const RunOptions::RunInner& run;
};

/// Whichever button is pressed, its dialog goes, so a check of that says nothing about the button.
bool provesSomething(const Check& check) {
    return check.expectsShown() || !check.target || check.target->role != Role::Dialog;
}

class Repairer {
public:
    enum class Pass { Search, Prove };

    Repairer(Proposal& proposal, StepRunner& steps, RunOptions options, Pass pass)
        : proposal_(proposal), steps_(steps), options_(std::move(options)), pass_(pass) {
        options_.describe = pass == Pass::Prove;
        options_.inDomainStep = [this](const DomainStep& definition, std::size_t at, const Entry& entry,
                                       const RunOptions::RunInner& run) {
            return play({entry, definition.file, at, run});
        };
    }

    RunResult run(const std::vector<Entry>& entries) {
        const RunOptions::RunInner run = [&](const Step& step,
                                             std::optional<std::chrono::milliseconds> locateTimeout) {
            RunOptions options = options_;
            options.locateTimeout = locateTimeout;
            return failureIfRefused([&] { return steps_.run(step, options); });
        };
        for (std::size_t at = 0; at < entries.size(); ++at) {
            StepOutcome outcome = play({entries[at], {}, at, run});
            if (outcome.result.passed)
                continue;
            nameFailedCheck(outcome, entries[at].step, at);
            return failedAt(std::move(outcome.result), entries[at].step, at);
        }
        if (awaitsProof_)
            return failedResult(Reason::Unproved,
                                "no check follows the last repaired step, so nothing shows that "
                                "its successor is right. Add a check");
        return {};
    }

private:
    StepOutcome play(StepInFile step) {
        const Step recorded = step.entry.step;
        step.entry.step = withRepairs(recorded, proposal_.repairs, step.file, step.at);
        return pass_ == Pass::Prove ? prove(step, step.entry.step != recorded) : search(step);
    }

    StepOutcome prove(const StepInFile& step, bool isRepaired) {
        awaitsProof_ = awaitsProof_ || isRepaired;
        StepOutcome outcome = step.run(step.entry.step, std::nullopt);
        addFingerprints(proposal_.fingerprints[step.file], outcome.fingerprints);
        if (std::ranges::any_of(step.entry.step.checks, provesSomething))
            awaitsProof_ = false;
        return outcome;
    }

    /// The action and each check run alone, so that repairing a check never repeats input.
    StepOutcome search(StepInFile& step) {
        StepOutcome outcome;
        if (step.entry.step.acts())
            outcome = searchPart(step, std::nullopt);
        for (std::size_t check = 0; outcome.result.passed && check < step.entry.step.checks.size(); ++check) {
            followEarlierRepair(step, check);
            outcome.continueWith(searchPart(step, check));
        }
        return outcome;
    }

    StepOutcome searchPart(StepInFile& step, std::optional<std::size_t> check) {
        bool hurried = !proposal_.repairs.empty() && !step.entry.step.isDomainStep();
        for (int tries = 0;; ++tries) {
            StepOutcome outcome = runPart(step, check, hurried);
            if (outcome.result.passed)
                return outcome;
            outcome.failedCheck = check;
            const auto retarget =
                tries < mostRetargetsOfOnePart ? findRetarget(step.entry, outcome, steps_) : std::nullopt;
            // The input that opens a menu may be repeated, and no other.
            const bool mayRepeat = !outcome.delivered || outcome.choices;
            if (retarget)
                keep(*retarget, step);
            else if (!hurried || !mayRepeat)
                return outcome;
            hurried = retarget.has_value();
        }
    }

    static StepOutcome runPart(const StepInFile& step, std::optional<std::size_t> check, bool hurried) {
        const auto timeout = hurried ? std::optional(shortTimeout) : std::nullopt;
        Step part = step.entry.step;
        if (!check) {
            part.checks.clear();
            return step.run(part, timeout);
        }
        Check alone = part.checks.at(*check);
        if (hurried || !alone.timeout)
            alone.timeout = hurried ? timeout : part.timeout;
        return step.run(expectStep(std::move(alone)), std::nullopt);
    }

    /// A check that expects a name is never repaired by itself, but it follows the repair of an earlier step
    /// with the same target. A check that something is not shown must, or it would hold for ever of a name
    /// that is gone.
    void followEarlierRepair(StepInFile& step, std::size_t position) {
        const Check& check = step.entry.step.checks[position];
        if (!check.target || !expectsItsName(check))
            return;
        const auto earlier = std::ranges::find_if(proposal_.repairs, [&](const Repair& repair) {
            return repair.retarget.before == Aim(*check.target);
        });
        if (earlier != proposal_.repairs.end())
            keep({AimField::Target, earlier->retarget.before, earlier->retarget.after, position}, step);
    }

    void keep(const Retarget& retarget, StepInFile& step) {
        const auto same = std::ranges::find_if(proposal_.repairs, [&](const Repair& repair) {
            return repair.file == step.file && repair.at == step.at &&
                   repair.retarget.pointer() == retarget.pointer();
        });
        if (same == proposal_.repairs.end())
            proposal_.repairs.push_back({retarget, step.file, step.at});
        else
            same->retarget.after = retarget.after;
        retarget.applyTo(step.entry.step);
        copyColumnFingerprints(step.entry.fingerprints, retarget);
    }

    /// A view's columns keep their fingerprints under the view's new name.
    static void copyColumnFingerprints(Fingerprints& fingerprints, const Retarget& retarget) {
        const auto* before = std::get_if<Target>(&retarget.before);
        const auto* after = std::get_if<Target>(&retarget.after);
        if (!before || !after)
            return;
        const std::string prefix = columnKey(*before, "");
        for (const auto& [key, known] : Fingerprints(fingerprints))
            if (key.starts_with(prefix))
                fingerprints[columnKey(*after, key.substr(prefix.size()))] = known;
    }

    Proposal& proposal_;
    StepRunner& steps_;
    RunOptions options_;
    Pass pass_;
    /// A step has been repaired, and no check has passed since.
    bool awaitsProof_ = false;
};

} // namespace

Proposal proposeRepairs(const std::vector<Entry>& entries, StepRunner& steps, Replayer& replayer,
                        const std::function<StepResult()>& reset, const RunOptions& options) {
    Proposal proposal;
    for (const auto pass : {Repairer::Pass::Search, Repairer::Pass::Prove}) {
        proposal.result = reset();
        if (proposal.result.passed)
            proposal.result = Repairer(proposal, steps, options, pass).run(entries);
        if (proposal.result.passed)
            proposal.result = replayer.verifyEnd(options, entries.back().leavesDialog);
        if (!proposal.result.passed)
            proposal.repairs.clear();
        if (proposal.repairs.empty())
            break;
    }
    return proposal;
}

} // namespace reprise
