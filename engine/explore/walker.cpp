#include "engine/explore/walker.h"

#include "formats/reports/evidence.h"

namespace reprise {
namespace {

using namespace std::chrono_literals;

/// A control was there a moment ago, so it is not waited for. An app that stays silent after this has a
/// step's usual time to respond before it counts as frozen.
constexpr StepPace hasty{.timeout = 400ms, .locateTimeout = 50ms};
/// A longer walk would take too long to shrink.
constexpr std::size_t longestWalk = 400;
constexpr std::size_t mostBlemishes = 1000;

/// From one start of the app until it ends, or has been driven for long enough.
class Walk {
public:
    Walk(SharedWalks& shared, std::size_t job, ExploredApp& app, std::size_t start, WalkMemory& memory)
        : shared_(shared), job_(job), app_(app), start_(start), memory_(memory),
          path_(start), request_{shared.settings.avoid} {
        for (const Check& invariant : shared.settings.invariants)
            if (appliesOnlyIfShown(invariant))
                request_.watched.push_back(invariant.target.value_or(Target()));
    }

    /// Fails if the walk could not begin.
    StepResult run(MoveId startMove) {
        const std::int64_t began = shared_.bench.clock();
        if (StepResult begun = begin(); !begun.passed)
            return begun;
        look();
        const std::int64_t startTime = shared_.bench.clock() - began;
        shared_.model.learn(startMove, {.seconds = startTime / 10'000}, {}, offer_);

        // Short walks are quick to shrink, and long ones pile up state. An app that is slow to start is kept.
        std::size_t movesLeft = std::size_t{20} << memory_.random() % 4;
        const std::int64_t keptUntil = startTime < 1000 ? 0 : began + 8 * startTime;
        for (std::size_t made = 0; made < longestWalk && !hasEnded_ && !offer_.empty() && !shared_.isOver() &&
                                   (movesLeft > 0 || shared_.bench.clock() < keptUntil);
             ++made)
            if (!makeMove() && movesLeft > 0)
                --movesLeft;
        if (!hasEnded_ && !isCancelled(shared_.bench.cancelled))
            judge(app_.awaitRest());
        return {};
    }

private:
    StepResult begin() {
        StepResult started = app_.restart();
        shared_.bench.logStart(job_, started);
        if (!started.passed)
            return started;
        ++shared_.walks;
        judge(started);
        const WalkStart& start = shared_.bench.starts[start_];
        for (const Entry& entry : start.entries) {
            StepOutcome outcome = app_.run(entry.step, {start.isStrict});
            shared_.bench.logStep(job_, outcome);
            path_.addStepOfStart(entry);
            judge(outcome.result);
            if (outcome.result.passed && hasEnded_)
                outcome.result.fail(Reason::NoApp, "it quits the app");
            if (!outcome.result.passed)
                return outcome.result;
        }
        return {};
    }

    /// Notes the faults in a result, and whether the app has ended.
    void judge(const StepResult& result) {
        std::vector<SeenFault> faults = faultsIn(result);
        if (result.reason == Reason::AppUnresponsive && !shared_.sightings.knows(faults.back())) {
            // It may only be slow.
            faults.pop_back();
            const StepResult later = app_.awaitRest();
            std::ranges::move(faultsIn(later), std::back_inserter(faults));
            hasEnded_ = !evidence::appRespondsAfter(later);
        } else {
            hasEnded_ = hasEnded_ || !evidence::appRespondsAfter(result) || result.exited;
        }
        hasEnded_ = hasEnded_ || result.reason == Reason::Cancelled;
        // Cancelling an app's only dialog commonly ends it with a code of its own.
        const bool mayGiveUp = offered_.showsOnlyDialogs && result.signal.empty();
        for (const SeenFault& fault : faults)
            if (!(fault.kind == FindingKind::Crash && mayGiveUp) && !isCancelled(shared_.bench.cancelled))
                noteFault(fault);
    }

    bool hasSeen(const SeenFault& fault) const {
        return std::ranges::any_of(faults_, [&](const SeenFault& seen) { return isSameFault(seen, fault); });
    }

    /// A later time in the same walk would only be a longer way there.
    void noteFault(const SeenFault& fault) {
        if (hasSeen(fault))
            return;
        faults_.push_back(fault);
        shared_.sightings.add(fault, path_.way());
    }

    /// It leaves the offer empty if the app has ended or shows nothing.
    void look() {
        // An app may show nothing for a moment, between two windows or while it is busy.
        constexpr int mostLooks = 3;
        offer_.clear();
        for (int looks = 0; looks < mostLooks && offer_.empty() && !hasEnded_; ++looks) {
            if (looks > 0)
                judge(app_.awaitRest());
            LookAtControls now = hasEnded_ ? LookAtControls() : app_.look(request_);
            judge(now.result);
            if (!hasEnded_ && !now.offered.controls.empty())
                see(std::move(now.offered));
        }
        if (!hasEnded_ && !offer_.empty())
            checkInvariants();
    }

    void see(wire::OfferedControls offered) {
        offered_ = std::move(offered);
        moves_ = movesFor(offered_, offered_.fileChooser.open ? app_.files() : Strings());
        ScreenModel::Offer offer = shared_.model.see(offered_.screen, moves_);
        offer_ = std::move(offer.moves);
        const LookAtControls closer = offer.hasNewControl
                                          ? app_.look({.avoid = request_.avoid, .withBlemishes = true})
                                          : LookAtControls();
        judge(closer.result);

        WalkRemarks& remarks = shared_.remarks;
        const std::lock_guard lock(remarks.mutex);
        remarks.avoided.insert(offered_.avoided.begin(), offered_.avoided.end());
        for (const Blemish& blemish : closer.offered.blemishes)
            if (remarks.blemishes.size() < mostBlemishes &&
                std::ranges::count(remarks.blemishes, blemish) == 0)
                remarks.blemishes.push_back(blemish);
    }

    void checkInvariants() {
        std::size_t watched = 0;
        for (std::size_t at = 0; at < shared_.settings.invariants.size() && !hasEnded_; ++at) {
            const Check& invariant = shared_.settings.invariants[at];
            const bool applies =
                !appliesOnlyIfShown(invariant) || std::ranges::count(offered_.shown, watched++) > 0;
            if (applies && checkInvariant(at, invariant).reason == Reason::Ambiguous)
                checkEachMatch(at, invariant);
        }
    }

    /// A check fails for a target with several matches, which would let all of them go unchecked.
    void checkEachMatch(std::size_t position, Check invariant) {
        constexpr int mostMatches = 50;
        for (int nth = 1; invariant.target && nth <= mostMatches && !hasEnded_; ++nth) {
            invariant.target->nth = nth;
            if (checkInvariant(position, invariant).hasLostTarget())
                return;
        }
    }

    StepResult checkInvariant(std::size_t position, const Check& invariant) {
        if (hasSeen(brokenInvariant(invariant, {})))
            return {};
        const auto checkWithin = [&](std::chrono::milliseconds timeout) {
            Check check = invariant;
            check.timeout = timeout;
            StepResult result = app_.run(expectStep(check), hasty).result;
            judge(result);
            return result;
        };
        StepResult result = checkWithin(0ms);
        // If no shorter way can come of it, the wait is spared.
        if (breaksInvariant(invariant, result) &&
            shared_.sightings.wants(brokenInvariant(invariant, result), path_.way().steps.size()))
            result = checkWithin(patienceFor(invariant));
        if (breaksInvariant(invariant, result))
            noteFault(brokenInvariant(invariant, result));

        const std::lock_guard lock(shared_.remarks.mutex);
        if (result.passed || breaksInvariant(invariant, result))
            shared_.remarks.checkedInvariants.insert(position);
        else if (!hasEnded_)
            shared_.remarks.refusedInvariants[position] = result.message;
        return result;
    }

    /// Tells whether it has touched a control for the first time.
    bool makeMove() {
        const std::int64_t began = shared_.bench.clock();
        const ScreenModel::Choice choice = shared_.model.choose(offer_, memory_);
        const std::vector<MoveId> before = offer_;
        const Move& move = moves_[choice.position];
        const StepOutcome outcome = app_.run({move.action}, hasty);
        shared_.bench.logStep(job_, outcome);
        shared_.actions += outcome.delivered ? 1 : 0;
        path_.add(move, outcome, screenOf(offered_));
        judge(outcome.result);
        look();
        shared_.model.learn(
            before[choice.position],
            {!outcome.result.passed && !hasEnded_, hasEnded_, (shared_.bench.clock() - began) / 1000}, before,
            offer_);
        shared_.onAction();
        return choice.isOfUntouchedControl;
    }

    SharedWalks& shared_;
    std::size_t job_;
    ExploredApp& app_;
    std::size_t start_;
    WalkMemory& memory_;
    WalkedPath path_;
    wire::ReadControls request_;

    /// These three tell what the app offers now.
    wire::OfferedControls offered_;
    std::vector<Move> moves_;
    std::vector<MoveId> offer_;
    std::vector<SeenFault> faults_;
    bool hasEnded_ = false;
};

} // namespace

void walkUntilDeadline(SharedWalks& shared, std::size_t job) {
    std::seed_seq seeds{shared.settings.seed, static_cast<std::int64_t>(job)};
    std::mt19937_64 random(seeds);
    const std::vector<WalkStart>& starts = shared.bench.starts;
    std::unique_ptr<ExploredApp> app;
    std::size_t startOfApp = 0;
    std::set<std::size_t> workingStarts;
    while (!shared.isOver()) {
        std::vector<std::size_t> usable;
        std::vector<MoveId> offer;
        std::unique_lock lock(shared.remarks.mutex);
        for (std::size_t start = 0; start < starts.size(); ++start) {
            if (shared.remarks.failedStarts.contains(start))
                continue;
            usable.push_back(start);
            // However many tests there are, the app as it starts keeps a fair part.
            offer.push_back(shared.model.startMove(
                start, starts[start].entries.empty() ? 1 + static_cast<double>(starts.size()) / 4 : 1));
        }
        lock.unlock();
        if (usable.empty())
            return;

        WalkMemory memory{random};
        const std::size_t chosen = shared.model.choose(offer, memory).position;
        const std::size_t start = usable[chosen];
        if (!app || startOfApp != start) {
            // The old one goes first, because an app may allow only one instance.
            app.reset();
            app = shared.bench.open(startOfApp = start);
        }
        const StepResult result = Walk(shared, job, *app, start, memory).run(offer[chosen]);
        // A start that has worked before gets one more try.
        if (result.passed) {
            workingStarts.insert(start);
        } else if (workingStarts.erase(start) == 0 && !isCancelled(shared.bench.cancelled)) {
            lock.lock();
            shared.remarks.failedStarts.emplace(start, result);
        }
    }
}

} // namespace reprise
