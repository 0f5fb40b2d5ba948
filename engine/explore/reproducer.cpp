#include "engine/explore/reproducer.h"

#include "engine/explore/walked_path.h"
#include "engine/repair/fewest_steps.h"
#include "formats/reports/evidence.h"

#include <cmath>
#include <numeric>

namespace reprise {
namespace {

using namespace std::chrono_literals;

/// With `Patient`, each step waits for the timers of the one before, and a test's own checks are left out.
/// Few faults need the haste of a walk, or those checks as waits.
enum class ReplayStyle { Patient, AsWalked };

/// A step whose target does not come is left out, which drops what has depended on a step that was cut.
constexpr int mostLeftOut = 6;

std::vector<Entry> entriesOf(const WayToFault& way, ReplayStyle style) {
    std::vector<Entry> entries;
    for (const WalkedStep& walked : way.steps) {
        Entry& entry = entries.emplace_back(walked.entry);
        entry.groups.clear();
        entry.effects.clear();
        // A picture is stored beside its own test.
        std::erase_if(entry.step.checks, [&](const Check& check) {
            return style == ReplayStyle::Patient || check.picture || check.soft;
        });
        if (style == ReplayStyle::Patient)
            std::erase(entry.step.waive, StrictRule::EarlierTimers);
    }
    return entries;
}

/// Replays some of the steps of one way, and tells whether the fault comes.
class FaultReplay {
public:
    FaultReplay(const SeenFault& fault, const WayToFault& way, ReplayStyle style, ExploredApp& app)
        : fault_(fault), way_(way), entries_(entriesOf(way, style)), took_(entries_.size()),
          app_(app), best_{way.start} {}

    /// Gives the steps up to the fault, less those that were left out.
    std::optional<Picks> attempt(const Picks& picks) {
        allow_.clear();
        refused_.clear();
        hasEnded_ = false;
        const StepResult started = app_.restart();
        if (!started.passed)
            return std::nullopt;
        Picks ran;
        bool hasCome = showsFault(started) || (picks.empty() && isInvariantBroken());
        int leftOut = 0;
        for (std::size_t at = 0; at < picks.size() && !hasCome && !hasEnded_ && leftOut <= mostLeftOut;
             ++at) {
            const Step& step = entries_[picks[at]].step;
            if (!step.acts() && step.checks.empty())
                continue;
            const StepOutcome outcome = app_.run(step, paceOf(picks, at, ran.empty()));
            if (!isMeasured_ && outcome.result.passed)
                took_[picks[at]] = std::chrono::milliseconds(std::llround(outcome.result.ms.value_or(0)));
            hasCome = showsFault(outcome.result);
            if (!outcome.result.passed && outcome.delivered && evidence::appRespondsAfter(outcome.result))
                refused_.insert(picks[at]);
            if (outcome.result.passed || (outcome.delivered && (hasCome || !step.is<steps::Menu>())))
                ran.push_back(picks[at]);
            else
                ++leftOut;
            hasCome = hasCome || isInvariantBroken();
        }
        if (!hasCome && (hasEnded_ || !showsFault(app_.awaitRest())))
            return std::nullopt;
        keep(ran);
        return ran;
    }

    /// Of the last attempt in which the fault came.
    const FindingTest& best() const { return best_; }

private:
    /// Once the fault has come, a step is not waited for much longer than it took then.
    StepPace paceOf(const Picks& picks, std::size_t at, bool isFirst) const {
        const std::chrono::milliseconds took = std::max(took_[picks[at]], isFirst ? firstTook_ : 0ms);
        // A step of the test that the walk started with may have to wait, as for a login.
        const bool isOfWalk = !way_.steps[picks[at]].screen.key.empty();
        StepPace pace{.isStrict = true};
        if (isMeasured_ || isOfWalk)
            pace.locateTimeout = isMeasured_ ? 30ms + 3 * took : isFirst ? 3s : 700ms;
        // A freeze shows only once the step's time is up.
        if (isMeasured_ || (isOfWalk && fault_.kind == FindingKind::Freeze))
            pace.timeout = 500ms + 3 * took;
        pace.awaitsTimers = at + 1 == picks.size() ||
                            !includesRule(entries_[picks[at + 1]].step.waive, StrictRule::EarlierTimers);
        return pace;
    }

