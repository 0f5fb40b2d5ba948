#include "engine/prove/replays.h"

#include "engine/prove/varying_text.h"
#include "engine/record/rewrites.h"
#include "formats/base/text.h"

namespace reprise {
namespace {

using namespace std::chrono_literals;

constexpr auto pollInterval = 40ms;
constexpr std::chrono::milliseconds shortestPatience = 2s;
constexpr std::chrono::milliseconds longestPatience = 15s;
/// Longer than the tick of a clock.
constexpr auto restlessTime = 1100ms;
constexpr std::chrono::milliseconds longestLingering = 3s;
/// Each may learn of more that varies, and so get further than the one before.
constexpr std::size_t mostPatientRuns = 8;

template <class Lines>
Lines withoutMoments(const auto& lines, bool keepsDates) {
    Lines result;
    for (const ScreenLine& line : lines) {
        // A text may have been made unique after it was shown.
        const std::string text = replaced(line.text, uniqueText(""), "");
        result.insert({line.place, keepsDates ? withoutTimes(text) : withoutTimesAndDates(text)});
    }
    return result;
}

/// Looks at the app of one run.
class Looks {
public:
    Looks(const StepsToProve& steps, const ProofBench& bench, ProofApp& app)
        : steps_(steps), bench_(bench), app_(app) {}

    std::optional<ScreenLines> look() const {
        const bool keepsDates = std::ranges::none_of(
            steps_, [](const StepToProve& step) { return step.shown && !step.shown->keepsDates; });
        const std::optional<wire::WholeScreen> screen = app_.readScreen(false);
        return screen ? std::optional(withoutMoments<ScreenLines>(screen->lines, keepsDates)) : std::nullopt;
    }

    /// Adds what it sees to `seen`, until each of the lines has been as it was shown. Gives whether that
    /// happened in time.
    bool await(std::size_t at, LineSet lines, std::chrono::milliseconds patience,
               std::vector<ScreenLines>& seen) const {
        const std::optional<ShownScreen>& shown = steps_[at].shown;
        const std::int64_t start = bench_.clock();
        for (auto screen = look(); screen && shown; screen = look()) {
            std::erase_if(lines,
                          [&](const ScreenLine& line) { return agreeAbout(line, shown->lines, *screen); });
            if (seen.empty() || seen.back() != *screen)
                seen.push_back(std::move(*screen));
            if (lines.empty() || bench_.since(start) >= patience || isCancelled(bench_.cancelled))
                break;
            bench_.pause(pollInterval);
        }
        return lines.empty();
    }

    /// Time may have done something in the demonstration, such as clearing a message from an earlier step.
    std::chrono::milliseconds patienceAt(std::size_t at, std::int64_t runStart) const {
        const std::optional<ShownScreen>& shown = steps_[at].shown;
        const auto lead = (shown ? shown->sinceFirst : 0ms) - bench_.since(runStart);
        return std::clamp(lead + shortestPatience, shortestPatience, longestPatience);
    }

    /// Stays for a while after this step. Gives the lines that were as shown, and have
    /// then changed for good.
    LineSet linesThatGoWrong(std::size_t at, std::chrono::milliseconds time,
                             std::vector<ScreenLines>& seen) const {
        const std::optional<ShownScreen>& shown = steps_[at].shown;
        if (!shown || seen.empty())
            return {};
        const ScreenLines first = seen.back();
        bench_.pause(time);
        await(at, {}, 0ms, seen);
        LineSet lines;
        std::ranges::set_symmetric_difference(first, seen.back(), std::inserter(lines, lines.end()));
        const auto isNoFault = [&](const ScreenLine& line) {
            return !agreeAbout(line, shown->lines, first) || agreeAbout(line, shown->lines, seen.back());
        };
        std::erase_if(lines, isNoFault);
        // A line that has only taken the place of one that was never as shown is of something that varies.
        std::erase_if(lines, [&](const ScreenLine& line) {
            return std::ranges::any_of(first, [&](const ScreenLine& earlier) {
                return earlier.place == line.place && !shown->lines.contains(earlier);
            });
        });
        await(at, lines, shortestPatience, seen);
        std::erase_if(lines, isNoFault);
        return lines;
    }

