#pragma once

#include "formats/model/role.h"

#include <map>

/// Applies `EACH(role, method)` to every Role that the clients find with a method of its own. The C++ client
/// defines those methods from this list, and exported tests call them.
#define REPRISE_ROLE_METHODS(EACH)                                                                           \
    EACH(Button, button)                                                                                     \
    EACH(CheckBox, checkbox)                                                                                 \
    EACH(Radio, radio)                                                                                       \
    EACH(Text, field)                                                                                        \
    EACH(Password, password)                                                                                 \
    EACH(Spin, spin)                                                                                         \
    EACH(Date, date)                                                                                         \
    EACH(Slider, slider)                                                                                     \
    EACH(Calendar, calendar)                                                                                 \
    EACH(Combo, combo)                                                                                       \
    EACH(List, list)                                                                                         \
    EACH(Table, table)                                                                                       \
    EACH(Tree, tree)                                                                                         \
    EACH(Tab, tab)                                                                                           \
    EACH(Tabs, tabs)                                                                                         \
    EACH(Label, label)                                                                                       \
    EACH(Link, link)                                                                                         \
    EACH(Progress, progress)                                                                                 \
    EACH(Section, section)                                                                                   \
    EACH(ToolBar, toolbar)                                                                                   \
    EACH(Dock, dock)                                                                                         \
    EACH(MenuItem, menuitem)                                                                                 \
    EACH(StatusBar, statusbar)                                                                               \
    EACH(Widget, widget)

namespace reprise::source {

/// The clients' method for this role. Empty if they have none.
inline std::string finderOf(Role role) {
#define ROLE_AND_METHOD(role, method) {Role::role, #method},
    static const std::map<Role, std::string> methods{REPRISE_ROLE_METHODS(ROLE_AND_METHOD)};
#undef ROLE_AND_METHOD
    return methods.contains(role) ? methods.at(role) : "";
}

} // namespace reprise::source
