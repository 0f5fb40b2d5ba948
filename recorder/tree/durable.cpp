#include "recorder/tree/durable.h"

#include "formats/steps/target.h"
#include "recorder/core/strings.h"
#include "recorder/tree/locate.h"
#include "recorder/tree/screen.h"

namespace reprise::probe {
namespace {

/// Ways to say what it is, best first.
std::vector<json::object> descriptions(const Element& element, Naming naming) {
    const json::object byRole{{"role", element.role().toStdString()}};
    json::object byName = byRole;
    byName["name"] = element.name().toStdString();
    json::object byId = byRole;
    byId["id"] = element.id().toStdString();
    const bool hasName = !element.name().isEmpty() && !element.namedByValue();
    std::vector<json::object> all;
    // A window's title changes with its document, so `window` alone says which it is.
    if (element.identity() == element.window()->identity())
        all.push_back(byRole);
    if (hasName && !element.nameIsGuessed())
        all.push_back(byName);
    if (!element.id().isEmpty())
        all.push_back(byId);
    if (hasName ? element.nameIsGuessed() : naming == Naming::ToAct && !element.name().isEmpty())
        all.push_back(byName);
    if (!hasName)
        all.push_back(byRole);
    return all;
}

/// Ways to say where it is, best first: nothing, one caption, one id, two of either, then all.
std::vector<QStringList> scopeChoices(const Element& element) {
    const QStringList tags = element.scopes();
    std::vector<QStringList> choices{{}};
    for (const bool byId : {false, true})
        for (auto tag = tags.rbegin(); tag != tags.rend(); ++tag)
            if (tag->startsWith("id:") == byId)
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

json::object placed(json::object target, const QString& window, const QStringList& scopes) {
    if (!window.isEmpty())
        target["window"] = window.toStdString();
    if (!scopes.isEmpty())
        target["scope"] = toJson(scopes);
    return target;
}

json::object targetOfWhole(const Element& element, Naming naming) {
    const QString window = durableWindow(*element.window());
    const bool isWindow = element.identity() == element.window()->identity();
    // What is in a dialog says so, or a replay could take a namesake while the dialog is still on its way.
    QStringList windows{window};
    if (!isWindow && (window == "main" || window.startsWith("window:")))
        windows.prepend(QString());
    const auto all = descriptions(element, naming);
    const auto scopes = scopeChoices(element);
    json::object fallback = placed(all.front(), window, {});
    std::size_t fewest = SIZE_MAX;
    for (const auto& description : all) {
        for (const auto& scope : scopes) {
            for (const auto& where : windows) {
                json::object target = placed(description, where, scope);
                const Elements matches = matchesOf(target);
                const auto position = positionIn(matches, element);
                if (position && matches.size() == 1)
                    return target;
                if (position && matches.size() < fewest) {
                    fewest = matches.size();
                    fallback = std::move(target);
                    fallback["nth"] = *position + 1;
                }
            }
        }
    }
    return fallback;
}

} // namespace

QString durableWindow(const Element& window) {
    if (screen::isPopup(window))
        return "popup";
    if (window.role() == "dialog") {
        Elements dialogs = windowsNamed("dialog");
        std::erase_if(dialogs, [](const ElementPtr& dialog) {
            return dialog->blocker() && !screen::isPopup(*dialog->blocker());
        });
        const bool alone = dialogs.size() == 1 && dialogs.front()->identity() == window.identity();
        return alone || window.name().isEmpty() ? "dialog" : "dialog:" + window.name();
    }
    if (const ElementPtr main = screen::mainWindow(); main && main->identity() == window.identity())
        return "main";
    return "window:" + (window.name().isEmpty() ? "*" : window.name());
}

json::object durableTarget(const ElementPtr& element, Naming naming) {
    if (element->role() == "tooltip")
        return {{"role", "tooltip"}};
    if (const ElementPtr cell = element->hostCell())
        return durableTarget(cell, naming);
    const ElementPtr owner = element->owner();
    json::object target = targetOfWhole(owner ? *owner : *element, naming);
    if (!owner)
        return target;
    mergeInto(target, element->partTarget());
    // What a view holds may tell it from its namesakes better than its position does.
    json::object byContent = target;
    try {
        if (byContent.erase("nth") > 0 && !isFragile(byContent) &&
            locate(byContent)->owner()->identity() == owner->identity())
            return byContent;
    } catch (const Failure&) {
        // Another view holds the same.
    }
    return target;
}

} // namespace reprise::probe