    std::set<std::string> placesThatChangeFrom(const ScreenLines& before) const {
        bench_.pause(restlessTime);
        const ScreenDelta delta = deltaBetween(before, look().value_or(before));
        std::set<std::string> places;
        for (const ScreenLine& line : delta.added)
            places.insert(line.place);
        return places;
    }

private:
    const StepsToProve& steps_;
    const ProofBench& bench_;
    ProofApp& app_;
};

Mismatch mismatchOfFailure(const RunResult& failure, std::size_t steps) {
    Mismatch mismatch{.kind = Mismatch::Kind::Fails, .failure = failure};
    if (failure.step && failure.reason != Reason::Cancelled)
        mismatch.at = *failure.step - 1;
    // The app has failed as it quit.
    else if (failure.steps == steps && failure.reason != Reason::Cancelled)
        mismatch.at = steps - 1;
    return mismatch;
}

/// For a replay that fails though the first two have passed.
Mismatch mismatchOfFlakyRun(const RunResult& failure, std::size_t steps) {
    Mismatch mismatch = mismatchOfFailure(failure, steps);
    mismatch.isSteady = false;
    return mismatch;
}

} // namespace

void makeComparable(StepsToProve& steps, std::int64_t now) {
    const bool keepsDates = std::ranges::all_of(steps, [&](const StepToProve& step) {
        return !step.shown || localTime(step.shown->time, "%F") == localTime(now, "%F");
    });
    for (std::size_t at = 0; at < steps.size(); ++at) {
        std::optional<ShownScreen>& shown = steps[at].shown;
        if (at + 1 < steps.size() && !steps[at + 1].shown && onlyWatches(steps[at + 1].entry.step))
            shown.swap(steps[at + 1].shown);
        if (!shown)
            continue;
        shown->lines = withoutMoments<ScreenLines>(shown->lines, keepsDates);
        shown->changed = withoutMoments<LineSet>(shown->changed, keepsDates);
        shown->keepsDates = keepsDates;
    }
}

bool isRestingPoint(const StepsToProve& steps, std::size_t at) {
    if (at + 1 == steps.size())
        return true;
    const Step& next = steps[at + 1].entry.step;
    return !next.is<steps::Wait>() && !includesRule(next.waive, StrictRule::EarlierTimers);
}

void takeScreensFromRun(StepsToProve& steps, const ProofBench& bench) {
    for (StepToProve& step : steps)
        step = {std::move(step.entry)};
    bench.onProgress("Running it once, to have something to compare with");
    ScreenLines before;
    std::int64_t start = 0;
    const auto between = [&](std::size_t done, ProofApp& app) {
        if (done > 0 && !isRestingPoint(steps, done - 1))
            return true;
        bench.pause(restingTime);
        const ScreenLines now = Looks(steps, bench, app).look().value_or(before);
        if (done == 0) {
            start = bench.clock();
        } else {
            ShownScreen& screen = steps[done - 1].shown.emplace(
                ShownScreen{.lines = now, .png = app.picture(), .sinceFirst = bench.since(start)});
            std::ranges::set_symmetric_difference(before, now,
                                                  std::inserter(screen.changed, screen.changed.end()));
        }
        before = now;
        return true;
    };
    bench.run({.entries = entriesOf(steps), .between = between});
}

bool reachesShown(const StepsToProve& steps, std::size_t at, const LineSet& lines, const ProofBench& bench) {
    bool reaches = false;
    const std::int64_t start = bench.clock();
    const auto between = [&](std::size_t done, ProofApp& app) {
        if (done != at + 1)
            return true;
        const Looks looks(steps, bench, app);
        std::vector<ScreenLines> seen;
        reaches = looks.await(at, lines, looks.patienceAt(at, start), seen);
        return false;
    };
    bench.run({.entries = entriesOf(steps), .between = between});
    return reaches;
}

RunResult Replays::replayFast(const LineSet& awaitedAtEnd) {
    SeenRun run;
    std::int64_t start = 0;
    std::int64_t stepStart = 0;
    durations_.clear();
    const auto between = [&](std::size_t done, ProofApp& app) {
        const Looks looks(steps_, bench_, app);
        if (done == 0) {
            run.start = looks.look().value_or(ScreenLines());
            start = bench_.clock();
        } else {
            const std::size_t at = done - 1;
            durations_.push_back(bench_.since(stepStart));
            std::vector<ScreenLines> seen;
            const bool awaits = !awaitedAtEnd.empty() && at == comparison_.lastShownStep();
            if (steps_[at].shown &&
                !looks.await(at, awaits ? awaitedAtEnd : LineSet(), looks.patienceAt(at, start), seen))
                pictures_[at] = app.picture();
            if (!seen.empty())
                run.screens[at] = std::move(seen);
        }
        stepStart = bench_.clock();
        return true;
    };
    RunResult result = bench_.run({entriesOf(steps_), awaitedAtEnd.empty(), between});
    comparison_.runs.push_back(std::move(run));
    return result;
}

/// It ends at the first step whose differences stay.
void Replays::replayPatiently() {
    SeenRun& run = comparison_.runs.emplace_back(SeenRun{.isPatient = true});
    std::int64_t start = 0;
    const auto between = [&](std::size_t done, ProofApp& app) {
        const Looks looks(steps_, bench_, app);
        if (done == 0) {
            run.start = looks.look().value_or(ScreenLines());
            start = bench_.clock();
        }
        if (done == 0)
            return true;
        const std::size_t at = done - 1;
        // The person may have gone on before a timer fired, so the app is seen both before and after.
        std::vector<ScreenLines> seen;
        const bool hasCome = looks.await(at, lacksOfFastRuns_[at], looks.patienceAt(at, start), seen);
        if (isRestingPoint(steps_, at))
            app.awaitTimers();
        looks.await(at, {}, 0ms, seen);
        if (seen.empty())
            return true;
        run.screens[at] = seen;
        if (hasCome || comparison_.differencesAt(at).empty())
            return true;
        pictures_[at] = app.picture();
        run.restlessPlaces.merge(looks.placesThatChangeFrom(seen.back()));
        return comparison_.differencesAt(at).empty();
    };
    bench_.run({.entries = entriesOf(steps_), .between = between, .leavesTimers = true});
}

std::size_t Replays::patientRunsAt(std::size_t at) const {
    return std::ranges::count_if(
        comparison_.runs, [&](const SeenRun& run) { return run.isPatient && run.screens.contains(at); });
}

/// A fast replay may only be early, and two runs may agree by chance. So two patient ones must see it too.
std::optional<Mismatch> Replays::confirmDifference() {
    for (std::size_t at = 0; at < steps_.size(); ++at)
        lacksOfFastRuns_[at] = steps_[at].shown ? comparison_.differencesAt(at) : LineSet();
    for (std::size_t made = 0;; ++made) {
        const std::optional<std::size_t> at = comparison_.firstDifferingStep();
        if (!at || isCancelled(bench_.cancelled))
            return std::nullopt;
        if (patientRunsAt(*at) >= 2 || made == mostPatientRuns) {
            const auto last = std::find_if(comparison_.runs.rbegin(), comparison_.runs.rend(),
                                           [&](const SeenRun& run) { return run.screens.contains(*at); });
            return Mismatch{Mismatch::Kind::Differs, at, comparison_.differencesAt(*at),
                            last->screens.at(*at).back(), pictures_[*at]};
        }
        bench_.onProgress("Looking again at step " + std::to_string(*at + 1));
        replayPatiently();
        // What has turned out to vary is not waited for again.
        std::erase_if(lacksOfFastRuns_[*at],
                      [&](const ScreenLine& line) { return comparison_.isExcused(line, *at); });
    }
}

std::optional<Mismatch> Replays::findLackOfTime() {
    LineSet lines = comparison_.leftBehindByFastRuns();
    // A patient run that never saw anything come has agreed by chance.
    const bool hasWaited = std::ranges::any_of(comparison_.runs, [](const SeenRun& run) {
        return run.isPatient &&
               std::ranges::any_of(run.screens, [](const auto& seen) { return seen.second.size() > 1; });
    });
    if (lines.empty() || !hasWaited)
        return std::nullopt;
    bench_.onProgress("Seeing whether a fast replay catches up");
    if (const RunResult result = replayFast(lines); !result.passed)
        return mismatchOfFlakyRun(result, steps_.size());
    lines = comparison_.leftBehindByFastRuns();
    const std::size_t last = comparison_.lastShownStep().value_or(0);
    if (lines.empty() || !comparison_.runs.back().screens.contains(last))
        return std::nullopt;
    Mismatch mismatch{Mismatch::Kind::NeedsTime, last, lines, comparison_.runs.back().screens.at(last).back(),
                      pictures_[last]};
    mismatch.shownAt = last;
    for (const ScreenLine& line : lines)
        mismatch.at = std::min(mismatch.at.value_or(last), comparison_.firstStepWithout(line));
    mismatch.slowStep = mismatch.at.value_or(last);
    for (const auto& [at, lacks] : lacksOfFastRuns_)
        if (at < mismatch.at && !lacks.empty())
            mismatch.slowStep = at;
    return mismatch;
}

/// A fast replay is over before a late effect has come, such as an error that takes the place of "Saved".
std::optional<Mismatch> Replays::findLateChange() {
    const std::size_t last = steps_.size() - 1;
    const std::optional<ShownScreen>& shown = steps_[last].shown;
    // It must not stay longer than the demonstration did, or it would see a message expire.
    const auto time = shown ? std::min(shown->lasted * 3 / 4 - durations_.back(), longestLingering) : 0ms;
    if (time < restingTime)
        return std::nullopt;
    const auto linger = [&] {
        Mismatch found{Mismatch::Kind::ChangesLate, last};
        bool hasLingered = false;
        const auto between = [&](std::size_t done, ProofApp& app) {
            if (done < steps_.size())
                return true;
            hasLingered = true;
            const Looks looks(steps_, bench_, app);
            std::vector<ScreenLines> seen;
            looks.await(last, {}, 0ms, seen);
            found.lines = looks.linesThatGoWrong(last, time, seen);
            std::erase_if(found.lines,
                          [&](const ScreenLine& line) { return comparison_.isExcused(line, last); });
            if (!found.lines.empty()) {
                found.replayed = seen.back();
                found.png = app.picture();
            }
            return true;
        };
        bench_.onProgress("Seeing whether the end stays as it is");
        const RunResult result = bench_.run({.entries = entriesOf(steps_), .between = between});
        if (result.passed)
            return found;
        Mismatch failure = mismatchOfFlakyRun(result, steps_.size());
        failure.isAfterLastStep = hasLingered && result.softFailures.empty();
        return failure;
    };
    Mismatch first = linger();
    if (first.kind == Mismatch::Kind::Fails)
        return first;
    if (first.lines.empty())
        return std::nullopt;
    Mismatch second = linger();
    if (second.kind == Mismatch::Kind::Fails || second.lines == first.lines)
        return second;
    return std::nullopt;
}

std::optional<Mismatch> Replays::findMismatch() {
    std::vector<Mismatch> failures;
    for (const char* purpose : {"Replaying it", "Replaying it again, to learn what varies"}) {
        bench_.onProgress(purpose);
        if (const RunResult result = replayFast(); !result.passed)
            failures.push_back(mismatchOfFailure(result, steps_.size()));
        if (!failures.empty() && !failures.back().at)
            return failures.back();
    }
    // A step that fails is often the victim of an earlier one, and no replay has a screen after it.
    std::optional<Mismatch> mismatch = confirmDifference();
    if (!failures.empty() && (!mismatch || mismatch->at > failures.front().at)) {
        mismatch = failures.front();
        mismatch->isSteady = failures.size() == 2 && failures.front().at == failures.back().at;
    }
    if (!mismatch)
        mismatch = findLackOfTime();
    if (!mismatch)
        mismatch = findLateChange();
    if (isCancelled(bench_.cancelled))
        return mismatchOfFailure(failedResult(Reason::Cancelled, "the proof was stopped"), steps_.size());
    return mismatch;
}

void Replays::awaitShown(std::size_t at, ProofApp& app) const {
    const auto lacks = lacksOfFastRuns_.find(at);
    if (lacks == lacksOfFastRuns_.end())
        return;
    LineSet lines = lacks->second;
    std::erase_if(lines, [&](const ScreenLine& line) { return comparison_.isExcused(line, at); });
    std::vector<ScreenLines> seen;
    Looks(steps_, bench_, app).await(at, lines, shortestPatience, seen);
}

} // namespace reprise
