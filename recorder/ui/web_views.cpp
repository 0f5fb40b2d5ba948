#include "recorder/ui/web_views.h"

#include "recorder/runtime/context.h"
#include "recorder/runtime/failure.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/locate.h"
#include "recorder/ui/toolkit.h"

namespace reprise::probe {
namespace {

/// Those that pass, and that the target's window and scope do not leave out.
Elements placesFor(const Target& target, const std::function<bool(const Element&)>& passes) {
    const std::optional<Role> role = target.role;
    if (role == Role::Window || role == Role::Dialog || role == Role::Popup || role == Role::ToolTip)
        return {};
    Elements places;
    bool scopeIsShown = target.scope.empty();
    for (const ElementPtr& window : windowsNamed(target.windowName()))
        walk(window, false, [&](const ElementPtr& element) {
            scopeIsShown = scopeIsShown || isInScopeOf(target, *element);
            if (passes(*element))
                places.push_back(element);
        });
    // A scope that is nowhere to be seen may itself be in one of them.
    if (scopeIsShown)
        std::erase_if(places, [&](const ElementPtr& place) { return !isInScopeOf(target, *place); });
    return places;
}

} // namespace

Elements pageIn(QObject* view) {
    Toolkit* web = context().toolkits().loadWeb();
    return web ? web->contentOf(view, false) : Elements();
}

bool isAnyPageLoading() {
    return std::ranges::any_of(context().toolkits().all(), &Toolkit::isLoading);
}

void requirePagesRead(const Target& target) {
    if (!context().toolkits().has(Adapter::Web))
        return;
    const Elements pages = placesFor(target, [](const Element& each) { return !each.whyUnread().isEmpty(); });
    if (!pages.empty())
        throw notActionable("cannot tell whether " + toQt(describeTarget(target.withoutPart())) +
                            " is shown: the web page " + pages.front()->whyUnread());
}

QStringList opaquePlacesFor(const Target& target) {
    QStringList lines;
    for (const auto& place :
         placesFor(target, [](const Element& each) { return !each.opaqueContent().isEmpty(); }))
        lines << "it may be in " + place->describe() + ": Reprise cannot see into " + place->opaqueContent();
    lines.removeDuplicates();
    return lines.mid(0, 3);
}

} // namespace reprise::probe
