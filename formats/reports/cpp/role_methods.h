#pragma once

/// Applies `EACH(role, method)` to every Role that the C++ client finds with a method of its own. The client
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
