#include "engine/explore/screen_model.h"

#include <algorithm>
#include <cmath>

namespace reprise {
namespace {

/// How many earlier moves a move is paired with.
constexpr std::size_t recentMoves = 5;
/// What is left of a control's worth one step before it.
constexpr double discountPerStep = 0.85;
/// The same for a control that was seen earlier than the move's own. Otherwise each dialog would be left at
/// once, for the slightly greater worth of some other.
constexpr double discountForGoingBack = 0.4;
constexpr double untouchedBonus = 2;
/// After this many moves the worth of each control is worked out anew.
constexpr std::size_t spreadInterval = 8;

std::uint64_t pairOf(MoveId earlier, MoveId later) {
    return std::uint64_t{earlier} << 32 | later;
}

/// The same for one walk and control. One control in four is favoured.
double favourOf(std::uint64_t taste, std::uint32_t control) {
    constexpr std::uint64_t goldenRatio = 0x9E3779B97F4A7C15;
    std::uint64_t mixed = (taste + control) * goldenRatio;
    mixed = (mixed ^ mixed >> 32) * goldenRatio;
    return mixed >> 62 == 0 ? 6 : 1;
}

} // namespace

MoveId ScreenModel::idOf(const std::string& control, const std::string& manner, double share, bool isWhole) {
    const auto [move, isNewMove] = moveIds_.try_emplace(control + '\n' + manner, moves_.size());
    if (isNewMove) {
        const auto [known, isNewControl] = controlIds_.try_emplace(control, controls_.size());
        if (isNewControl)
            controls_.push_back({isWhole});
        moves_.push_back({known->second, share});
        double& worth = controls_[known->second].worth;
        worth = std::max(worth, noveltyOf(moves_.back()));
    }
    KnownMove& known = moves_[move->second];
    known.lastOffer = controls_[known.control].lastOffer = offers_;
    return move->second;
}

ScreenModel::Offer ScreenModel::see(const std::string& screen, const std::vector<Move>& moves) {
    const std::lock_guard lock(mutex_);
    const std::size_t known = controls_.size();
    screens_.insert(screen);
    ++offers_;
    Offer offer;
    for (const Move& move : moves)
        offer.moves.push_back(idOf(move.control, move.manner, move.share, move.isOfWholeControl));
    offer.hasNewControl = controls_.size() > known;
    return offer;
}

MoveId ScreenModel::startMove(std::size_t start, double share) {
    const std::lock_guard lock(mutex_);
    const MoveId id = idOf("start " + std::to_string(start), {}, share, false);
    // Nothing is known of what lies behind one that has not been tried.
    if (moves_[id].tries == 0)
        moves_[id].promise = 2 * untouchedBonus;
    return id;
}

/// It falls as a move is made. One that mostly fails, ends the app or is slow counts as made many times, and
/// one that does so only now and then hardly more.
double ScreenModel::noveltyOf(const KnownMove& move) const {
    const auto usually = [](double count, double tries) {
        return count * std::pow(count / std::max(tries, 1.0), 2);
    };
    const KnownControl& control = controls_[move.control];
    const double cost = move.tries + 30 * usually(move.failures, move.tries) +
                        3 * usually(control.failures, control.tries) +
                        60 * usually(move.endings, move.tries) + 10 * move.seconds;
    return (control.isWhole && control.tries == 0 ? untouchedBonus : 1) /
           std::sqrt(1 + (cost + 0.1) / move.share);
}

double ScreenModel::weightOf(MoveId id, const WalkMemory& walk) const {
    const KnownMove& move = moves_[id];
    double newOrders = 0.5;
    for (const MoveId earlier : walk.recent) {
        const auto pair = pairs_.find(pairOf(earlier, id));
        newOrders += pair == pairs_.end() ? 1 : 1.0 / (1 + pair->second);
    }
    // Another value would replace the one just given, before anything has made use of it.
    const bool overwrites = std::ranges::any_of(walk.recent, [&](MoveId earlier) {
        return earlier != id && moves_[earlier].control == move.control;
    });
    return move.share * std::pow(interestOf(move), 4) * newOrders * favourOf(walk.taste, move.control) *
           (overwrites ? 0.3 : 1);
}

ScreenModel::Choice ScreenModel::choose(const std::vector<MoveId>& offer, WalkMemory& walk) {
    const std::lock_guard lock(mutex_);
    std::vector<double> weights;
    weights.reserve(offer.size());
    for (const MoveId id : offer)
        weights.push_back(strategy_ == ExploreStrategy::Random ? 1 : weightOf(id, walk));
    const std::size_t position =
        std::discrete_distribution<std::size_t>(weights.begin(), weights.end())(walk.random);

    const MoveId id = offer[position];
    ++moves_[id].tries;
    for (const MoveId earlier : walk.recent)
        ++pairs_[pairOf(earlier, id)];
    walk.recent.push_front(id);
    if (walk.recent.size() > recentMoves)
        walk.recent.pop_back();
    KnownControl& control = controls_[moves_[id].control];
    return {position, ++control.tries == 1 && control.isWhole};
}

void ScreenModel::learn(MoveId made, const MoveOutcome& outcome, const std::vector<MoveId>& before,
                        const std::vector<MoveId>& after) {
    const std::lock_guard lock(mutex_);
    KnownMove& move = moves_[made];
    move.failures += outcome.hasFailed ? 1 : 0;
    controls_[move.control].failures += outcome.hasFailed ? 1 : 0;
    move.endings += outcome.hasEndedApp ? 1 : 0;
    move.seconds += static_cast<double>(outcome.seconds);

    std::vector<bool> isOffered(controls_.size());
    for (const MoveId id : after)
        isOffered[moves_[id].control] = true;
    std::vector<bool> isNoNews(controls_.size());
    for (const MoveId id : before)
        isNoNews[moves_[id].control] = true;
    for (Lead& lead : move.leads) {
        ++lead.chances;
        lead.hits += isOffered[lead.control] ? 1 : 0;
        isNoNews[lead.control] = true;
    }
    for (ControlId control = 0; control < controls_.size(); ++control)
        if (isOffered[control] && !isNoNews[control])
            move.leads.push_back({control, 1, 1});

    if (++learnt_ % spreadInterval == 0)
        spreadWorth();
    updatePromise(move);
}

void ScreenModel::updatePromise(KnownMove& move) const {
    move.promise = 0;
    for (const Lead& lead : move.leads) {
        const double discount = lead.control < move.control ? discountForGoingBack : discountPerStep;
        move.promise =
            std::max(move.promise, discount * controls_[lead.control].worth * lead.hits / lead.chances);
    }
}

/// It starts from nothing each time, so that moves which lead to each other do not keep up a worth that has
/// gone.
void ScreenModel::spreadWorth() {
    constexpr int deepest = 5;
    for (KnownControl& control : controls_)
        control.worth = 0;
    const auto raiseWorth = [this](const KnownMove& move, double worth) {
        if (KnownControl& control = controls_[move.control]; move.lastOffer == control.lastOffer)
            control.worth = std::max(control.worth, worth);
    };
    for (const KnownMove& move : moves_)
        raiseWorth(move, noveltyOf(move));
    for (int round = 0; round < deepest; ++round)
        // Moves that were found later are mostly deeper in the app.
        for (auto move = moves_.rbegin(); move != moves_.rend(); ++move) {
            updatePromise(*move);
            raiseWorth(*move, move->promise);
        }
}

void ScreenModel::count(ExploredExtent& extent) const {
    const std::lock_guard lock(mutex_);
    extent.screens = screens_.size();
    extent.controls = std::ranges::count_if(controls_, &KnownControl::isWhole);
    extent.controlsUsed = std::ranges::count_if(
        controls_, [](const KnownControl& each) { return each.isWhole && each.tries > 0; });
}

} // namespace reprise
