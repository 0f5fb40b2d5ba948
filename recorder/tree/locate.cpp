#include "recorder/tree/locate.h"

#include "formats/steps/sentence.h"
#include "recorder/core/strings.h"
#include "recorder/tree/durable.h"
#include "recorder/tree/mirror.h"
#include "recorder/tree/screen.h"

#include <map>
#include <set>

namespace reprise::probe {
namespace {

constexpr std::size_t mostHints = 6;

bool titleMatches(const QString& pattern, const QString& title) {
    return bareName(title) == bareName(pattern) ||
           (pattern.endsWith(u'*') && title.startsWith(pattern.chopped(1)));
}

bool inScopes(const QStringList& wanted, const QStringList& actual) {
    auto next = actual.begin();
    for (const auto& scope : wanted) {
        next = std::find_if(next, actual.end(),
                            [&](const QString& tag) { return bareName(tag) == bareName(scope); });
        if (next == actual.end())
            return false;
        ++next;
    }
    return true;
}

/// Views often have no name, and are then told apart by what they hold.
bool holdsPart(const Element& view, const json::object& target) {
    try {
        return view.part(target) != nullptr;
    } catch (const Failure& failure) {
        return failure.reason == "AMBIGUOUS";
    }
}

class Matcher {
public:
    enum Fit { None, Loose, Exact };

    explicit Matcher(const json::object& target)
        : role_(stringAt(target, "role")), name_(stringAt(target, "name")), bare_(bareName(name_)),
          id_(stringAt(target, "id")), scopes_(stringsAt(target, "scope")), named_(target.contains("name")),
          partial_(textAt(target, "match") == "contains"), wantsPart_(namesPart(target)) {}

    Fit fit(const Element& element) const {
        if (!hasRole(element) || (!id_.isEmpty() && element.id() != id_))
            return None;
        const Fit result = named_ ? fitOfNames(element.names()) : Exact;
        return result == None || scopes_.isEmpty() || inScopes(scopes_, element.scopes()) ? result : None;
    }

    /// By what was last learnt of it. It may still not fit.
    bool mayFit(const Reflection& seen) const {
        if (!role_.isEmpty() && seen.role != role_ && !(role_ == u"window" && seen.role == u"dialog"))
            return false;
        if (!id_.isEmpty())
            return seen.id() == id_;
        return !named_ || (name_.isEmpty() && seen.spellings().isEmpty()) ||
               std::ranges::any_of(seen.spellings(),
                                   [&](const QString& name) { return isName(name) || name == bare_; });
    }

    bool wantsRows() const { return role_ == u"row" || role_ == u"cell"; }