    bool showsFault(const StepResult& result) {
        bool isShown = false;
        for (const SeenFault& each : faultsIn(result)) {
            const bool isIt = isSameFault(each, fault_);
            isShown = isShown || isIt;
            if (const std::string pattern = each.error && !isIt ? allowPatternFor(*each.error) : "";
                !pattern.empty() && std::ranges::count(allow_, pattern) == 0)
                allow_.push_back(pattern);
        }
        // An app that is only slow goes on.
        if (!isShown && result.reason == Reason::AppUnresponsive && !std::exchange(isWaiting_, true)) {
            isShown = showsFault(app_.awaitRest());
            isWaiting_ = false;
            return isShown;
        }
        hasEnded_ =
            !evidence::appRespondsAfter(result) || result.exited || result.reason == Reason::Cancelled;
        return isShown;
    }

    bool isInvariantBroken() {
        if (!fault_.invariant)
            return false;
        for (const std::chrono::milliseconds timeout : {0ms, patienceFor(*fault_.invariant)}) {
            Check check = *fault_.invariant;
            check.timeout = timeout;
            const StepResult result = hasEnded_ ? StepResult() : app_.run(expectStep(check), {true}).result;
            if (!hasEnded_)
                showsFault(result);
            if (!breaksInvariant(check, result))
                return false;
        }
        return true;
    }

    void keep(const Picks& ran) {
        if (!std::exchange(isMeasured_, true) && !ran.empty())
            firstTook_ = took_[ran.front()];
        best_.allow = allow_;
        best_.entries.clear();
        for (const std::size_t at : ran) {
            if (!refused_.contains(at))
                best_.entries.push_back(entries_[at]);
            else
                for (const Step& step : literalStepsFor(entries_[at].step))
                    best_.entries.push_back({step});
        }
    }

