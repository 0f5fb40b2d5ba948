#include "recorder/ui/locate.h"

#include "formats/steps/base/sentence.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/durable.h"
#include "recorder/ui/element_cache.h"
#include "recorder/ui/expected_windows.h"
#include "recorder/ui/process_role.h"
#include "recorder/ui/scopes.h"
#include "recorder/ui/screen.h"
#include "recorder/ui/seen_places.h"
#include "recorder/ui/table.h"
#include "recorder/ui/translations.h"
#include "recorder/ui/web_views.h"

#include <map>
#include <set>

namespace reprise::probe {
namespace {

constexpr std::size_t mostHints = 6;

bool isSameScope(const QString& shown, const QString& wanted) {
    if (bareName(shown) == bareName(wanted))
        return true;
    return context().translations().areInUse() && shown.section(u':', 0, 0) == wanted.section(u':', 0, 0) &&
           isSameName(shown.section(u':', 1), wanted.section(u':', 1));
}

bool inScopes(const QStringList& wanted, const QStringList& actual) {
    auto next = actual.begin();
    for (const auto& scope : wanted) {
        next = std::find_if(next, actual.end(), [&](const QString& tag) { return isSameScope(tag, scope); });
        if (next == actual.end())
            return false;
        ++next;
    }
    return true;
}

/// Views often have no name, and are then told apart by what they hold.
bool holdsPart(const Element& view, const Target& target) {
    try {
        return view.part(target) != nullptr;
    } catch (const Failure& failure) {
        return failure.reason == Reason::Ambiguous;
    }
}

class Matcher {
public:
    enum Fit { None, Loose, Exact };

    explicit Matcher(const Target& target)
        : role_(target.role), name_(toQt(target.name.value_or(""))), bare_(bareName(name_)),
          id_(toQt(target.id.value_or(""))), class_(toQt(target.className.value_or(""))),
          has_(toQt(target.has.value_or(""))), scopes_(toQt(target.scope)), named_(target.name.has_value()),
          partial_(target.match == NameMatch::Contains), wantsPart_(target.namesPart()) {}

    Fit fit(const Element& element) const {
        if (!hasRole(element) || (!id_.isEmpty() && element.id() != id_) ||
            (!class_.isEmpty() && element.className() != class_))
            return None;
        const Fit result = named_ ? fitOfNames(element.names()) : Exact;
        if (result == None || (!scopes_.isEmpty() && !inScopes(scopes_, element.scopes())))
            return None;
        return has_.isEmpty() || holdsNamed(element) ? result : None;
    }

    Fit fitOfNames(const QStringList& names) const {
        if (isName(names.value(0)))
            return Exact;
        const auto loosely = [&](const QString& name) {
            return isName(name) || bareName(name) == bare_ ||
                   context().translations().translates(name_, name, partial_);
        };
        return std::ranges::any_of(names, loosely) ? Loose : None;
    }

    /// Judges by the cache alone, so `fit` must confirm it.
    bool mayFit(const CachedElement& seen) const {
        if (role_ && !fitsRole(seen.role))
            return false;
        if (!id_.isEmpty())
            return seen.id() == id_;
        return !named_ || (name_.isEmpty() && seen.nameVariants().isEmpty()) ||
               std::ranges::any_of(seen.nameVariants(),
                                   [&](const QString& name) { return isName(name) || name == bare_; });
    }

    bool wantsRows() const { return role_ == Role::Row || role_ == Role::Cell; }

    /// Rows and cells are not children, so they are searched for by their text.
    Elements rowsIn(const Element& view) const {
        if (!named_ || !wantsRows() || !inScopes(scopes_, view.scopes()))
            return {};
        Elements found;
        Elements cells = view.search([&](const QString& text) { return isName(text); }, mostHints + 1);
        if (cells.empty())
            cells =
                view.search([&](const QString& text) { return matchesLoosely(text, name_); }, mostHints + 1);
        for (const auto& cell : cells) {
            const ElementPtr row = cell->wholeRow();
            if (row && (role_ == Role::Cell || found.empty() || found.back()->identity() != row->identity()))
                found.push_back(role_ == Role::Cell ? cell : row);
        }
        return found;
    }

    /// Lower is nearer; negative is not near at all.
    int distance(const Element& element) const {
        int best = -1;
        const auto consider = [&](int candidate) {
            if (candidate >= 0 && (best < 0 || candidate < best))
                best = candidate;
        };
        for (const auto& name : named_ ? element.names() : QStringList())
            consider(nameDistance(name_, name));
        consider(nameDistance(id_, element.id()));
        consider(nameDistance(name_, element.id()));
        if (best < 0)
            return role_ && hasRole(element) ? 100 : -1;
        return best + (hasRole(element) ? 0 : 3);
    }

private:
    bool hasRole(const Element& element) const {
        if (!role_)
            return !wantsPart_ || !id_.isEmpty() || element.rowCount().has_value();
        return fitsRole(element.role());
    }

    bool holdsNamed(const Element& element) const {
        return std::ranges::any_of(element.children(false), [&](const ElementPtr& child) {
            return child->name() == has_ || context().translations().translates(has_, child->name()) ||
                   holdsNamed(*child);
        });
    }

