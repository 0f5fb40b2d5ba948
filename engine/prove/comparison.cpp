#include "engine/prove/comparison.h"

#include "engine/prove/varying_text.h"

#include <iomanip>
#include <sstream>

namespace reprise {
namespace {

/// The cells of a row, and the name of its parent in a tree.
std::pair<std::string, std::string> rowInLine(const ScreenLine& line) {
    std::istringstream stream(line.text);
    std::string role;
    std::string cells;
    std::string states;
    std::string parent;
    stream >> role >> std::quoted(cells);
    std::getline(stream, states, '"');
    std::getline(stream, parent);
    return {cells, parent};
}

/// `place + '\0'` sorts directly after every line of that place.
auto linesAt(const ScreenLines& screen, const std::string& place) {
    return std::pair(screen.lower_bound({place}), screen.lower_bound({place + '\0'}));
}

bool hasInOtherState(const ScreenLines& screen, const ScreenLine& line) {
    const auto [first, last] = linesAt(screen, line.place);
    const auto isRow = [](const ScreenLine& each) { return each.text.starts_with("row "); };
    return !screen.contains(line) && isRow(line) && std::any_of(first, last, [&](const ScreenLine& each) {
        return isRow(each) && rowInLine(each) == rowInLine(line);
    });
}

} // namespace

bool agreeAbout(const ScreenLine& line, const ScreenLines& one, const ScreenLines& other) {
    if (one.count(line) == other.count(line))
        return true;
    const ScreenLine moreRows{line.place, ScreenLine::moreRows};
    if (!one.contains(moreRows) && !other.contains(moreRows))
        return false;
    return !hasInOtherState(one, line) && !hasInOtherState(other, line);
}

LineSet Comparison::changedAt(std::size_t at) const {
    const std::optional<ShownScreen>& shown = steps_[at].shown;
    LineSet changed = shown ? shown->changed : LineSet();
    for (const SeenRun& run : runs) {
        const auto after = run.screens.find(at);
        if (after == run.screens.end())
            continue;
        const ScreenLines& before =
            after == run.screens.begin() ? run.start : std::prev(after)->second.back();
        std::ranges::set_symmetric_difference(before, after->second.back(),
                                              std::inserter(changed, changed.end()));
    }
    return changed;
}

bool Comparison::isMatched(const ScreenLine& line, std::size_t at, std::optional<bool> byPatientRun) const {
    const std::optional<ShownScreen>& shown = steps_[at].shown;
    return shown && std::ranges::any_of(runs, [&](const SeenRun& run) {
               return run.isPatient == byPatientRun.value_or(run.isPatient) && run.screens.contains(at) &&
                      std::ranges::any_of(run.screens.at(at), [&](const ScreenLines& screen) {
                          return agreeAbout(line, shown->lines, screen);
                      });
           });
}

/// Only runs of the same pace tell what varies. A fast and a patient one also differ in what merely takes
/// time.
bool Comparison::isExcused(const ScreenLine& line, std::size_t at) const {
    const std::optional<ShownScreen>& shown = steps_[at].shown;
    if (!shown || std::ranges::count(shown->unsurePlaces, line.place) > 0)
        return true;
    std::map<bool, const ScreenLines*> lastOfPace;
    LineSet varying;
    for (const SeenRun& run : runs) {
        if (run.restlessPlaces.contains(line.place))
            return true;
        if (!run.screens.contains(at))
            continue;
        const ScreenLines& screen = run.screens.at(at).back();
        if (const ScreenLines* earlier = std::exchange(lastOfPace[run.isPatient], &screen)) {
            const auto [first, last] = linesAt(screen, line.place);
            const auto [earlierFirst, earlierLast] = linesAt(*earlier, line.place);
            std::set_symmetric_difference(first, last, earlierFirst, earlierLast,
                                          std::inserter(varying, varying.end()));
        }
    }
    Strings texts;
    std::ranges::transform(varying, std::back_inserter(texts), &ScreenLine::text);
    // A line that every replay has is their own, whatever varies beside it.
    return varying.contains(line) || (shown->lines.contains(line) && mayBeVariantOf(line.text, texts));
}

LineSet Comparison::differencesAt(std::size_t at) const {
    if (std::ranges::none_of(runs, [&](const SeenRun& run) { return run.screens.contains(at); }))
        return {};
    LineSet lines = changedAt(at);
    std::erase_if(lines, [&](const ScreenLine& line) { return isMatched(line, at) || isExcused(line, at); });
    return lines;
}

std::optional<std::size_t> Comparison::firstDifferingStep() const {
    for (std::size_t at = 0; at < steps_.size(); ++at)
        if (steps_[at].shown && !differencesAt(at).empty())
            return at;
    return std::nullopt;
}

std::optional<std::size_t> Comparison::lastShownStep() const {
    for (std::size_t at = steps_.size(); at-- > 0;)
        if (steps_[at].shown)
            return at;
    return std::nullopt;
}

LineSet Comparison::leftBehindByFastRuns() const {
    const std::size_t last = lastShownStep().value_or(0);
    const std::optional<ShownScreen>& shown = steps_[last].shown;
    const auto patient = std::find_if(runs.rbegin(), runs.rend(), [&](const SeenRun& run) {
        return run.isPatient && run.screens.contains(last);
    });
    LineSet lines;
    for (std::size_t at = 0; shown && patient != runs.rend() && at <= last; ++at)
        for (const ScreenLine& line : changedAt(at))
            if (agreeAbout(line, shown->lines, patient->screens.at(last).back()) &&
                !isMatched(line, last, false) && !isExcused(line, last))
                lines.insert(line);
    return lines;
}

std::size_t Comparison::firstStepWithout(const ScreenLine& line) const {
    std::size_t first = lastShownStep().value_or(0);
    for (std::size_t at = first; at-- > 0 && !isMatched(line, at, false);)
        if (steps_[at].shown)
            first = at;
    return first;
}

} // namespace reprise
