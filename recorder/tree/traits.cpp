#include "recorder/tree/traits.h"

#include "formats/fingerprint.h"
#include "recorder/core/strings.h"
#include "recorder/tree/durable.h"
#include "recorder/tree/locate.h"
#include "recorder/tree/mirror.h"
#include "recorder/tree/screen.h"

namespace reprise::probe {
namespace {

constexpr std::size_t fewPeers = 12;

/// The elements of one role in a window. Hidden ones count, so that another page is never taken for new.
struct Peers {
    Elements elements;
    std::vector<std::string> labels;

    std::string dialogKind;

    Peers(const ElementPtr& window, const QString& role) {
        if (window->role() == "dialog")
            dialogKind = textAt(screen::describeDialog(*window), "kind");
        Reflection::of(window, true)->each([&](const Reflection& seen) {
            if (seen.role != role || !seen.element->alive())
                return;
            if (const auto& label = seen.peerLabel()) {
                elements.push_back(seen.element);
                labels.push_back(*label);
            }
        });
    }

    json::object traitsAt(std::size_t at) const {
        const Element& element = *elements[at];
        json::object traits{{"role", element.role().toStdString()},
                            {"class", element.className().toStdString()}};
        if (!element.name().isEmpty() && !(element.namedByValue() && !element.id().isEmpty()))
            traits["name"] = element.name().left(60).toStdString();
        if (!element.id().isEmpty())
            traits["id"] = element.id().toStdString();
        traits["among"] = amongPeers(labels, at);
        if (!dialogKind.empty())
            traits["in"] = dialogKind;
        if (labels.size() > fewPeers)
            traits["at"] = at + 1;
        return traits;
    }
};

json::array placeIn(const QStringList& names, const QString& name) {
    std::vector<std::string> labels;
    for (const auto& each : names)
        labels.push_back(each.toStdString());
    json::array list;
    if (names.contains(name))
        list.push_back(
            json::object{{"among", amongPeers(labels, static_cast<std::size_t>(names.indexOf(name)))}});
    return list;
}

void addColumns(json::object& fingerprints, const Element& view, const json::object& target) {
    std::vector<std::string> used = textsAt(target, "column");
    for (const auto& cell : objectAt(target, "row"))
        used.emplace_back(cell.key());
    json::object table;
    if (!used.empty())
        view.report(table, {1, 0});
    for (const auto& column : used)
        if (json::array place = placeIn(stringsAt(table, "columns"), QString::fromStdString(column));
            !place.empty())
            fingerprints[columnKey(target, column)] = std::move(place);
}

} // namespace

json::object fingerprintsOf(const ElementPtr& element, const json::object& target) {
    const ElementPtr whole = element->owner() && namesPart(target) ? element->owner() : element;
    const Peers peers(whole->window(), whole->role());
    const auto own = std::ranges::find(peers.elements, whole->identity(), &Element::identity);
    if (own == peers.elements.end())
        return {};
    json::object traits = peers.traitsAt(static_cast<std::size_t>(own - peers.elements.begin()));
    for (const auto& member : target)
        traits.erase(member.key());
    json::object fingerprints;
    fingerprints[fingerprintKey(target)].emplace_array().push_back(std::move(traits));
    addColumns(fingerprints, *whole, target);
    return fingerprints;
}

json::object fingerprintsOf(const char* role, const QString& name, const QStringList& names) {
    json::object fingerprints;
    fingerprints[fingerprintKey(namedTarget(role, name.toStdString()))] = placeIn(names, name);
    return fingerprints;
}

Failure withChoices(Failure failure, const char* kind, const QString& wanted, const QStringList& names) {
    failure.more["choices"] =
        json::object{{"kind", kind}, {"wanted", wanted.toStdString()}, {"names", toJson(names.mid(0, 200))}};
    return failure;
}

json::object successorOf(const json::object& request) {
    const json::object& target = objectAt(request, "target");
    const json::array& fingerprints = arrayAt(request, "fingerprints");
    if (matchesOf(target).size() == 1 && !target.contains("nth"))
        return {};
    QStringList roles = stringsAt(target, "role");
    for (const auto& traits : fingerprints)
        roles << stringsAt(traits.as_object(), "role");
    roles.removeDuplicates();

    Elements elements;
    std::vector<Candidate> candidates;
    const bool wantsDialog = stringAt(target, "window").startsWith("dialog");
    for (const auto& window : screen::windows()) {
        // What was in a dialog that has not opened has no successor in the window behind it.
        if ((wantsDialog && window->role() != "dialog") || (flagAt(request, "toAct") && window->blocker()))
            continue;
        QStringList present = roles;
        if (roles.isEmpty())
            walk(window, false, [&](const ElementPtr& element) { present << element->role(); });
        present.removeDuplicates();
        for (const auto& role : present) {
            const Peers peers(window, role);
            for (std::size_t at = 0; at < peers.elements.size(); ++at) {
                if (!peers.elements[at]->whyHidden().isEmpty())
                    continue;
                elements.push_back(peers.elements[at]);
                candidates.push_back({peers.traitsAt(at), peers.labels[at]});
            }
        }
    }
    const auto found = successorAmong(target, fingerprints, candidates);
    if (!found)
        return {};
    return {{"target",
             durableTarget(elements[*found], flagAt(request, "toAct") ? Naming::ToAct : Naming::ToCheck)},
            {"name", elements[*found]->name().toStdString()}};
}

} // namespace reprise::probe