    /// Rows and cells are not children, so they are searched for by their text.
    Elements rowsIn(const Element& view) const {
        if (!named_ || !wantsRows() || !inScopes(scopes_, view.scopes()))
            return {};
        Elements found;
        for (const auto& cell :
             view.search([&](const QString& text) { return isName(text); }, mostHints + 1)) {
            const ElementPtr row = cell->wholeRow();
            if (row && (role_ == "cell" || found.empty() || found.back()->identity() != row->identity()))
                found.push_back(role_ == "cell" ? cell : row);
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
            consider(nearness(name_, name));
        consider(nearness(id_, element.id()));
        consider(nearness(name_, element.id()));
        if (best < 0)
            return !role_.isEmpty() && hasRole(element) ? 100 : -1;
        return best + (hasRole(element) ? 0 : 3);
    }

private:
    bool hasRole(const Element& element) const {
        if (role_.isEmpty())
            return !wantsPart_ || !id_.isEmpty() || element.rowCount().has_value();
        return element.role() == role_ || (role_ == "window" && element.role() == "dialog");
    }

    bool isName(const QString& text) const { return partial_ ? text.contains(name_) : text == name_; }

    Fit fitOfNames(const QStringList& names) const {
        if (isName(names.value(0)))
            return Exact;
        const auto loosely = [&](const QString& name) { return isName(name) || bareName(name) == bare_; };
        return std::ranges::any_of(names, loosely) ? Loose : None;
    }

    QString role_, name_, bare_, id_;
    QStringList scopes_;
    bool named_, partial_, wantsPart_;
};

/// Keeps those that pass, unless none does.
template <class Item, class Test>
void prefer(std::vector<Item>& items, const Test& passes) {
    if (items.size() > 1 && std::ranges::any_of(items, passes))
        std::erase_if(items, std::not_fn(passes));
}

QString described(const json::object& target) {
    json::object whole = target;
    for (const char* key : {"row", "item", "column"})
        whole.erase(key);
    return QString::fromStdString(describeTarget(whole));
}

QString hint(const ElementPtr& element) {
    return jsonText(durableTarget(element));
}

QStringList nearMatches(const json::object& target) {
    const Matcher matcher(target);
    const QString name = stringAt(target, "name");
    std::multimap<int, ElementPtr> ranked;
    QStringList hints;
    for (const auto& window : screen::windows()) {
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

Failure explainAbsence(const json::object& target) {
    const QString window = stringAt(target, "window");
    Elements roots = windowsNamed(window);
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
    Failure failure = notFound("found no " + described(target));
    if (hidden && (target.contains("name") || target.contains("id")))
        failure = notActionable(hidden->describe() + " is hidden" + hidden->whyHidden());
    for (const auto& scope : stringsAt(target, "scope"))
        for (const auto& root : roots)
            walk(root, false, [&](const ElementPtr& view) {
                if (!failure.remedy)
                    failure.remedy = view->creatorOf(scope);
            });
    failure.more["absent"] = !failure.remedy;
    failure.explain = [target] { return nearMatches(target); };
    return failure;
}

} // namespace

bool namesPart(const json::object& target) {
    return target.contains("row") || target.contains("item") || target.contains("column");
}

Elements windowsNamed(const QString& window) {
    Elements all = screen::windows();
    const QString kind = window.section(u':', 0, 0);
    const ElementPtr main = kind == "main" ? screen::mainWindow() : nullptr;
    std::erase_if(all, [&](const ElementPtr& candidate) {
        if (kind == "main")
            return !main || candidate->identity() != main->identity();
        if (kind == "popup")
            return !screen::isPopup(*candidate);
        if (kind == "dialog" && candidate->role() != "dialog")
            return true;
        return window.contains(u':') && !titleMatches(window.section(u':', 1), candidate->name());
    });
    return all;
}

Elements matchesOf(const json::object& target) {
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
    const Elements roots =
        textAt(target, "role") == "tooltip" ? screen::tooltips() : windowsNamed(stringAt(target, "window"));
    // The mirror only narrows the search. It is never trusted that nothing matches, or in which order.
    if (!matcher.wantsRows() && std::ranges::all_of(roots, &Element::stamp))
        for (const auto& window : roots)
            Reflection::of(window, false)->each([&](const Reflection& seen) {
                if (matcher.mayFit(seen) && seen.element->alive())
                    consider(seen.element);
            });
    if (matches.empty() || target.contains("nth")) {
        matches.clear();
        for (const auto& window : roots)
            walk(window, false, consider);
    }
    // "Total" means the value that the caption stands beside, when both fit.
    std::set<Identity> matched;
    for (const auto& match : matches)
        matched.insert(match.element->identity());
    if (target.contains("name"))
        prefer(matches, [&](const Match& match) {
            const ElementPtr captioned = match.element->captioned();
            return !captioned || !matched.contains(captioned->identity());
        });
    prefer(matches, [](const Match& match) { return !match.element->blocker(); });
    prefer(matches, [](const Match& match) { return match.fit == Matcher::Exact; });
    Elements elements;
    for (auto& match : matches)
        elements.push_back(std::move(match.element));
    return elements;
}

ElementPtr locate(const json::object& target) {
    Elements matches = matchesOf(target);
    if (matches.empty())
        throw explainAbsence(target);
    const auto nth = static_cast<std::size_t>(numberAt(target, "nth", 1));
    if (nth > matches.size()) {
        Failure failure =
            notFound(QString("found no %1: only %2 match").arg(described(target)).arg(matches.size()));
        failure.more["absent"] = true;
        throw Failure(failure);
    }
    const bool wantsPart = namesPart(target);
    if (matches.size() > 1 && wantsPart && !target.contains("nth"))
        prefer(matches, [&](const ElementPtr& view) { return holdsPart(*view, target); });
    if (matches.size() > 1 && !target.contains("nth")) {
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
    screen::markExpected(*element->window());
    return wantsPart ? element->part(target) : element;
}

} // namespace reprise::probe
