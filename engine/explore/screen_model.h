#pragma once

#include "engine/explore/moves.h"
#include "formats/reports/exploration.h"

#include <deque>
#include <mutex>
#include <random>
#include <set>
#include <unordered_map>

namespace reprise {

/// `Random` takes each move that is on offer with the same chance.
BOOST_DEFINE_ENUM_CLASS(ExploreStrategy, Guided, Random)

using MoveId = std::uint32_t;

/// What one walk brings to a choice.
struct WalkMemory {
    std::mt19937_64& random;
    /// It decides which controls this walk favours. Many steps among a few controls reach deeper than as many
    /// among all.
    std::uint64_t taste = random();
    /// The newest comes first.
    std::deque<MoveId> recent;
};

struct MoveOutcome {
    bool hasFailed = false;
    bool hasEndedApp = false;
    /// Whole ones, so that a quick app's walks depend only on the seed.
    std::int64_t seconds = 0;
};

/// What the explorer has learnt of the app: the screens and controls that it has seen, how often it has made
/// each move and after which others, and which controls each move brings up. Thread-safe.
class ScreenModel {
public:
    explicit ScreenModel(ExploreStrategy strategy) : strategy_(strategy) {}

    struct Offer {
        /// One for each move, in order.
        std::vector<MoveId> moves;
        bool hasNewControl = false;
    };
    Offer see(const std::string& screen, const std::vector<Move>& moves);
    /// A start is chosen as a move is, for what it leads to.
    MoveId startMove(std::size_t start, double share);

    struct Choice {
        /// In the offer.
        std::size_t position = 0;
        bool isOfUntouchedControl = false;
    };
    /// It counts the move as made. The offer must not be empty.
    Choice choose(const std::vector<MoveId>& offer, WalkMemory& walk);
    void learn(MoveId made, const MoveOutcome& outcome, const std::vector<MoveId>& before,
               const std::vector<MoveId>& after);

    /// Fills in the screens and the controls.
    void count(ExploredExtent& extent) const;

private:
    using ControlId = std::uint32_t;

    struct KnownControl {
        bool isWhole = false;
        /// The greatest interest among the moves that it had when it was last on offer.
        double worth = 0;
        std::size_t lastOffer = 0;
        double tries = 0;
        double failures = 0;
    };
    /// How often a control was on offer after a move, since that first brought it up.
    struct Lead {
        ControlId control = 0;
        std::uint32_t hits = 0;
        std::uint32_t chances = 0;
    };
    struct KnownMove {
        ControlId control = 0;
        double share = 1;
        double tries = 0;
        double failures = 0;
        double endings = 0;
        double seconds = 0;
        std::size_t lastOffer = 0;
        std::vector<Lead> leads;
        /// The worth of what it leads to, less a little for the step.
        double promise = 0;
    };

    MoveId idOf(const std::string& control, const std::string& manner, double share, bool isWhole);
    double noveltyOf(const KnownMove& move) const;
    double interestOf(const KnownMove& move) const { return std::max(noveltyOf(move), move.promise); }
    double weightOf(MoveId id, const WalkMemory& walk) const;
    void updatePromise(KnownMove& move) const;
    void spreadWorth();

    const ExploreStrategy strategy_;
    mutable std::mutex mutex_;
    std::set<std::string> screens_;
    std::unordered_map<std::string, ControlId> controlIds_;
    std::unordered_map<std::string, MoveId> moveIds_;
    std::vector<KnownControl> controls_;
    std::vector<KnownMove> moves_;
    /// How often one move has come soon after another.
    std::unordered_map<std::uint64_t, std::uint32_t> pairs_;
    std::size_t offers_ = 0;
    std::size_t learnt_ = 0;
};

} // namespace reprise
