#include "recorder/tree/novelties.h"

#include "formats/steps/identifiers.h"
#include "formats/steps/target.h"
#include "formats/steps/text_check.h"
#include "recorder/core/strings.h"
#include "recorder/tree/durable.h"
#include "recorder/tree/locate.h"
#include "recorder/tree/traits.h"

#include <set>

namespace reprise::probe {
namespace {

constexpr std::size_t mostKnown = 20'000;
constexpr std::size_t mostAtOnce = 4;

struct Memory {
    std::set<std::size_t> lines;
    std::set<std::size_t> values;
    std::map<const void*, int> rows;
};

bool isSteady(const json::object& target, const std::string& value) {
    return !isFragile(target) && compactJson(target).find(value) == std::string::npos;
}

/// A target that does not lean on the value, or none.
json::object sourceFor(const ElementPtr& element, const Identifier& found) {
    if (json::object target = durableTarget(element); isSteady(target, found.value))
        return target;
    if (element->role() != "label")
        return {};
    if (element->window()->role() == "dialog" && durableWindow(*element->window()) == "dialog")
        return {{"role", "dialog"}, {"window", "dialog"}};
    json::object byLead{{"role", "label"},
                        {"name", QString::fromStdString(found.lead).simplified().toStdString()},
                        {"match", "contains"}};
    return found.lead.size() > 3 && matchesOf(byLead).size() == 1 ? byLead : json::object();
}

json::object sighting(ElementPtr element, Identifier found) {
    const QString value = QString::fromStdString(found.value);
    QString hint =
        QString::fromStdString(found.lead).remove(u'#').remove(u':').simplified().section(u' ', -1);
    if (element->role() == "row") {
        const Elements cells =
            element->owner()->search([&](const QString& text) { return text == value; }, 2);
        if (cells.size() != 1 || !cells.front()->partTarget().contains("row"))
            return {};
        element = cells.front();
        found = identifiersIn(found.value).empty() ? found : identifiersIn(found.value).front();
        hint = stringAt(element->partTarget(), "column");
    }
    const json::object target = sourceFor(element, found);
    if (target.empty() ||
        matchIn(found.pattern, element->text().value_or(QString()).toStdString()) != found.value)
        return {};
    if (hint.size() < 3 || hint == "number")
        hint = element->namedByValue() ? element->id() : element->name();
    return {{"value", found.value},
            {"target", target},
            {"id", element->id().toStdString()},
            {"matches", found.pattern},
            {"hint", hint.toStdString()},
            {"fingerprints", fingerprintsOf(locate(target), target)}};
}

} // namespace

std::vector<json::object> noveltiesIn(const Scene& scene) {
    static Memory known;
    if (known.lines.size() > mostKnown)
        known = {};
    const bool learning = known.lines.empty();
    std::set<const void*> grownViews;
    std::map<std::string, std::pair<ElementPtr, Identifier>> sources;
    std::set<std::size_t> values;
    scene.eachNew(learning, [&](const ElementPtr& element, const QString& line) {
        if (!known.lines.insert(qHash(line)).second)
            return;
        const QString role = element->role();
        const void* view = element->identity().owner;
        if (role == "table") {
            const int rows = static_cast<int>(element->rowCount().value_or(0));
            if (known.rows.contains(view) && known.rows[view] + 1 == rows)
                grownViews.insert(view);
            known.rows[view] = rows;
        }
        const bool tells = role == "label" || role == "statusbar" || role == "text";
        for (const auto& found :
             identifiersIn((tells ? element->text().value_or(QString()).left(2000) : line).toStdString())) {
            const std::size_t hash = std::hash<std::string>()(found.value);
            values.insert(hash);
            if (!learning && !known.values.contains(hash) &&
                (tells || (role == "row" && grownViews.contains(view) && !sources.contains(found.value))))
                sources.insert_or_assign(found.value, std::pair(element, found));
        }
    });
    known.values.merge(values);

    std::vector<json::object> news;
    // Many at once are a page that has opened, and not something that a step has made.
    for (const auto& [value, source] : sources.size() > mostAtOnce ? decltype(sources)() : sources) {
        try {
            if (json::object seen = sighting(source.first, source.second); !seen.empty())
                news.push_back({{"appeared", std::move(seen)}});
        } catch (const Failure&) {
            // It cannot be named, so it cannot be read again.
        }
    }
    return news;
}

} // namespace reprise::probe
