#include "recorder/ui/durable.h"

#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/locate.h"
#include "recorder/ui/process_role.h"
#include "recorder/ui/screen.h"

#include <QRegularExpression>

namespace reprise::probe {
namespace {

/// A path in a name, as in a tooltip, is another in each run.
bool holdsPath(const QString& name) {
    static const QRegularExpression path(R"((?<!\w)/[^/\s]+/)");
    return name.contains(path);
}

/// The name of the first thing in it that is likely to have that name in the next run.
std::optional<std::string> firstNameIn(const Element& element) {
    for (const ElementPtr& child : element.children(false)) {
        const QString name = child->name();
        const bool mayVary =
            child->namedByValue() &&
            (name.size() > 60 || std::ranges::any_of(name, [](QChar c) { return c.isDigit(); }));
        if (!name.isEmpty() && !mayVary && !holdsPath(name))
            return name.toStdString();
        if (auto inner = firstNameIn(*child))
            return inner;
    }
    return std::nullopt;
}

/// For an element that its name, its id and its place do not tell from the others, best first.
std::vector<Target> descriptionsByMake(const Element& element) {
    const bool isContainer =
        element.role() == Role::Widget || element.role() == Role::Scroll || element.role() == Role::Section;
    const std::optional<std::string> has = isContainer ? firstNameIn(element) : std::nullopt;
    const std::string className = element.className().toStdString();
    std::vector<Target> all;
    // Which window is in front of which depends on the window manager, so any class says more than a
    // position.
    if (element.hasTellingClass() || element.role() == Role::Window)
        all.push_back({.role = element.role(), .className = className});
    if (has) {
        all.push_back({.role = element.role(), .has = has});
        all.push_back({.role = element.role(), .className = className, .has = has});
    }
    return all;
}

/// Ways to say what it is, best first.
std::vector<Target> descriptions(const Element& element, Naming naming) {
    const Target byRole{.role = element.role()};
    const Target byName{.role = element.role(), .name = element.name().toStdString()};
    const Target byId{.role = element.role(), .id = element.id().toStdString()};
    const bool nameLasts = !element.name().isEmpty() && !holdsPath(element.name());
    const bool hasName = nameLasts && !element.namedByValue();
    std::vector<Target> all;
    // A window's title changes with its document, so `window` alone says which it is.
    if (element.identity() == element.window()->identity())
        all.push_back(byRole);
    if (hasName && !element.nameIsGuessed())
        all.push_back(byName);
    if (!element.id().isEmpty())
        all.push_back(byId);
    if (hasName ? element.nameIsGuessed() : naming == Naming::ToAct && nameLasts)
        all.push_back(byName);
    // Which widgets merely hold others changes with every change of layout, so for those the role says least.
    if (!hasName && element.role() != Role::Widget)
        all.push_back(byRole);
    if (!hasName)
        std::ranges::move(descriptionsByMake(element), std::back_inserter(all));
    if (!hasName && element.role() == Role::Widget)
        all.push_back(byRole);
    return all;
}

/// Ways to say where it is, best first: nothing, one caption, one id, two of either, then all.
std::vector<QStringList> scopeChoices(const Element& element) {
    const QStringList tags = element.scopes();
    std::vector<QStringList> choices{{}};
    for (const bool byId : {false, true})
        for (auto tag = tags.rbegin(); tag != tags.rend(); ++tag)
            if ((ScopeName::parse(tag->toStdString()).kind == ScopeKind::Id) == byId)
                choices.push_back({*tag});
    for (qsizetype inner = tags.size() - 1; inner > 0; --inner)
        for (qsizetype outer = inner - 1; outer >= 0; --outer)
            choices.push_back({tags[outer], tags[inner]});
    if (tags.size() > 2)
        choices.push_back(tags);
    return choices;
}

std::optional<std::size_t> positionIn(const Elements& matches, const Element& element) {
    const auto found = std::ranges::find(matches, element.identity(), &Element::identity);
    return found == matches.end() ? std::nullopt : std::optional<std::size_t>(found - matches.begin());
}

Target placed(Target target, const WindowName& window, const QStringList& scopes) {
    target.window = window.text();
    target.scope = toStd(scopes);
    return target;
}

Target targetOfWhole(const Element& element, Naming naming) {
    const WindowName window = durableWindow(*element.window());
    const bool isWindow = element.identity() == element.window()->identity();
    // A target in a dialog always names its window. Otherwise a replay could find an element of the same name
    // before the dialog has opened.
    std::vector<WindowName> windows;
    if (!isWindow && !context().processRole().hasPeers &&
        (window.kind == WindowKind::Main || window.kind == WindowKind::Window))
        windows.push_back({WindowKind::Any});
    windows.push_back(window);
    const auto all = descriptions(element, naming);
    const auto scopes = scopeChoices(element);
    Target fallback = placed(all.front(), window, {});
    std::size_t fewest = SIZE_MAX;
    for (const auto& description : all) {
        for (const auto& scope : scopes) {
            // Looking into every container is too costly to repeat for each pair of scopes.
            if (description.has && scope.size() > 1)
                break;
            for (const auto& where : windows) {
                Target target = placed(description, where, scope);
                const Elements matches = matchesOf(target);
                const auto position = positionIn(matches, element);
                if (position && matches.size() == 1)
                    return target;
                if (position && matches.size() < fewest) {
                    fewest = matches.size();
                    fallback = std::move(target);
                    fallback.nth = static_cast<int>(*position) + 1;
                }
            }
        }
    }
    return fallback;
}

/// An icon's tooltip often tells the app's state, so it is named only if the app has several.
Target targetInTray(const Element& item) {
    const Target byRole{.role = item.role()};
    Target byName{.role = item.role(), .name = item.name().toStdString()};
    const Target byId{.role = item.role(), .id = item.id().toStdString()};
    for (const Target& target : {byRole, byId, byName})
        if (const Elements matches = matchesOf(target); matches.size() == 1 && positionIn(matches, item))
            return target;
    if (const auto position = positionIn(matchesOf(byName), item))
        byName.nth = static_cast<int>(*position) + 1;
    return byName;
}

/// Where its first word with a digit or a slash starts. Negative if it has none.
qsizetype startOfVaryingPart(const QString& title) {
    static const QRegularExpression varyingWord(R"(\S*[\d/])");
    return title.indexOf(varyingWord);
}

/// Only its title tells it from the windows of other processes. That is cut where it may vary, if the start
/// is enough.
WindowName windowAmongPeers(const Element& window) {
    const WindowKind kind = window.role() == Role::Dialog ? WindowKind::Dialog : WindowKind::Window;
    const QString title = window.name();
    if (title.isEmpty())
        return {kind, kind == WindowKind::Dialog ? std::nullopt : std::optional<std::string>("*")};
    const qsizetype cut = startOfVaryingPart(title);
    const WindowName byStart{kind, (title.left(cut) + u'*').toStdString()};
    return cut > 0 && windowsNamed(byStart).size() == 1 ? byStart : WindowName{kind, title.toStdString()};
}

} // namespace

WindowName dialogByTitle(const Element& dialog) {
    const QString title = dialog.name();
    const qsizetype cut = startOfVaryingPart(title);
    // Only a step that names a title may dismiss an error box.
    if (title.isEmpty() || cut == 0)
        return {WindowKind::Dialog,
                screen::isErrorBox(dialog) ? std::optional<std::string>("*") : std::nullopt};
    return {WindowKind::Dialog, (cut < 0 ? title : title.left(cut) + u'*').toStdString()};
}

WindowName durableWindow(const Element& window) {
    if (screen::isPopup(window))
        return {WindowKind::Popup};
    if (context().processRole().hasPeers &&
        (window.role() == Role::Dialog || !positionIn(windowsNamed({WindowKind::Main}), window)))
        return windowAmongPeers(window);
    if (window.role() == Role::Dialog) {
        Elements dialogs = windowsNamed({WindowKind::Dialog});
        std::erase_if(dialogs, [](const ElementPtr& dialog) {
            return dialog->blocker() && !screen::isPopup(*dialog->blocker());
        });
        const bool alone = dialogs.size() == 1 && dialogs.front()->identity() == window.identity();
        if (alone || window.name().isEmpty())
            return {WindowKind::Dialog};
        return {WindowKind::Dialog, window.name().toStdString()};
    }
    if (const ElementPtr main = screen::mainWindow(); main && main->identity() == window.identity())
        return {WindowKind::Main};
    return {WindowKind::Window, window.name().isEmpty() ? "*" : window.name().toStdString()};
}

Target durableTarget(const ElementPtr& element, Naming naming) {
    if (element->role() == Role::ToolTip)
        return {.role = Role::ToolTip};
    if (screen::isTrayItem(*element))
        return targetInTray(*element);
    if (const ElementPtr cell = element->hostCell())
        return durableTarget(cell, naming);
    const ElementPtr owner = element->owner();
    Target target = targetOfWhole(owner ? *owner : *element, naming);
    if (!owner)
        return target;
    target = target.withPartOf(element->partTarget());
    // What a view holds may tell it from its namesakes better than its position does.
    Target byContent = target;
    byContent.nth.reset();
    try {
        if (target.nth && !byContent.isFragile() &&
            locate(byContent)->owner()->identity() == owner->identity())
            return byContent;
    } catch (const Failure&) {
        // Another view holds the same.
    }
    return target;
}

Target targetToCheck(const ElementPtr& element) {
    Target target = durableTarget(element);
    if (element->role() != Role::Label || !target.name || toQt(*target.name) != element->text())
        return target;
    for (const QString& name : element->names().mid(1)) {
        Target other = target;
        other.name = name.toStdString();
        other.nth.reset();
        if (const Elements found = matchesOf(other);
            found.size() == 1 && found.front()->identity() == element->identity())
            return other;
    }
    return target;
}

} // namespace reprise::probe
