#include "cli/client/connection.h"

#include "formats/steps/sentence.h"

namespace reprise {
inline namespace client {
namespace {

/// The `window` and `scope` of what is inside this element.
json::object insideOf(const json::object& outer) {
    json::object inner;
    for (const char* key : {"window", "scope"})
        if (outer.contains(key))
            inner[key] = outer.at(key);
    const std::string role = textAt(outer, "role");
    const bool isWindow = role == "window" || role == "dialog" || role == "popup";
    if (outer.empty() || (isWindow && outer.size() == 2 && outer.contains("window")))
        return inner;
    const bool isSection = role == "section" || role == "dock" || role == "toolbar" || role == "subwindow";
    const std::string tag = outer.contains("id")      ? "id:" + textAt(outer, "id")
                            : !outer.contains("name") ? ""
                            : role == "tab"           ? "tab:" + textAt(outer, "name")
                            : isSection               ? "section:" + textAt(outer, "name")
                                                      : "";
    if (tag.empty() || outer.contains("match") || outer.contains("nth") || outer.contains("row") ||
        outer.contains("item"))
        throw std::logic_error("nothing can be looked for inside " + describeTarget(outer) +
                               ". Start from a window or dialog, a section, dock, toolbar or tab with its "
                               "whole name, or an id.");
    json::array scopes = arrayAt(inner, "scope");
    scopes.emplace_back(tag);
    inner["scope"] = std::move(scopes);
    return inner;
}

Locator inside(const Scope& scope, const json::object& element) {
    json::object target = insideOf(Inside::target(scope));
    mergeInto(target, element);
    return Inside::locator(scope, target);
}

} // namespace

Locator Scope::find(const std::string& role, const std::string& name) const {
    return inside(*this,
                  name.empty() ? json::object{{"role", role}} : json::object{{"role", role}, {"name", name}});
}

Locator Scope::named(const std::string& name) const {
    return inside(*this, {{"name", name}});
}

Locator Scope::id(const std::string& id) const {
    return inside(*this, {{"id", id}});
}

Locator Scope::field(const std::string& name) const {
    return find("text", name);
}

#define BY_ROLE(role)                                                                                        \
    Locator Scope::role(const std::string& name) const {                                                     \
        return find(#role, name);                                                                            \
    }
BY_ROLE(button)
BY_ROLE(checkbox)
BY_ROLE(radio)
BY_ROLE(password)
BY_ROLE(spin)
BY_ROLE(date)
BY_ROLE(slider)
BY_ROLE(calendar)
BY_ROLE(combo)
BY_ROLE(list)
BY_ROLE(table)
BY_ROLE(tree)
BY_ROLE(tab)
BY_ROLE(tabs)
BY_ROLE(label)
BY_ROLE(progress)
BY_ROLE(section)
BY_ROLE(toolbar)
BY_ROLE(dock)
BY_ROLE(menuitem)
BY_ROLE(statusbar)
BY_ROLE(widget)

} // namespace client
} // namespace reprise
