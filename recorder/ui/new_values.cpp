#include "recorder/ui/new_values.h"

#include "formats/base/pattern.h"
#include "formats/steps/identifiers.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/durable.h"
#include "recorder/ui/fingerprints.h"
#include "recorder/ui/locate.h"
#include "recorder/ui/process_role.h"

namespace reprise::probe {
namespace {

constexpr std::size_t mostSeenLines = 20'000;
/// More new values than this at once come from a page that has opened, and not from something that a step
/// made.
constexpr std::size_t mostAtOnce = 4;

struct ShownValue {
    ElementPtr element;
    Identifier identifier;
};

/// A target for the element that leans neither on the value nor on a position.
std::optional<Target> targetWithoutValue(const ElementPtr& element, const Identifier& found) {
    if (Target target = durableTarget(element);
        !target.isFragile() && !jsonText(target).contains(toQt(found.value)))
        return target;
    if (element->role() != Role::Label)
        return std::nullopt;
    const WindowName window = durableWindow(*element->window());
    if (window.kind == WindowKind::Dialog &&
        (!window.title || (context().processRole().hasPeers && windowsNamed(window).size() == 1)))
        return Target::ofWindow(window.text());
    const Target byLead{.role = Role::Label,
                        .name = toQt(found.lead).simplified().toStdString(),
                        .match = NameMatch::Contains};
    return found.lead.size() > 3 && matchesOf(byLead).size() == 1 ? std::optional(byLead) : std::nullopt;
}

/// Nothing if the value could not be read again in another run.
std::optional<wire::ValueAppeared> describeValue(ElementPtr element, Identifier found) {
    QString hint = toQt(found.lead).remove(u'#').remove(u':').simplified().section(u' ', -1);
    if (element->role() == Role::Row) {
        const QString value = toQt(found.value);
        const Elements cells =
            element->owner()->search([&](const QString& text) { return text == value; }, 2);
        const Target place = cells.size() == 1 ? cells.front()->partTarget() : Target();
        if (!place.row)
            return std::nullopt;
        element = cells.front();
        // The pattern must fit the cell alone, and not the row's whole line.
        if (const std::vector<Identifier> alone = identifiersIn(found.value); !alone.empty())
            found = alone.front();
        hint = toQt(place.columnName().value_or(""));
    }
    const std::optional<Target> target = targetWithoutValue(element, found);
    if (!target ||
        Pattern(found.pattern).find(element->text().value_or(QString()).toStdString()) != found.value)
        return std::nullopt;
    if (hint.size() < 3 || hint == "number")
        hint = element->namedByValue() ? element->id() : element->name();
    return wire::ValueAppeared{.value = found.value,
                               .target = *target,
                               .id = element->id().toStdString(),
                               .matches = found.pattern,
                               .hint = hint.toStdString(),
                               .fingerprints = fingerprintsOf(locate(*target), *target)};
}

/// Notes the table's size, and tells whether it has exactly one row more than before.
bool hasGainedOneRow(SeenValues& seen, const Element& table) {
    const auto rows = static_cast<int>(table.rowCount().value_or(0));
    const auto [before, isNew] = seen.rows.try_emplace(table.identity().owner, rows);
    return !isNew && std::exchange(before->second, rows) + 1 == rows;
}

/// By value. One counts if a text shows it, or the one row that a table has gained.
std::map<std::string, ShownValue> findNewValues(const ScreenState& screen, SeenValues& seen) {
    if (seen.lines.size() > mostSeenLines)
        seen = {};
    const bool learning = seen.lines.empty();
    std::set<const void*> grownViews;
    std::set<std::size_t> values;
    std::map<std::string, ShownValue> found;
    screen.eachNew(learning, [&](const ElementPtr& element, const QString& line) {
        if (!seen.lines.insert(qHash(line)).second)
            return;
        const Role role = element->role();
        const void* view = element->identity().owner;
        if (role == Role::Table && hasGainedOneRow(seen, *element))
            grownViews.insert(view);
        const bool isText = role == Role::Label || role == Role::StatusBar || role == Role::Text;
        const bool isNewRow = role == Role::Row && grownViews.contains(view);
        const QString text = isText ? element->text().value_or(QString()).left(2000) : line;
        for (const auto& identifier : identifiersIn(text.toStdString())) {
            const std::size_t hash = std::hash<std::string>()(identifier.value);
            values.insert(hash);
            // A text is a better place to read it from than a row.
            if (!learning && !seen.values.contains(hash) &&
                (isText || (isNewRow && !found.contains(identifier.value))))
                found.insert_or_assign(identifier.value, ShownValue{element, identifier});
        }
    });
    seen.values.merge(values);
    return found;
}

} // namespace

std::vector<wire::ValueAppeared> newValuesIn(const ScreenState& screen) {
    const std::map<std::string, ShownValue> found = findNewValues(screen, context().seenValues());
    if (found.size() > mostAtOnce)
        return {};
    std::vector<wire::ValueAppeared> appeared;
    for (const auto& [value, shown] : found) {
        try {
            if (auto described = describeValue(shown.element, shown.identifier))
                appeared.push_back(std::move(*described));
        } catch (const Failure&) {
            // It cannot be named, so it cannot be read again.
        }
    }
    return appeared;
}

} // namespace reprise::probe
