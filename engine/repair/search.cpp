#include "engine/repair/search.h"

#include "engine/repair/options.h"
#include "engine/repair/trial.h"

namespace reprise {
namespace {

using std::chrono::milliseconds;

// Once a test is known to be broken, repair uses this short timeout, because it expects more targets to be
// missing. A target for which no successor is found still gets its whole time.
constexpr milliseconds shortTimeout{400};
constexpr milliseconds knownLostTimeout{50};
constexpr int mostRetargetsOfOnePart = 8;

/// The action of a step, or one of its checks.
struct StepPart {
    StepToPlay& step;
    std::optional<std::size_t> check;

    const Target* target() const { return targetOfPart(step.entry.step, check); }
    std::string key() const { return target() ? fingerprintKey(target()->withoutPart()) : ""; }
    /// Whether it passes when its target is not there, and so cannot tell that another page is in front.
    bool passesWithoutTarget() const {
        return check ? !step.entry.step.checks[*check].expectsShown() : step.entry.step.optional;
    }
};

class Search {
public:
    Search(const TestOnApp& test, const SearchSettings& settings) : test_(test), settings_(settings) {
        found_.knownLost = settings.knownLost;
    }

    SearchResult run() {
        found_.result = playThrough(test_, [this](StepToPlay& step) { return play(step); });
        for (const auto& [address, position, target] : absences_)
            followRenaming(address, position, target);
        return std::move(found_);
    }

private:
    /// A check that something is not shown.
    struct Absence {
        StepAddress address;
        std::size_t position = 0;
        Target target;
    };

    /// The action and each check run alone, so that repairing a check never repeats input.
    StepOutcome play(StepToPlay& step) {
        Step& whole = step.entry.step;
        whole = retargeted(whole, found_.repairs, step.address);
        // The steps of a domain step's file may have run, and been repaired, in an earlier call.
        const std::vector<Insertion> earlier = insertionsAt(found_.repairs, step.address);
        const auto playPart = [&](std::optional<std::size_t> check) {
            for (const Insertion& insertion : earlier)
                if (insertion.check == placeOfInsertion({step, check}))
                    step.run(insertion.step, std::nullopt);
            StepOutcome outcome = searchPart({step, check});
            found_.progress += outcome.result.passed ? 1 : 0;
            return outcome;
        };
        StepOutcome outcome = whole.acts() ? playPart(std::nullopt) : StepOutcome();
        if (outcome.result.skipped)
            return outcome;
        for (std::size_t position = 0; outcome.result.passed && position < whole.checks.size(); ++position) {
            followEarlierRepair(step, position);
            outcome.continueWith(playPart(position));
        }
        return outcome;
    }

    StepOutcome searchPart(const StepPart& part) {
        returnIfAway(part);
        // An optional step would be skipped for want of time.
        bool hurried = (!found_.repairs.empty() || !found_.knownLost.empty()) &&
                       !part.step.entry.step.isDomainStep() && (part.check || !part.step.entry.step.optional);
        for (int tries = 0;; ++tries) {
            const bool isKnownLost = tries == 0 && found_.knownLost.contains(part.key());
            StepOutcome outcome =
                runPart(part, hurried ? (isKnownLost ? knownLostTimeout : shortTimeout) : settings_.patience);
            if (outcome.result.passed)
                return outcome;
            outcome.failedCheck = part.check;
            const bool isFollowed = tries < mostRetargetsOfOnePart && follow(part, outcome);
            // The input that opens a menu may be repeated, and no other.
            const bool mayRepeat = !outcome.delivered || outcome.choices;
            if (!isFollowed && (!hurried || !mayRepeat))
                return outcome;
            hurried = isFollowed;
        }
    }

    static StepOutcome runPart(const StepPart& part, std::optional<milliseconds> limit) {
        Step step = limit ? withChecksLimited(part.step.entry.step, *limit) : part.step.entry.step;
        if (!part.check) {
            step.checks.clear();
            return part.step.run(step, step.isDomainStep() ? std::nullopt : limit);
        }
        return part.step.run(
            {.checks = {step.checks.at(*part.check)}, .timeout = step.timeout, .waive = step.waive},
            std::nullopt);
    }

