#pragma once

#include "formats/base/enum_names.h"

namespace reprise {

/// What an element is to a person, whichever toolkit draws it. Targets spell these as "checkbox".
BOOST_DEFINE_ENUM_CLASS(Role, Button, CheckBox, Radio, Text, Password, Spin, Date, Slider, Combo, List, Table,
                        Tree, Row, Cell, Header, Tabs, Tab, MenuBar, Menu, MenuItem, Label, Progress, Section,
                        ToolBar, Dock, Mdi, SubWindow, StatusBar, Scroll, Calendar, Widget, Window, Dialog,
                        Popup, Shape, Splitter, ToolTip, Link, Tray)

constexpr EnumSpelling enumSpelling(Role /*value*/) {
    return {.separator = ""};
}

constexpr bool isViewRole(Role role) {
    return role == Role::List || role == Role::Table || role == Role::Tree;
}

BOOST_DEFINE_ENUM_CLASS(ElementState, Checked, Unchecked, Mixed, Disabled, Enabled, Focused, Selected,
                        Expanded, Collapsed, ReadOnly, Modal)

constexpr EnumSpelling enumSpelling(ElementState /*value*/) {
    return {.separator = ""};
}

} // namespace reprise
