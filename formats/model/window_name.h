#pragma once

#include "formats/base/enum_names.h"

namespace reprise {

BOOST_DEFINE_ENUM_CLASS(WindowKind, Any, Main, Dialog, Popup, Window)

/// What a step's `window` says: `main`, `dialog`, `popup`, `dialog:TITLE` or `window:TITLE`, or nothing for
/// any window. Steps keep it as text, because it may hold a `${name}`.
struct WindowName {
    WindowKind kind = WindowKind::Any;
    /// A closing `*` matches a prefix.
    std::optional<std::string> title;

    /// For a text that is empty or has passed requireWindowName.
    static WindowName parse(std::string_view text);
    std::string text() const;

    bool operator==(const WindowName&) const = default;
};

} // namespace reprise