    /// False if nothing takes the place of what the part has lost. The failure then says what was looked at.
    bool follow(const StepPart& part, StepOutcome& failure) {
        const Candidates here = findCandidates(part.step.entry, failure, test_.steps);
        Decision decision{here.lost, here.use};
        std::vector<ReachableCandidate> all;
        for (const Candidate& candidate : here.all)
            all.push_back({candidate});
        if (mayBeOnAnotherPage(here) && mayInsertBefore(part))
            for (auto& candidate :
                 PageTour(part.step, part.check, test_.steps).search(here.pages, decision.use))
                if (std::ranges::find(all, candidate.identity, &Candidate::identity) == all.end())
                    all.push_back(std::move(candidate));

        // The page that the test was on has it still, so it has not moved at all.
        for (const auto& candidate : all)
            if (candidate.retarget.before == candidate.retarget.after && leadsBack(candidate.path) &&
                !isMoved(here.lost))
                return turnPages(part, candidate.path, {});
        for (std::size_t at = 0; at < found_.decisions.size(); ++at) {
            Decision& earlier = found_.decisions[at];
            const auto same = std::ranges::find(all, earlier.choice().identity, &Candidate::identity);
            if (earlier.isReturn || earlier.lost != here.lost || same == all.end())
                continue;
            earlier.use = std::max(earlier.use, decision.use);
            return take(part, *same, at);
        }

        setOptions(decision, std::move(all), test_.entries, found_.decisions);
        if (decision.options.empty()) {
            if (!here.lost.empty())
                failure.result.details.emplace_back(
                    here.pages.empty() ? "repair found no successor"
                                       : "repair found no successor, on this page or on any other");
            return false;
        }
        found_.knownLost.insert(here.lost);
        const std::size_t position = decide(std::move(decision));
        return take(part, found_.decisions[position].choice(), position);
    }

    static bool mayBeOnAnotherPage(const Candidates& here) {
        // A page may be made only when it is first shown, so there need not be a hidden one.
        if (here.all.empty() || !here.all.front().likeness.convinces())
            return true;
        const Similarity& shown = here.all.front().likeness;
        const bool hidesRival =
            here.hidden && here.use == AimUse::Field && here.hidden->rank() == shown.rank();
        return hidesRival || (here.hidden && here.hidden->beats(shown));
    }

    /// The checks of an optional step cannot go to a step of their own, which would never be skipped.
    static bool mayInsertBefore(const StepPart& part) {
        return !part.check || !part.step.entry.step.optional;
    }

    static std::optional<std::size_t> placeOfInsertion(const StepPart& part) {
        return part.check == 0 && !part.step.entry.step.acts() ? std::nullopt : part.check;
    }

    std::size_t decide(Decision decision) {
        const std::size_t position = found_.decisions.size();
        if (position < settings_.choices.size())
            decision.chosen = std::min(settings_.choices[position], decision.options.size() - 1);
        found_.decisions.push_back(std::move(decision));
        return position;
    }

    bool take(const StepPart& part, const ReachableCandidate& candidate, std::size_t decision) {
        Decision& taken = found_.decisions[decision];
        if (!part.check)
            taken.actions.insert(part.step.address);
        else if (expectsContent(part.step.entry.step.checks[*part.check]))
            taken.isCheckedForContent = true;
        const bool isRenamed = candidate.retarget.before != candidate.retarget.after;
        if (isRenamed)
            keep(candidate.retarget, part.step, decision);
        if (candidate.path.empty())
            return isRenamed;
        if (leadsBack(candidate.path))
            return turnPages(part, candidate.path, {});
        movedTo_[part.key()] = candidate.path.back().page;
        return turnPages(part, candidate.path, {decision});
    }

    /// Brings the pages to the front, and inserts the steps that do so.
    bool turnPages(const StepPart& part, const PagePath& path, const std::vector<std::size_t>& decisions) {
        for (const wire::PageSwitch& page : path) {
            if (!PageTour(part.step, part.check, test_.steps).show(page))
                return false;
            Step step = stepToShow(page);
            if (placeOfInsertion(part)) {
                step.timeout = part.step.entry.step.timeout;
                step.waive = part.step.entry.step.waive;
            }
            const std::string purpose = (leadsBack({page}) ? "to go back to " : "to reach ") +
                                        describeTarget(part.target()->withoutPart());
            found_.repairs.push_back(
                {part.step.address, Insertion{std::move(step), placeOfInsertion(part), purpose}, decisions});
            noteDetour(page);
        }
        return true;
    }

    void noteDetour(const wire::PageSwitch& turned) {
        const auto earlier = std::ranges::find(waysBack_, turned.current, &wire::PageSwitch::current);
        if (earlier == waysBack_.end())
            waysBack_.push_back({turned.current, turned.page, turned.isClicked});
        else if (earlier->page == turned.page)
            waysBack_.erase(earlier);
        else
            earlier->current = turned.page;
    }

