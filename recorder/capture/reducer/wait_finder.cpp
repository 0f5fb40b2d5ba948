#include "recorder/capture/reducer/wait_finder.h"

#include "formats/base/text.h"

#include <algorithm>

namespace reprise::capture {
namespace {

/// If input changes more elements than this, it has shown another page, and has begun no work in each.
constexpr std::size_t mostBegunAtOnce = 12;
/// Work may go on while the person makes this many more inputs.
constexpr int longestWorkInInputs = 8;
/// Work that begins later than this after input is the app's own idea.
constexpr Milliseconds latestStartOfWork{1000};
/// Qt itself paints and scales images on other threads, for a moment at a time.
constexpr Milliseconds shortestWork{250};
constexpr std::size_t mostPassingLooks = 50;
constexpr std::size_t mostPassingTexts = 8;

/// These come and go with work, and never with the pointer.
bool showsWork(Role role) {
    return role == Role::Window || role == Role::Dialog || role == Role::Progress;
}

bool announcesWork(const std::string& text) {
    return text.ends_with("...") || text.ends_with("…");
}

/// Nothing if no text that has passed can be told from the last one.
std::optional<steps::Wait> waitForText(const std::vector<Appearance>& passing, const Appearance& now,
                                       bool numbersCount) {
    steps::Wait wait{.then = now.text};
    for (const Appearance& look : passing) {
        const auto isLike = [&](const std::string& text) { return differOnlyInNumbers(text, look.text); };
        const bool isLikeLast = now.shown && (numbersCount ? look.text == now.text : isLike(now.text));
        if (look.shown && !isLikeLast && std::ranges::none_of(wait.passing, isLike))
            wait.passing.push_back(look.text);
    }
    // A text that takes many forms, such as the name of each file in turn, takes others in the next run.
    return wait.passing.empty() || wait.passing.size() > mostPassingTexts ? std::nullopt
                                                                          : std::optional(wait);
}

} // namespace

void WaitFinder::noteInput(Milliseconds time) {
    ++inputs_;
    lastInput_ = time;
    for (auto& [element, history] : histories_) {
        history.passing.clear();
        if (history.begunBy && inputs_ - *history.begunBy > longestWorkInInputs)
            history.begunBy.reset();
    }
}

void WaitFinder::noteChanges(std::span<const SeenChange> changes, ChangeCause cause, Milliseconds time) {
    for (const SeenChange& change : changes) {
        const bool isByInput = cause == ChangeCause::Input && !changesByItself(change.element, time);
        History& history = histories_[change.element];
        if (isByInput || cause == ChangeCause::Person) {
            history = {.beforeInput = change.before};
            const bool staysShown = change.before.shown && change.after.shown;
            if (isByInput && change.after.shown &&
                (staysShown || showsWork(change.role) || changes.size() <= mostBegunAtOnce))
                history.begunBy = inputs_;
        } else {
            noteOwnChange(history, change, cause, time);
        }
        history.role = change.role;
        history.now = change.after;
    }
}

void WaitFinder::noteWork(bool isBusy, Milliseconds time) {
    if (!isBusy)
        return work_.reset();
    if (!work_)
        work_ = Work{.since = time, .isBegunByInput = inputs_ > 0 && time - lastInput_ <= latestStartOfWork};
    if ((work_->isBegunByInput || workSeenAt_) && time - work_->since >= shortestWork)
        workSeenAt_ = time;
}

void WaitFinder::noteOwnChange(History& history, const SeenChange& change, ChangeCause cause,
                               Milliseconds time) const {
    constexpr std::size_t mostKept = 5;
    history.ownChanges.emplace_back(time, inputs_);
    if (history.ownChanges.size() > mostKept)
        history.ownChanges.erase(history.ownChanges.begin());
    if (cause != ChangeCause::Time && !history.begunBy && !showsWork(change.role))
        history.passing.clear();
    else if (history.passing.size() < mostPassingLooks)
        history.passing.push_back(change.before);
}

bool WaitFinder::changesByItself(ElementId element, Milliseconds time) const {
    const auto found = histories_.find(element);
    if (found == histories_.end() || found->second.ownChanges.size() < 3)
        return false;
    const History& history = found->second;
    const auto& changes = history.ownChanges;
    // Work that goes through stages changes often too, but only after the input that has begun it.
    if (history.begunBy && changes.front().second == changes.back().second)
        return false;
    // A result that comes late changes once after each input.
    const bool changesAlone = std::ranges::adjacent_find(changes, {}, [](const auto& change) {
                                  return change.second;
                              }) != changes.end();
    const Milliseconds period = (changes.back().first - changes.front().first) / (std::ssize(changes) - 1);
    return changesAlone && time - changes.back().first < 2 * period + Milliseconds(200);
}

bool WaitFinder::wasFirstTick(ElementId element, const steps::Wait& wait) const {
    const auto found = histories_.find(element);
    if (found == histories_.end() || found->second.passing.empty() || wait.passing != Strings{""})
        return false;
    const History& history = found->second;
    return history.now.text != history.passing.back().text &&
           differOnlyInNumbers(history.passing.back().text, wait.then) &&
           differOnlyInNumbers(history.now.text, wait.then);
}

std::optional<steps::Wait> WaitFinder::waitFor(const History& history) {
    const Appearance& now = history.now;
    const auto passed = [&](bool Appearance::*trait) { return std::ranges::any_of(history.passing, trait); };
    const bool isBegun = history.begunBy.has_value();
    if (showsWork(history.role) && !now.shown)
        return passed(&Appearance::shown) ? std::optional(steps::Wait{.until = steps::WaitGoal::Gone})
                                          : std::nullopt;
    if (now.shown && !passed(&Appearance::shown))
        return history.role == Role::Progress ? std::nullopt
                                              : std::optional(steps::Wait{.until = steps::WaitGoal::Shown});
    if (now.hasRows && !history.passing.front().hasRows)
        return steps::Wait{.until = steps::WaitGoal::Filled};
    if (isBegun && now.shown && !now.disabled && passed(&Appearance::disabled))
        return steps::Wait{.until = steps::WaitGoal::Enabled};
    // A button that comes with a page may follow the focus. One that input has changed may say "Stop".
    if (history.role == Role::Button && !(isBegun && history.beforeInput.shown))
        return std::nullopt;
    // A status message expires by itself.
    if (history.role == Role::StatusBar && now.text.empty() &&
        std::ranges::none_of(history.passing, announcesWork, &Appearance::text))
        return std::nullopt;
    // A clock changes only in its numbers. So does a counter, which has ended if it is full or is back at its
    // start.
    const bool countHasEnded =
        history.role == Role::Progress ? now.text == "100%" : isBegun && now.text == history.beforeInput.text;
    return waitForText(history.passing, now, countHasEnded);
}

std::vector<FoundWait> WaitFinder::takeWaits(Milliseconds time) {
    std::vector<FoundWait> found;
    for (auto& [element, history] : histories_) {
        if (history.passing.empty() || changesByItself(element, time))
            continue;
        if (std::optional<steps::Wait> wait = waitFor(history)) {
            found.push_back({element, std::move(*wait), history.ownChanges.back().first - lastInput_,
                             history.begunBy.has_value()});
            history.passing.clear();
        }
    }
    if (workSeenAt_ && !work_) {
        found.push_back({.wait = {.until = steps::WaitGoal::Idle},
                         .took = *workSeenAt_ - lastInput_,
                         .wasBegunByInput = true});
        workSeenAt_.reset();
    }
    // Of those that ended together, what has gone says the most, and then a text.
    std::ranges::stable_sort(found, std::greater(), [](const FoundWait& each) {
        return std::tuple(each.took, each.wait.until == steps::WaitGoal::Gone, !each.wait.until);
    });
    return found;
}

std::vector<ElementId> WaitFinder::begunByInput() const {
    std::vector<ElementId> elements;
    for (const auto& [element, history] : histories_)
        if (history.begunBy && !showsWork(history.role))
            elements.push_back(element);
    return elements;
}

} // namespace reprise::capture
