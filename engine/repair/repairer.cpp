#include "engine/repair/repairer.h"

#include "engine/repair/findings.h"
#include "formats/files/cases.h"

namespace reprise {
namespace {

using std::chrono::milliseconds;
using Choices = std::vector<std::size_t>;

constexpr int mostSearches = 24;
constexpr std::size_t mostRivalSearches = 40;
/// For a search with other options than the likeliest, before any run has shown how long the steps take.
constexpr milliseconds patienceWithOtherOptions{2000};

Choices choicesUpTo(const std::vector<Decision>& decisions, std::size_t end) {
    Choices choices;
    for (std::size_t at = 0; at < end; ++at)
        choices.push_back(decisions[at].chosen);
    return choices;
}

/// The next option at the last decision that has one left.
std::optional<Choices> nextChoices(const std::vector<Decision>& decisions) {
    for (std::size_t end = decisions.size(); end > 0; --end) {
        Choices choices = choicesUpTo(decisions, end);
        if (++choices.back() < decisions[end - 1].options.size())
            return choices;
    }
    return std::nullopt;
}

/// The same among the later decisions that compete with this one for an element.
std::optional<Choices> nextChoicesAfter(const std::vector<Decision>& decisions, std::size_t position) {
    const auto competes = [&](const ReachableCandidate& option) {
        const std::vector<ReachableCandidate>& own = decisions[position].options;
        return std::ranges::find(own, option.identity, &Candidate::identity) != own.end();
    };
    for (std::size_t end = decisions.size(); end > position + 1; --end) {
        const Decision& later = decisions[end - 1];
        Choices choices = choicesUpTo(decisions, end);
        if (++choices.back() < later.options.size() && std::ranges::any_of(later.options, competes))
            return choices;
    }
    return std::nullopt;
}

std::string describeOption(const ReachableCandidate& option) {
    return describeAim(option.retarget.after) +
           (option.path.empty() ? "" : " under " + describeTarget(option.path.back().page));
}

class Repairer {
public:
    explicit Repairer(const TestOnApp& test) : test_(test) {}

    Proposal run() {
        findPassingAttempt();
        if (best_.search.repairs.empty())
            return {.result = best_.trial.result};
        for (std::size_t at = 0; best_.passed() && at < best_.search.decisions.size(); ++at)
            tryRivalsOf(at);
        Proposal proposal{best_.search.repairs, best_.trial.fingerprints, best_.trial.result};
        addJudgements(proposal);
        // A run that was cut short has looked like a check that fails.
        if (isCancelled(test_.options.cancelled))
            return {.result = failedResult(callerGaveUp())};
        return proposal;
    }

private:
    Attempt attempt(const Choices& choices, std::optional<milliseconds> patience) {
        Attempt attempt{searchForRepairs(test_, {choices, knownLost_, patience})};
        knownLost_ = attempt.search.knownLost;
        attempt.trial.result = attempt.search.result;
        if (attempt.passed() && !attempt.search.repairs.empty())
            attempt.trial = runRepaired(test_, attempt.search.repairs);
        return attempt;
    }

    /// If there is none, it keeps the one that came furthest.
    void findPassingAttempt() {
        best_ = attempt({}, std::nullopt);
        std::optional<Choices> next = nextChoices(best_.search.decisions);
        for (int count = 1; next && count < mostSearches && mayBeOnWrongTrack(); ++count) {
            Attempt other = attempt(*next, std::min(patienceWithOtherOptions, test_.options.defaultTimeout));
            next = nextChoices(other.search.decisions);
            if (other.passed() || other.search.progress > best_.search.progress)
                best_ = std::move(other);
        }
    }

    bool mayBeOnWrongTrack() const {
        return !best_.passed() && best_.trial.result.reason != Reason::Unproved &&
               !isCancelled(test_.options.cancelled);
    }

    /// Where the checks cannot tell two options apart, the recorded effects may.
    void tryRivalsOf(std::size_t position) {
        const Decision decision = best_.search.decisions[position];
        const Choices before = choicesUpTo(best_.search.decisions, position);
        for (std::size_t option = 0; option < decision.options.size() && !decision.isReturn; ++option) {
            std::optional<Choices> next = before;
            next->push_back(option);
            while (next && option != decision.chosen && !isCancelled(test_.options.cancelled)) {
                if (rivals_.size() >= mostRivalSearches) {
                    untriedFrom_ = std::min(untriedFrom_, position);
                    return;
                }
                Attempt other = attempt(*next, best_.patience());
                next = nextChoicesAfter(other.search.decisions, position);
                if (other.passed() && other.trial.countMatchedEffects() > best_.trial.countMatchedEffects())
                    std::swap(best_, other);
                rivals_.push_back(std::move(other));
            }
        }
    }