    bool leadsBack(const PagePath& path) const {
        return !path.empty() && std::ranges::all_of(path, [&](const wire::PageSwitch& page) {
            return std::ranges::find(waysBack_, page) != waysBack_.end();
        });
    }

    bool isMoved(const std::string& key) const { return movedTo_.contains(key); }

    /// A part whose target is missing fails, and is followed back. This is for those that would pass on the
    /// wrong page: because they need no target, or because this page has a namesake.
    void returnIfAway(const StepPart& part) {
        if (movedTo_.empty() || !part.target() || !mayInsertBefore(part))
            return;
        const Candidates here = surveyTargets(part.step.entry, part.check, test_.steps);
        const auto moved = movedTo_.find(part.key());
        PagePath way;
        std::ranges::copy_if(here.pages, std::back_inserter(way), [&](const wire::PageSwitch& page) {
            return moved == movedTo_.end() ? leadsBack({page}) : page.page == moved->second;
        });
        if (way.empty())
            return;
        // The page of the outermost holds the others.
        way.resize(1);
        if (part.passesWithoutTarget())
            turnPages(part, way, {});
        else if (here.matches && moved == movedTo_.end())
            chooseBetweenNamesakes(part, here, way);
    }

    void chooseBetweenNamesakes(const StepPart& part, const Candidates& here, const PagePath& way) {
        // A target with no name matches anything of its role.
        const bool isNamed = part.target()->name || part.target()->id;
        if (isNamed && (!here.hidden || here.hidden->rank() < 2))
            return;
        const PageTour tour(part.step, part.check, test_.steps);
        if (!tour.show(way.front()))
            return;
        const Candidates there = surveyTargets(part.step.entry, part.check, test_.steps);
        tour.showAgain(way.front());
        if (!there.matches || there.all.front().identity == here.all.front().identity)
            return;
        const Candidate& same = here.all.front();
        const std::size_t position =
            decide({.lost = here.lost, .options = {{same, way}, {same, {}}}, .isReturn = true});
        turnPages(part, found_.decisions[position].choice().path, {});
    }

    /// A check that expects a name is never repaired by itself, but it follows the repair of an earlier step
    /// with the same target. A check that something is not shown must, also that of a later step, or it would
    /// hold for ever of a name that is gone.
    void followEarlierRepair(StepToPlay& step, std::size_t position) {
        const Check& check = step.entry.step.checks[position];
        if (!check.target || !expectsItsName(check))
            return;
        if (followRenaming(step.address, position, *check.target))
            step.entry.step = retargeted(step.entry.step, found_.repairs, step.address);
        else if (!check.expectsShown())
            absences_.push_back({step.address, position, *check.target});
    }

    bool followRenaming(const StepAddress& address, std::size_t position, const Target& target) {
        for (const Repair& repair : found_.repairs) {
            const auto* other = std::get_if<Retarget>(&repair.change);
            if (!other || other->before != Aim(target))
                continue;
            const Retarget retarget{AimField::Target, other->before, other->after, position};
            const std::vector<std::size_t> decisions = repair.decisions;
            repairOf(retarget, address).decisions = decisions;
            return true;
        }
        return false;
    }

    /// One field may get a new aim several times, as when a view and its column are both renamed.
    Repair& repairOf(const Retarget& retarget, const StepAddress& address) {
        for (Repair& repair : found_.repairs) {
            auto* earlier = std::get_if<Retarget>(&repair.change);
            if (earlier && repair.address == address && earlier->pointer() == retarget.pointer()) {
                earlier->after = retarget.after;
                return repair;
            }
        }
        return found_.repairs.emplace_back(Repair{address, retarget});
    }

    void keep(const Retarget& retarget, StepToPlay& step, std::size_t decision) {
        repairOf(retarget, step.address).decisions.push_back(decision);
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

    const TestOnApp& test_;
    const SearchSettings& settings_;
    SearchResult found_;
    /// From each page that an inserted step has shown, to the one that the test takes to be in front.
    PagePath waysBack_;
    /// The page of each element that has moved, by the key of its target.
    std::map<std::string, Target> movedTo_;
    std::vector<Absence> absences_;
};

} // namespace

SearchResult searchForRepairs(const TestOnApp& test, const SearchSettings& settings) {
    return Search(test, settings).run();
}

} // namespace reprise