    const SeenFault& fault_;
    const WayToFault& way_;
    const std::vector<Entry> entries_;
    std::vector<std::chrono::milliseconds> took_;
    /// The first step may have to wait for the app to finish starting.
    std::chrono::milliseconds firstTook_{0};
    ExploredApp& app_;
    FindingTest best_;
    Strings allow_;
    /// The steps of this attempt that have failed after their input went out. A test would end there.
    std::set<std::size_t> refused_;
    bool isMeasured_ = false;
    bool hasEnded_ = false;
    bool isWaiting_ = false;
};

/// Most faults need only the last few steps, and the way to their screen. That is far quicker to try than a
/// long walk.
std::vector<Picks> firstTries(const WayToFault& way, ReplayStyle style) {
    const std::size_t size = way.steps.size();
    // What is set up in the dialogs before an app's first window, such as its language, matters to all later
    // steps.
    const auto isInWindow = [](const WalkedStep& step) { return step.screen.role == Role::Window; };
    const auto setUp =
        static_cast<std::size_t>(std::ranges::find_if(way.steps, isInWindow) - way.steps.begin());
    std::vector<Picks> tries;
    for (const std::size_t tail : {std::size_t{1}, std::size_t{5}, std::size_t{20}, size}) {
        if (tail > size || (tail < size && style == ReplayStyle::AsWalked))
            continue;
        Picks picks = tail == size
                          ? Picks()
                          : directRoute(way.steps, tail == 1 || setUp > size - tail ? 0 : setUp, size - tail);
        picks.resize(picks.size() + tail);
        std::iota(picks.end() - static_cast<std::ptrdiff_t>(tail), picks.end(), size - tail);
        if (std::ranges::count(tries, picks) == 0)
            tries.push_back(std::move(picks));
    }
    return tries;
}

/// Cuts whole visits to dialogs and menus, because half of one leaves all later steps behind an open dialog.
Picks withFewestVisits(const Picks& failing, const WayToFault& way, FaultReplay& replay,
                       const Cancelled& isTimeUp) {
    std::vector<Picks> visits;
    for (const std::size_t at : failing) {
        if (visits.empty() || way.steps[at].screen.role == Role::Window)
            visits.emplace_back();
        visits.back().push_back(at);
    }
    Picks fewest = failing;
    const auto attempt = [&](const Picks& chosen) -> std::optional<Picks> {
        Picks steps;
        for (const std::size_t visit : chosen)
            std::ranges::copy(visits[visit], std::back_inserter(steps));
        const std::optional<Picks> ran = replay.attempt(steps);
        if (!ran)
            return std::nullopt;
        fewest = *ran;
        Picks needed = chosen;
        std::erase_if(needed, [&](std::size_t visit) {
            return std::ranges::find_first_of(visits[visit], *ran) == visits[visit].end();
        });
        return needed;
    };
    Picks all(visits.size());
    std::iota(all.begin(), all.end(), 0);
    fewestSteps(all, {.attempt = attempt, .cancelled = isTimeUp});
    return fewest;
}

std::optional<FindingTest> shrunk(const SeenFault& fault, const WayToFault& way, ReplayStyle style,
                                  const ExploreBench& bench, const Cancelled& isTimeUp) {
    const std::unique_ptr<ExploredApp> app = bench.open(way.start);
    FaultReplay replay(fault, way, style, *app);
    for (const Picks& picks : firstTries(way, style)) {
        if (const std::optional<Picks> ran =
                isCancelled(bench.cancelled) ? std::nullopt : replay.attempt(picks)) {
            fewestSteps(withFewestVisits(*ran, way, replay, isTimeUp),
                        {.attempt = std::bind_front(&FaultReplay::attempt, &replay), .cancelled = isTimeUp});
            return replay.best();
        }
    }
    return std::nullopt;
}

/// Once the bug is mended, the app may well answer the last step with a dialog.
FindingTest completed(FindingTest test, const SeenFault& fault) {
    std::erase_if(test.entries,
                  [](const Entry& entry) { return !entry.step.acts() && entry.step.checks.empty(); });
    if (test.entries.empty())
        test.entries.emplace_back();
    Entry& last = test.entries.back();
    if (fault.invariant)
        last.step.checks.push_back(*fault.invariant);
    if (!last.step.acts() && last.step.checks.empty())
        last.step.checks.push_back({.target = Target::ofWindow("main")});
    for (Entry& entry : test.entries)
        entry.leavesDialog = &entry == &last;
    return test;
}

/// For steps that the fault needs, and whose result a strict test would object to.
FindingTest withRulesWaived(FindingTest test) {
    for (Entry& entry : test.entries)
        for (const StrictRule rule : {StrictRule::Timers, StrictRule::ClickTaken, StrictRule::TypedValue,
                                      StrictRule::Selected, StrictRule::ErrorBox})
            if (entry.step.acts())
                addRule(entry.step.waive, rule);
    return test;
}

std::optional<SeenFault> faultInRun(const RunResult& run, const SeenFault& wanted, std::size_t steps) {
    if (wanted.invariant && run.step == steps && run.checkSentence == wanted.gist &&
        breaksInvariant(*wanted.invariant, run)) {
        SeenFault fault = brokenInvariant(*wanted.invariant, run);
        fault.output = run.output.value_or("");
        return fault;
    }
    for (SeenFault& fault : run.passed ? std::vector<SeenFault>() : faultsIn(run))
        // Damaged memory ends an app at another place each time.
        if (isSameFault(fault, wanted) ||
            (fault.kind == FindingKind::Crash && wanted.kind == FindingKind::Crash))
            return std::move(fault);
    return std::nullopt;
}

} // namespace

Reproduction reproduce(const MergedFault& merged, const std::string& name, const ExploreBench& bench) {
    const SeenFault& fault = merged.fault;
    const std::int64_t deadline = bench.clock() + std::chrono::milliseconds(longestShrinking).count();
    const Cancelled isTimeUp = [&] { return bench.clock() > deadline || isCancelled(bench.cancelled); };

    // Another way may shrink to fewer steps, which matters only while there are more than a few.
    constexpr std::size_t shortEnough = 3;
    std::vector<FindingTest> tests;
    const auto length = [](const FindingTest& test) { return test.entries.size(); };
    for (const ReplayStyle style : {ReplayStyle::Patient, ReplayStyle::AsWalked}) {
        for (const WayToFault& way : merged.ways) {
            const bool isFirstWay = &way == &merged.ways.front();
            if ((!tests.empty() && length(tests.front()) <= shortEnough) || (isTimeUp() && !isFirstWay))
                break;
            if (auto test = shrunk(fault, way, style, bench, isTimeUp))
                tests.insert(std::ranges::upper_bound(tests, length(*test), {}, length), std::move(*test));
        }
        if (!tests.empty())
            break;
    }

    const bool ranOutOfTime = isTimeUp() && !tests.empty() && length(tests.front()) > 2 * shortEnough;
    const WayToFault& shortest = merged.ways.front();
    Reproduction result{completed({shortest.start, entriesOf(shortest, ReplayStyle::AsWalked)}, fault),
                        fault,
                        {},
                        "It did not come again when its steps were replayed."};
    for (const FindingTest& found : tests) {
        for (const FindingTest& test : {completed(found, fault), withRulesWaived(completed(found, fault))}) {
            RunResult run = bench.runAsTest(test, name);
            if (std::optional<SeenFault> again = faultInRun(run, fault, test.entries.size()))
                return {test, std::move(*again), std::move(run), {}, ranOutOfTime};
            result.test = completed(found, fault);
            result.doubt = "It came again in a replay, but its test " +
                           (run.passed ? "passed." : "failed in another way: " + run.message + ".");
        }
    }
    if (isCancelled(bench.cancelled))
        result.doubt = "The run was stopped before it was replayed.";
    return result;
}

} // namespace reprise
