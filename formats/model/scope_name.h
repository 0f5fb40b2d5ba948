#pragma once

#include "formats/model/target.h"

namespace reprise {

BOOST_DEFINE_ENUM_CLASS(ScopeKind, Tab, Section, Id)

/// One entry of a target's `scope`: `tab:TITLE`, `section:TITLE` or `id:OBJECTNAME`. Targets keep it as text,
/// because it may hold a `${name}`.
struct ScopeName {
    ScopeKind kind = ScopeKind::Id;
    std::string name;

    /// For a text that has passed requireScopeName.
    static ScopeName parse(std::string_view text);
    /// What the text of every scope of that kind starts with.
    static std::string prefix(ScopeKind kind) { return nameOf(kind) + ':'; }
    std::string text() const { return prefix(kind) + name; }
};

/// Whether `section:TITLE` names an element of this role.
bool isSection(Role role);

} // namespace reprise
