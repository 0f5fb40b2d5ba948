#include "recorder/ui/fingerprints.h"

#include "formats/base/text.h"
#include "formats/model/successor.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/durable.h"
#include "recorder/ui/element_cache.h"
#include "recorder/ui/locate.h"
#include "recorder/ui/page_switches.h"
#include "recorder/ui/screen.h"
#include "recorder/ui/table.h"

namespace reprise::probe {
namespace {

std::optional<std::string> hintsOf(const Element& element) {
    QStringList texts = element.namedByValue() ? QStringList() : element.names();
    texts << element.tooltip();
    texts.removeDuplicates();
    Strings hashes;
    for (const QString& text : texts)
        if (!text.isEmpty() && text != element.name() && !text.contains(u'/'))
            hashes.push_back(peerHash(text.toStdString()));
    return hashes.empty() ? std::nullopt : std::optional(joined(hashes, " "));
}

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
                           .among = amongPeers(labels, at),
                           .hints = hintsOf(element)};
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

struct Lookalike {
    ElementPtr element;
    Similarity likeness;
};

/// Shown or hidden.
std::vector<Lookalike> lookalikesFor(const wire::FindSuccessor& request) {
    const Target& target = request.target;
    Roles knownRoles;
    addRole(knownRoles, target.role);
    for (const auto& traits : request.fingerprints)
        addRole(knownRoles, traits.role);

    std::vector<Lookalike> all;
    const bool wantsDialog = target.windowName().kind == WindowKind::Dialog;
    for (const auto& window : screen::windows()) {
        // What was in a dialog that has not opened has no successor in the window behind it.
        if ((wantsDialog && window->role() != Role::Dialog) || (request.toAct && window->blocker()))
            continue;
        Roles roles = knownRoles;
        if (knownRoles.isEmpty())
            walk(window, true, [&](const ElementPtr& element) { addRole(roles, element->role()); });
        for (const Role role : roles) {
            const Peers peers(window, role);
            for (std::size_t at = 0; at < peers.elements.size(); ++at)
                if (const auto likeness =
                        likenessOf(target, request.fingerprints, {peers.fingerprintAt(at), peers.labels[at]}))
                    all.push_back({peers.elements[at], *likeness});
        }
    }
    return all;
}

/// The one element that the target matches. It may do so by a name that is not the element's first.
Lookalike asMatch(const ElementPtr& match, const Target& target, const std::vector<Lookalike>& shown) {
    const auto known = std::ranges::find_if(
        shown, [&](const Lookalike& each) { return each.element->identity() == match->identity(); });
    Similarity likeness = known == shown.end() ? Similarity() : known->likeness;
    if (target.name || target.id)
        likeness.name = NameLikeness::Same;
    likeness.score = std::max(likeness.score, Similarity::convincingScore);
    return {match, likeness};
}

std::string lastingIdentity(const Element& element, const Target& durable) {
    QStringList parts = element.scopes();
    // The pages of a stack have no names, so only their order tells namesakes on them apart.
    for (ElementPtr each = element.container(); each && each->container(); each = each->container()) {
        if (!isStackOfPages(*each->container()))
            continue;
        const Elements pages = each->container()->children(true);
        parts << QString::number(std::ranges::find(pages, each->identity(), &Element::identity) -
                                 pages.begin());
    }
    parts << enumText(element.role()) << element.id() << QString::number(durable.nth.value_or(0));
    if (!element.namedByValue() || element.role() == Role::Button)
        parts << element.name();
    return parts.join(u'\n').toStdString();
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

std::optional<wire::Successors> successorOf(const wire::FindSuccessor& request) {
    constexpr std::size_t mostCandidates = 8;
    if (screen::windows().empty())
        return std::nullopt;
    const Elements matches = matchesOf(request.target);
    wire::Successors found{.matches = matches.size() == 1 && !request.target.nth, .pages = pageSwitches()};
    std::vector<Lookalike> shown;
    for (Lookalike& each : lookalikesFor(request)) {
        if (each.element->whyHidden().isEmpty())
            shown.push_back(std::move(each));
        else if (!found.hidden || each.likeness.beats(*found.hidden))
            found.hidden = each.likeness;
    }
    if (found.matches)
        shown = {asMatch(matches.front(), request.target, shown)};
    std::ranges::stable_sort(shown, [](const Lookalike& left, const Lookalike& right) {
        return left.likeness.beats(right.likeness);
    });
    shown.resize(std::min(shown.size(), mostCandidates));
    for (const auto& [element, likeness] : shown) {
        Target target = durableTarget(element, request.toAct ? Naming::ToAct : Naming::ToCheck);
        const std::string identity = lastingIdentity(*element, target);
        // A check keeps its own scope, so the host must see whether that holds of this element.
        if (!request.toAct && !request.target.scope.empty())
            target.scope = toStd(element->scopes());
        found.candidates.push_back({std::move(target), element->name().toStdString(), identity, likeness});
    }
    return found;
}

} // namespace reprise::probe
