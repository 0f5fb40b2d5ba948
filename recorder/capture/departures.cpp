#include "recorder/capture/departures.h"

#include "recorder/ui/durable.h"
#include "recorder/ui/screen.h"

namespace reprise::probe {
namespace {

/// Naming a row reads its whole view, so in a longer one only the selected rows are named.
constexpr qsizetype mostRowsToName = 100;
constexpr std::size_t mostDepartures = 60;

std::optional<Target> nameOfRow(const ElementPtr& row) {
    const ElementPtr view = row->owner();
    if (!view || (view->rowCount() > mostRowsToName && !row->is(ElementState::Selected)))
        return std::nullopt;
    // Another row would take the place of one that is known by its number.
    const Target target = durableTarget(row);
    return target.isFragile() ? std::nullopt : std::optional(target);
}

/// It need not tell the element from its namesakes, because the check holds only when all of them have gone.
std::optional<Target> nameForAbsence(const CachedElement& seen) {
    using enum Role;
    static const Roles worthNaming{Dialog, Window, SubWindow, Dock, Tab, Section, Button, Label, Progress};
    const Element& element = *seen.element;
    if (seen.role == Row)
        return nameOfRow(seen.element);
    if (!worthNaming.contains(seen.role))
        return std::nullopt;
    if (const QString name = element.lastingName(); !name.isEmpty())
        return Target{.role = seen.role, .name = name.toStdString()};
    if (!seen.id().isEmpty())
        return Target{.role = seen.role, .id = seen.id().toStdString()};
    return std::nullopt;
}

/// What a person most likely means comes first.
int rankOfDeparture(const Target& target) {
    if (target.namesRow())
        return 0;
    return target.role == Role::Button || target.role == Role::Label ? 2 : 1;
}

} // namespace

void Departures::note(const ScreenState& screen) {
    // The app waits meanwhile. Rows that there is no time for are named at the next look.
    namesRowsUntil_.setRemainingTime(std::chrono::milliseconds(25));
    ShownElements now;
    for (const CachedElement::Ptr& window : screen.windows())
        if (!screen::isPopup(*window->element))
            collect(*window, std::nullopt, now);
    addGone(now);
    shown_ = std::move(now);
}

void Departures::collect(const CachedElement& seen, std::optional<Identity> holder, ShownElements& now) {
    if (!seen.line.isEmpty()) {
        Shown shown{.element = seen.element, .line = seen.line, .holder = holder, .order = now.size()};
        const auto known = shown_.find(seen.identity);
        try {
            if (known != shown_.end() && known->second.line == seen.line)
                shown.target = known->second.target;
            else if (seen.role == Role::Row && namesRowsUntil_.hasExpired() &&
                     !seen.element->is(ElementState::Selected))
                shown.line.clear();
            else
                shown.target = nameForAbsence(seen);
        } catch (const Failure&) {
            // It cannot be named, so it cannot be missed.
        }
        // The rows of a view that has gone are not known to be absent.
        if (shown.target || !holder || !seen.rows.empty())
            holder = seen.identity;
        now.emplace(seen.identity, std::move(shown));
    }
    for (const auto* inner : {&seen.children, &std::as_const(seen.rows)})
        for (const CachedElement::Ptr& each : *inner)
            collect(*each, holder, now);
}

void Departures::addGone(const ShownElements& now) {
    std::vector<std::pair<std::pair<int, std::size_t>, Target>> left;
    for (const auto& [identity, shown] : shown_) {
        const auto still = now.find(identity);
        // A view that is refilled keeps its rows, which then say something else.
        const bool hasLeft = still == now.end() || (shown.target && shown.target->namesRow() &&
                                                    still->second.target != shown.target);
        if (shown.target && hasLeft && (!shown.holder || now.contains(*shown.holder)))
            left.push_back({{rankOfDeparture(*shown.target), shown.order}, *shown.target});
    }
    std::ranges::sort(left, std::greater(), [](const auto& each) { return each.first; });
    for (const auto& each : left) {
        std::erase(gone_, each.second);
        gone_.push_front(each.second);
    }
    gone_.resize(std::min(gone_.size(), mostDepartures));
}

} // namespace reprise::probe