    /// Taking a rival for one field gives another field another, so each that differs is in doubt.
    void addRivals(Findings& findings, std::size_t position) const {
        const Decision& own = best_.search.decisions[position];
        std::set<std::string> equal;
        std::set<std::string> beaten;
        for (const Attempt& other : rivals_) {
            const auto twin = std::ranges::find(other.search.decisions, own.lost, &Decision::lost);
            if (twin == other.search.decisions.end() || twin->choice().identity == own.choice().identity)
                continue;
            const bool isEqual =
                other.passed() && other.trial.countMatchedEffects() == best_.trial.countMatchedEffects();
            (isEqual ? equal : beaten).insert(describeOption(twin->choice()));
        }
        findings.equalRivals.assign(equal.begin(), equal.end());
        findings.beatenRivals.assign(beaten.begin(), beaten.end());
        findings.hasUntriedRivals = position >= untriedFrom_;
    }

    Judgement judgementOf(std::size_t position) const {
        Findings findings = findingsAbout(position, best_, test_);
        addRivals(findings, position);
        return judge(best_.search.decisions[position], findings);
    }

    /// A search that has stopped is run once more up to there, for the effects of its steps.
    void observePartialRepairs() {
        const RunResult failure = best_.trial.result;
        const auto isCommand = [](const Decision& decision) { return decision.use == AimUse::Command; };
        if (!best_.trial.actions.empty() || !failure.step ||
            std::ranges::none_of(best_.search.decisions, isCommand))
            return;
        // What failed is not waited for again.
        std::vector<Entry> passed(test_.entries.begin(),
                                  test_.entries.begin() + static_cast<std::ptrdiff_t>(*failure.step));
        Repairs repairs = best_.search.repairs;
        Step& last = passed.back().step;
        if (failure.check.empty() || !last.acts()) {
            passed.pop_back();
        } else {
            last.checks.clear();
            std::erase_if(repairs, [&](const Repair& repair) {
                return repair.address == StepAddress{{}, passed.size() - 1} &&
                       std::visit([](const auto& change) { return change.check.has_value(); }, repair.change);
            });
        }
        if (!passed.empty())
            best_.trial =
                runRepaired({passed, test_.steps, test_.replayer, test_.reset, test_.options}, repairs);
        best_.trial.result = failure;
    }

    void addJudgements(Proposal& proposal) {
        observePartialRepairs();
        std::vector<Judgement> judgements;
        for (std::size_t at = 0; at < best_.search.decisions.size(); ++at)
            judgements.push_back(best_.search.decisions[at].isReturn ? Judgement() : judgementOf(at));
        for (Repair& repair : proposal.repairs) {
            Judgement& own = repair.judgement;
            own.confidence = Confidence::Sure;
            if (repair.decisions.empty())
                own.evidence = {"the test was on that page before"};
            for (const std::size_t decision : repair.decisions) {
                own.confidence = std::min(own.confidence, judgements[decision].confidence);
                for (const std::string& clause : judgements[decision].evidence)
                    if (std::ranges::find(own.evidence, clause) == own.evidence.end())
                        own.evidence.push_back(clause);
            }
        }
        failIfRefused(proposal);
    }

    /// A repair that does something else is the cause, also where a later step has failed for it.
    void failIfRefused(Proposal& proposal) const {
        for (const RepairInfo& repair : describeRepairs(proposal)) {
            if (repair.confidence != Confidence::Refused)
                continue;
            const std::string why = repair.inserted
                                        ? repair.evidence.back()
                                        : describeAim(repair.before.value_or(Aim())) + " is gone, and " +
                                              describeAim(repair.after.value_or(Aim())) +
                                              " is not its successor: " + repair.evidence.back();
            if (!proposal.result.passed) {
                proposal.result.details.push_back("before that, in step " + std::to_string(repair.n) + ": " +
                                                  why);
                return;
            }
            const StepResult refusal = failedResult(Reason::Unproved, why);
            proposal.result =
                repair.file.empty()
                    ? failedAt(refusal, test_.steps.mask().applied(test_.entries[repair.n - 1].step),
                               repair.n - 1)
                    : RunResult(refusal);
            return;
        }
    }

    const TestOnApp& test_;
    Attempt best_;
    std::vector<Attempt> rivals_;
    /// The first decision whose rivals were too many to try.
    std::size_t untriedFrom_ = SIZE_MAX;
    std::set<std::string> knownLost_;
};

void nameFailedCase(RunResult& result, const TestHeader& ofCase) {
    if (const std::string name = soleCaseOf(ofCase); !result.passed && !name.empty())
        result.details.push_back("in the case " + inQuotes(name));
}

} // namespace

Proposal proposeRepairs(const TestOnApp& test) {
    return Repairer(test).run();
}

Proposal proposeRepairs(const TestHeader& header, const OnAppOfCase& onAppOf) {
    std::vector<TestHeader> cases = headersOfCases(header);
    Proposal proposal;
    for (auto each = cases.begin(); each != cases.end(); ++each) {
        onAppOf(*each, [&](const TestOnApp& test) { proposal = proposeRepairs(test); });
        nameFailedCase(proposal.result, *each);
        if (!proposal.result.passed || !proposal.repairs.empty()) {
            cases.erase(each);
            break;
        }
    }
    for (auto other = cases.begin(); other != cases.end() && proposal.repairsTest(); ++other) {
        onAppOf(*other,
                [&](const TestOnApp& test) { proposal.result = runRepaired(test, proposal.repairs).result; });
        nameFailedCase(proposal.result, *other);
    }
    return proposal;
}

} // namespace reprise