    /// A dialog is a window too.
    bool fitsRole(Role role) const {
        return role == role_ || (role_ == Role::Window && role == Role::Dialog);
    }

    bool isName(const QString& text) const {
        return partial_ ? composed(text).contains(composed(name_)) : text == name_;
    }

    std::optional<Role> role_;
    QString name_, bare_, id_, class_, has_;
    QStringList scopes_;
    bool named_, partial_, wantsPart_;
};

/// Keeps those that pass, unless none does.
template <class Item, class Test>
void prefer(std::vector<Item>& items, const Test& passes) {
    if (items.size() > 1 && std::ranges::any_of(items, passes))
        std::erase_if(items, std::not_fn(passes));
}

QString described(const Target& target) {
    return toQt(describeTarget(target.withoutPart()));
}

QString hint(const ElementPtr& element) {
    return jsonText(durableTarget(element));
}

QStringList nearMatches(const Target& target) {
    const Matcher matcher(target);
    const QString name = toQt(target.name.value_or(""));
    std::multimap<int, ElementPtr> ranked;
    QStringList hints;
    Elements roots = screen::windows();
    std::ranges::move(screen::trayItems(), std::back_inserter(roots));
    for (const auto& window : roots) {
        walk(window, false, [&](const ElementPtr& element) {
            if (const int distance = matcher.distance(*element); distance >= 0 && !element->captioned())
                ranked.emplace(distance, element);
            if (name.isEmpty())
                return;
            for (const auto& entry :
                 element->search([&](const QString& text) { return bareName(text) == name; }, 2)) {
                if (entry->owner())
                    ranked.emplace(1, entry->wholeRow());
                else
                    hints << "near: the menu entry " + entry->note();
            }
        });
    }
    for (const auto& entry : ranked)
        if (std::cmp_less(hints.size(), mostHints))
            hints << "near: " + hint(entry.second);
    return hints;
}

Failure explainAbsence(const Target& target) {
    const QString window = toQt(target.window);
    Elements roots = windowsNamed(target.windowName());
    if (roots.empty() && !window.isEmpty()) {
        QStringList shown;
        for (const auto& other : screen::windows())
            shown << "shown: " + screen::describeBlocker(*other);
        return notFound("no window matches " + quote(window), shown);
    }
    if (window.isEmpty())
        std::ranges::copy(screen::hiddenWindows(), std::back_inserter(roots));
    const Matcher matcher(target);
    ElementPtr hidden;
    for (const auto& root : roots)
        walk(root, true, [&](const ElementPtr& element) {
            if (!hidden && matcher.fit(*element) != Matcher::None && !element->whyHidden().isEmpty())
                hidden = element;
        });
    requirePagesRead(target);
    Failure failure = notFound("found no " + described(target));
    if (target.role == Role::Tray && screen::trayItems().empty() && !screen::trayAdvice().isEmpty())
        failure.message += ". " + screen::trayAdvice();
    if (hidden && (target.name || target.id))
        failure = notActionable(hidden->describe() + " is hidden" + hidden->whyHidden());
    for (const auto& scope : target.scope)
        for (const auto& root : roots)
            walk(root, false, [&](const ElementPtr& view) {
                if (!failure.remedy)
                    failure.remedy = view->remedyToCreate(ScopeName::parse(scope));
            });
    if (!failure.remedy)
        failure.cause = Failure::Cause::Absent;
    failure.explain = [target] { return nearMatches(target) + opaquePlacesFor(target); };
    return failure;
}

} // namespace

bool titleMatches(const QString& pattern, const QString& title) {
    if (isSameName(title, pattern) || pattern == u"*")
        return true;
    Translations& translations = context().translations();
    const auto hasPrefix = [&](const QString& text) {
        return composed(text).startsWith(composed(pattern.chopped(1)));
    };
    return pattern.endsWith(u'*') &&
           (hasPrefix(title) ||
            (translations.areInUse() && std::ranges::any_of(translations.sourcesOfShown(title), hasPrefix)));
}

bool isInScopeOf(const Target& target, const Element& element) {
    QStringList scopes = element.scopes();
    addScope(scopes, ScopeKind::Id, element.id());
    return inScopes(toQt(target.scope), scopes);
}

bool nameMatches(const Target& target, const QString& name) {
    return target.name && Matcher(target).fitOfNames({name}) != Matcher::None;
}

Elements windowsNamed(const WindowName& window) {
    Elements all = screen::windows();
    const bool wantsMain = window.kind == WindowKind::Main && context().processRole().hasMainWindow;
    const ElementPtr main = wantsMain ? screen::mainWindow() : nullptr;
    std::erase_if(all, [&](const ElementPtr& candidate) {
        if (window.kind == WindowKind::Main)
            return !main || candidate->identity() != main->identity();
        if (window.kind == WindowKind::Popup)
            return !screen::isPopup(*candidate);
        if (window.kind == WindowKind::Dialog && candidate->role() != Role::Dialog)
            return true;
        return window.title && !titleMatches(toQt(*window.title), candidate->name());
    });
    if (window.kind == WindowKind::Popup)
        std::ranges::move(screen::passivePopups(), std::back_inserter(all));
    return all;
}

ElementPtr dialogToAnswer() {
    const Elements dialogs = windowsNamed({WindowKind::Dialog});
    if (dialogs.empty())
        return nullptr;
    const ElementPtr pending = screen::pendingDialog();
    return pending ? pending : dialogs.front();
}

ElementPtr locateWindow(const std::string& window) {
    const Elements named = windowsNamed(WindowName::parse(window));
    if (named.empty())
        throw notFound(window.empty() ? "the app shows no window"
                                      : "no window matches " + quote(toQt(window)));
    return named.front();
}

Elements matchesOf(const Target& target) {
    struct Match {
        ElementPtr element;
        Matcher::Fit fit;
    };
    const Matcher matcher(target);
    std::vector<Match> matches;
    const auto consider = [&](const ElementPtr& element) {
        if (const auto fit = matcher.fit(*element); fit != Matcher::None)
            matches.push_back({element, fit});
        for (const auto& row : matcher.rowsIn(*element))
            matches.push_back({row, Matcher::Exact});
    };
    Elements roots = target.role == Role::ToolTip ? screen::tooltips() : windowsNamed(target.windowName());
    if (target.role == Role::Tray || (target.role == Role::Popup && target.name && target.window.empty()))
        std::ranges::move(screen::trayItems(), std::back_inserter(roots));
    // The cache only narrows the search. If it finds nothing, or the order matters, the app itself is
    // searched.
    if (!matcher.wantsRows() && std::ranges::all_of(roots, &Element::revision))
        for (const auto& window : roots)
            context().elementCache().of(window, false)->each([&](const CachedElement& seen) {
                if (matcher.mayFit(seen) && seen.element->alive())
                    consider(seen.element);
            });
    if (matches.empty() || target.nth) {
        matches.clear();
        for (const auto& window : roots)
            walk(window, false, consider);
    }
    // When a caption and the value beside it both match, the value is meant.
    std::set<Identity> matched;
    for (const auto& match : matches)
        matched.insert(match.element->identity());
    if (target.name)
        prefer(matches, [&](const Match& match) {
            const ElementPtr captioned = match.element->captioned();
            return !captioned || !matched.contains(captioned->identity());
        });
    // So is a label, and not the link that is all of its text.
    prefer(matches, [](const Match& match) { return match.element->role() != Role::Link; });
    // Whatever holds a match holds what that has, so the innermost is meant.
    if (target.has)
        prefer(matches, [&](const Match& match) {
            std::size_t inside = 0;
            walk(match.element, false,
                 [&](const ElementPtr& inner) { inside += matched.count(inner->identity()); });
            return inside == 1;
        });
    prefer(matches, [](const Match& match) { return !match.element->blocker(); });
    prefer(matches, [](const Match& match) { return match.fit == Matcher::Exact; });
    Elements elements;
    for (auto& match : matches)
        elements.push_back(std::move(match.element));
    return elements;
}

int fitOfMatches(const Target& target, const Elements& matches) {
    const Element& first = *matches.front();
    const auto holdsIt = [&](const ElementPtr& view) { return holdsPart(*view, target); };
    const bool hasPart = target.namesPart() && !target.nth && std::ranges::any_of(matches, holdsIt);
    const bool isLoose = Matcher(target).fit(first) == Matcher::Loose;
    return (first.blocker() ? 0 : 4) + (isLoose ? 0 : 2) + (hasPart ? 1 : 0);
}

ElementPtr locate(const Target& target) {
    Elements matches = matchesOf(target);
    if (matches.empty())
        throw explainAbsence(target);
    const auto nth = static_cast<std::size_t>(target.nth.value_or(1));
    if (nth > matches.size()) {
        requirePagesRead(target);
        Failure failure =
            notFound(QString("found no %1: only %2 match").arg(described(target)).arg(matches.size()));
        failure.cause = Failure::Cause::Absent;
        throw Failure(failure);
    }
    const bool wantsPart = target.namesPart();
    if (matches.size() > 1 && wantsPart && !target.nth)
        prefer(matches, [&](const ElementPtr& view) { return holdsPart(*view, target); });
    if (matches.size() > 1 && !target.nth) {
        Failure failure = ambiguous(QString::number(matches.size()) + " elements match " + described(target) +
                                        ". Use one of these targets",
                                    {});
        failure.explain = [matches] {
            QStringList hints;
            for (std::size_t index = 0; index < std::min(matches.size(), mostHints); ++index)
                hints << hint(matches[index]);
            return hints;
        };
        throw Failure(failure);
    }
    const ElementPtr& element = matches[nth - 1];
    context().expectedWindows().add(*element->window());
    context().seenPlaces().noteScopesOf(*element);
    return wantsPart ? element->part(target) : element;
}

ElementPtr locateIfThere(const Target& target) {
    try {
        return locate(target);
    } catch (const Failure&) {
        return nullptr;
    }
}

} // namespace reprise::probe
