#include "recorder/ui/fingerprints.h"

#include "formats/model/successor.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/durable.h"
#include "recorder/ui/element_cache.h"
#include "recorder/ui/locate.h"
#include "recorder/ui/screen.h"
#include "recorder/ui/table.h"

namespace reprise::probe {
namespace {

/// The elements of one role in a window. Hidden ones count, so that another page is never taken for new.
struct Peers {
    Elements elements;
    Strings labels;
    std::optional<MessageKind> dialogKind;

    Peers(const ElementPtr& window, Role role) {
        if (window->role() == Role::Dialog)
            dialogKind = screen::describeDialog(*window).kind;
        context().elementCache().of(window, true)->each([&](const CachedElement& seen) {
            if (seen.role != role || !seen.element->alive())
                return;
            if (const auto& label = seen.peerLabel()) {
                elements.push_back(seen.element);
                labels.push_back(*label);
            }
        });
    }

    Fingerprint fingerprintAt(std::size_t at) const {
        const Element& element = *elements[at];
        Fingerprint traits{.role = element.role(),
                           .className = element.className().toStdString(),
                           .among = amongPeers(labels, at)};
        if (const QString name = element.lastingName(); !name.isEmpty())
            traits.name = name.left(60).toStdString();
        if (!element.id().isEmpty())
            traits.id = element.id().toStdString();
        if (dialogKind)
            traits.in = nameOf(*dialogKind);
        if (labels.size() > peersEachSide)
            traits.at = static_cast<int>(at) + 1;
        return traits;
    }
};

/// Empty if the name is not in the list.
std::vector<Fingerprint> placeIn(const QStringList& names, const QString& name) {
    if (!names.contains(name))
        return {};
    return {{.among = amongPeers(toStd(names), static_cast<std::size_t>(names.indexOf(name)))}};
}

void addColumns(Fingerprints& fingerprints, const Element& view, const Target& target) {
    Strings used = target.rowCells().names();
    if (const auto column = target.columnName())
        used.insert(used.begin(), *column);
    const std::unique_ptr<Table> table = view.tabular() && !used.empty() ? view.tabular()->table() : nullptr;
    if (!table || !table->hasHeader())
        return;
    const QStringList columns = table->columnKeys();
    for (const auto& column : used)
        if (std::vector<Fingerprint> place = placeIn(columns, toQt(column)); !place.empty())
            fingerprints[columnKey(target, column)] = std::move(place);
}

void addRole(Roles& roles, std::optional<Role> role) {
    if (role && !roles.contains(*role))
        roles << *role;
}

} // namespace

Fingerprints fingerprintsOf(const ElementPtr& element, const Target& target) {
    const ElementPtr whole = element->owner() && target.namesPart() ? element->owner() : element;
    const Peers peers(whole->window(), whole->role());
    const auto own = std::ranges::find(peers.elements, whole->identity(), &Element::identity);
    if (own == peers.elements.end())
        return {};
    Fingerprint traits = peers.fingerprintAt(static_cast<std::size_t>(own - peers.elements.begin()));
    // What the target says is not kept twice.
    if (target.role)
        traits.role.reset();
    if (target.name)
        traits.name.reset();
    if (target.id)
        traits.id.reset();
    Fingerprints fingerprints;
    fingerprints[fingerprintKey(target)].push_back(std::move(traits));
    addColumns(fingerprints, *whole, target);
    return fingerprints;
}

Fingerprints fingerprintsOf(Role role, const QString& name, const QStringList& names) {
    return {{fingerprintKey(namedTarget(role, name.toStdString())), placeIn(names, name)}};
}

Failure withChoices(Failure failure, wire::ChoiceKind kind, const QString& wanted, const QStringList& names) {
    failure.choices = wire::Choices{kind, wanted.toStdString(), toStd(names.mid(0, 200))};
    return failure;
}

std::optional<wire::Successor> successorOf(const wire::FindSuccessor& request) {
    const Target& target = request.target;
    if (matchesOf(target).size() == 1 && !target.nth)
        return std::nullopt;
    Roles knownRoles;
    addRole(knownRoles, target.role);
    for (const auto& traits : request.fingerprints)
        addRole(knownRoles, traits.role);

    Elements elements;
    std::vector<SuccessorCandidate> candidates;
    const bool wantsDialog = target.windowName().kind == WindowKind::Dialog;
    for (const auto& window : screen::windows()) {
        // What was in a dialog that has not opened has no successor in the window behind it.
        if ((wantsDialog && window->role() != Role::Dialog) || (request.toAct && window->blocker()))
            continue;
        Roles roles = knownRoles;
        if (knownRoles.isEmpty())
            walk(window, false, [&](const ElementPtr& element) { addRole(roles, element->role()); });
        for (const Role role : roles) {
            const Peers peers(window, role);
            for (std::size_t at = 0; at < peers.elements.size(); ++at) {
                if (!peers.elements[at]->whyHidden().isEmpty())
                    continue;
                elements.push_back(peers.elements[at]);
                candidates.push_back({peers.fingerprintAt(at), peers.labels[at]});
            }
        }
    }
    const auto found = successorAmong(target, request.fingerprints, candidates);
    if (!found)
        return std::nullopt;
    const ElementPtr& successor = elements[*found];
    return wire::Successor{durableTarget(successor, request.toAct ? Naming::ToAct : Naming::ToCheck),
                           successor->name().toStdString()};
}

} // namespace reprise::probe
