#include "recorder/ui/avoidance.h"

#include "recorder/runtime/strings.h"
#include "recorder/ui/locate.h"

#include <QRegularExpression>

namespace reprise::probe {
namespace {

QStringList comparableNames(QStringList names) {
    for (QString& name : names)
        name = bareName(withoutMnemonic(name)).toCaseFolded();
    names.removeAll(QString());
    return names;
}

QStringList pathIn(const Aim& aim) {
    static const QRegularExpression arrow(R"(\s+(?:>|›|->|→)\s+)");
    const auto* text = std::get_if<std::string>(&aim);
    return comparableNames(text ? toQt(*text).split(arrow) : toQt(std::get<Strings>(aim)));
}

Elements allMatchesOf(const Target& target) {
    if (target.isWholeWindow())
        return windowsNamed(target.windowName());
    if (!target.namesPart() && !target.nth)
        return matchesOf(target);
    const ElementPtr element = locateIfThere(target);
    if (!element)
        return {};
    // A step on a row lands on one of its cells.
    return element->wholeRow() ? Elements{element, element->wholeRow()} : Elements(1, element);
}

} // namespace

Avoidance::Avoidance(const std::vector<Aim>& avoid) {
    for (const Aim& aim : avoid)
        if (const auto* target = std::get_if<Target>(&aim))
            rules_.push_back({.target = *target, .matches = allMatchesOf(*target)});
        else
            rules_.push_back({pathIn(aim)});
}

bool Avoidance::Rule::names(const Element& element, const QStringList& ownNames,
                            const QStringList& menus) const {
    if (target) {
        if (std::ranges::count(matches, element.identity(), &Element::identity) > 0)
            return true;
        // No target matches an entry of a closed menu.
        const bool isForEntries =
            !target->role || target->role == Role::MenuItem || target->role == Role::Menu;
        return element.menuEntry() && isForEntries && (target->name || target->id) &&
               (!target->name || nameMatches(*target, element.name())) &&
               (!target->id || toQt(*target->id) == element.id());
    }
    if (path.isEmpty() || !ownNames.contains(path.back()))
        return false;
    // The same action is mostly on a toolbar and in a context menu too, where it has no path.
    const QStringList above = comparableNames(menus);
    return path.size() == 1 || above.isEmpty() || above.contains(path[path.size() - 2]);
}

template <class Passes>
bool Avoidance::anyRule(const Passes& passes) {
    bool isNamed = false;
    for (std::size_t position = 0; position < rules_.size(); ++position)
        if (passes(rules_[position])) {
            used_.insert(position);
            isNamed = true;
        }
    return isNamed;
}

bool Avoidance::names(const Element& element, const QStringList& menus) {
    if (rules_.empty())
        return false;
    const QStringList own = comparableNames(element.names() + QStringList(element.id()));
    if (!anyRule([&](const Rule& rule) { return rule.names(element, own, menus); }))
        return false;
    const QObject* action = element.role() == Role::MenuItem ? element.propertyHolder() : nullptr;
    const QVariant shortcut = action ? action->property("shortcut") : QVariant();
    mayBeReachedByKeys_ = mayBeReachedByKeys_ || !shortcut.isValid() || !shortcut.toString().isEmpty() ||
                          (element.menuEntry() && element.menuEntry()->submenu());
    return true;
}

bool Avoidance::namesText(const QString& text) {
    return anyRule(
        [&](const Rule& rule) { return rule.path.size() == 1 && rule.path == comparableNames({text}); });
}

} // namespace reprise::probe
