#include "cli/client/inside.h"

#include "formats/model/scope_name.h"
#include "formats/reports/source/role_methods.h"
#include "formats/steps/base/sentence.h"

namespace reprise {
inline namespace client {
namespace {

/// Such as "section:Payment". Empty for an element that cannot be a scope.
std::string scopeNameOf(const Target& container) {
    if (container.match || container.nth || container.namesRow())
        return {};
    if (container.id)
        return ScopeName{ScopeKind::Id, *container.id}.text();
    if (!container.name)
        return {};
    if (container.role == Role::Tab)
        return ScopeName{ScopeKind::Tab, *container.name}.text();
    if (container.role && isSection(*container.role))
        return ScopeName{ScopeKind::Section, *container.name}.text();
    return {};
}

/// With the `window` and `scope` of what is inside this scope, and nothing else.
Selector selectorInside(const Scope& scope) {
    const Selector outer = Inside::selector(scope);
    Selector inner{.target = {.window = outer.target.window, .scope = outer.target.scope},
                   .fault = outer.fault};
    if (outer.target == Target() || outer.target.isWholeWindow() || !outer.fault.empty())
        return inner;
    const std::string name = scopeNameOf(outer.target);
    if (name.empty())
        throw std::logic_error("nothing can be looked for inside " + describeTarget(outer.target) +
                               ". Start from a window or dialog, a section, dock, toolbar or tab with its "
                               "whole name, or an id.");
    inner.target.scope.push_back(name);
    return inner;
}

} // namespace

Locator Scope::find(const std::string& role, const std::string& name) const {
    Selector selector = selectorInside(*this);
    try {
        selector.target.role = parseField<Role>("role", json::value(role));
    } catch (const Refusal& refusal) {
        selector.fault = refusal.what();
    }
    if (!name.empty())
        selector.target.name = name;
    return Inside::locator(*this, selector);
}

Locator Scope::named(const std::string& name) const {
    Selector selector = selectorInside(*this);
    selector.target.name = name;
    return Inside::locator(*this, selector);
}

Locator Scope::id(const std::string& id) const {
    Selector selector = selectorInside(*this);
    selector.target.id = id;
    return Inside::locator(*this, selector);
}

std::string Scope::attach_screenshot(const std::string& name, Where where) const {
    const std::string words = slug(name, '-').substr(0, 60);
    std::string file =
        Inside::connection(*this).newEvidenceStem() + (words.empty() ? "" : "-" + words) + ".png";
    saveScreenshot(*this, file, where);
    return file;
}

#define DEFINE_ROLE_METHOD(role, method)                                                                     \
    Locator Scope::method(const std::string& name) const {                                                   \
        return find(nameOf(Role::role), name);                                                               \
    }
REPRISE_ROLE_METHODS(DEFINE_ROLE_METHOD)
#undef DEFINE_ROLE_METHOD

} // namespace client
} // namespace reprise
