#pragma once

#include "formats/model/target.h"

/// The controls of an app, as `explore` and `coverage` count them. A control's `key` tells what it is and
/// where, and is the same in every run.
namespace reprise {

BOOST_DEFINE_ENUM_CLASS(BlemishKind, NoName, ClippedText, MnemonicClash)

/// A flaw in an app's looks or accessibility, which fails nothing.
struct Blemish {
    BlemishKind kind = BlemishKind::NoName;
    /// The window or the menu that has it.
    std::string screen;
    std::string message;

    static void fields(auto& self, auto& field) {
        field("kind", self.kind);
        field("screen", self.screen);
        field("message", self.message);
    }
    bool operator==(const Blemish&) const = default;
};

struct SeenControl {
    std::string key;
    Role role = Role::Widget;
    std::string name;
    /// The way to a menu entry, as the step `menu` takes it.
    Strings path;
    /// Nothing for a menu entry.
    std::optional<Target> target;
    /// Where it is in the picture of its screen. Nothing if it is out of sight.
    std::optional<Rect> box;

    static void fields(auto& self, auto& field) {
        field("key", self.key);
        field("role", self.role);
        field("name", self.name, unlessEmpty);
        field("path", self.path, unlessEmpty);
        field("target", self.target);
        field("box", self.box);
    }
};

/// A window or an open menu, at a moment at which it showed a control for the first time.
struct SeenScreen {
    /// The window and its current tabs, such as "main window › Orders".
    std::string title;
    /// Base64.
    std::string png;
    int width = 0;
    int height = 0;
    /// A dialog is among its own controls.
    std::vector<SeenControl> controls;

    static void fields(auto& self, auto& field) {
        field("title", self.title);
        field("png", self.png, opaqueText);
        field("width", self.width);
        field("height", self.height);
        field("controls", self.controls);
    }
};

BOOST_DEFINE_ENUM_CLASS(ControlUse, Used, Checked)

/// A step has acted on these controls, or a check has looked at them.
struct TouchedControls {
    ControlUse use = ControlUse::Used;
    Strings keys;

    static void fields(auto& self, auto& field) {
        field("use", self.use);
        field("keys", self.keys);
    }
};

} // namespace reprise
