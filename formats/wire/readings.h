#pragma once

#include "formats/model/check.h"
#include "formats/model/parameters.h"
#include "formats/model/screen_lines.h"
#include "formats/model/target.h"
#include "formats/wire/offered_controls.h"
#include "formats/wire/processes.h"
#include "formats/wire/successors.h"

#include <boost/json/value.hpp>

/// What the probe's reads give. Most are also the replies of the tools that ask for them.
namespace reprise::wire {

struct Outline {
    static constexpr const char* tag = "outline";

    std::string text;

    // An outline is masked by its own rule, which spares the roles in it.
    static void fields(auto& self, auto& field) { field("text", self.text, {.use = TextUse::Opaque}); }
};

struct ClipboardText {
    static constexpr const char* tag = "clipboard";

    std::string text;

    static void fields(auto& self, auto& field) { field("text", self.text); }
};

struct ClockTexts {
    static constexpr const char* tag = "clock";

    /// By the name that was asked for.
    OrderedMap<std::string> texts;

    static void fields(auto& self, auto& field) { field("texts", self.texts, {.use = TextUse::Opaque}); }
};

struct ElementInfo {
    static constexpr const char* tag = "element";

    Role role = Role::Widget;
    std::string name;
    std::string id;
    std::optional<std::string> text;
    std::string tooltip;
    Strings state;
    std::optional<std::int64_t> rows;
    /// Of a table.
    std::optional<Strings> columns;
    std::optional<std::vector<Strings>> cells;
    /// Of a row.
    std::optional<Cells> content;
    /// Of a shape, as [x, y] in its scene.
    std::vector<double> position;
    std::optional<Strings> values;
    Rect bounds;
    std::string ref;
    Target target;
    std::string className;
    Parameters properties;

    static void fields(auto& self, auto& field) {
        field("role", self.role);
        field("name", self.name);
        field("id", self.id, unlessEmpty);
        field("class", self.className, opaqueText);
        field("text", self.text);
        field("tooltip", self.tooltip, unlessEmpty);
        field("state", self.state, {.use = TextUse::Opaque});
        field("rows", self.rows);
        field("columns", self.columns);
        field("cells", self.cells);
        field("content", self.content);
        field("position", self.position, unlessEmpty);
        field("values", self.values);
        field("bounds", self.bounds);
        field("ref", self.ref, opaqueText);
        field("target", self.target);
        field("properties", self.properties, unlessEmpty);
    }
};

struct Picture {
    static constexpr const char* tag = "picture";

    int width = 0;
    int height = 0;
    /// Base64.
    std::string png;
    /// Its size before it was scaled down, if it was.
    int fullWidth = 0;
    int fullHeight = 0;

    static void fields(auto& self, auto& field) {
        field("width", self.width);
        field("height", self.height);
        field("png", self.png, opaqueText);
        field("fullWidth", self.fullWidth, unlessEmpty);
        field("fullHeight", self.fullHeight, unlessEmpty);
    }
};

BOOST_DEFINE_ENUM_CLASS(FileChooserMode, Open, OpenSeveral, Save, Folder)

constexpr EnumSpelling enumSpelling(FileChooserMode /*value*/) {
    return {.separator = " "};
}

struct FileChooserInfo {
    static constexpr const char* tag = "fileChooser";

    /// If not, the rest means nothing.
    bool open = false;
    std::string title;
    FileChooserMode mode = FileChooserMode::Open;
    /// It accepts a file that does not exist yet.
    bool takesNew = false;
    std::string folder;
    std::string name;
    Strings filters;
    std::optional<std::string> filter;

    static void fields(auto& self, auto& field) {
        field("open", self.open);
        if (!self.open)
            return;
        field("title", self.title);
        field("mode", self.mode);
        field("takesNew", self.takesNew);
        field("folder", self.folder);
        field("name", self.name);
        field("filters", self.filters);
        field("filter", self.filter);
    }
};

struct Match {
    /// From 1.
    std::size_t n = 0;
    std::string what;
    std::string ref;
    Target target;
    /// In device pixels, for the palette's overlay.
    std::optional<Rect> bounds;

    static void fields(auto& self, auto& field) {
        field("n", self.n);
        field("what", self.what);
        field("ref", self.ref, opaqueText);
        field("target", self.target);
        field("bounds", self.bounds);
    }
};

struct Matches {
    static constexpr const char* tag = "matches";

    std::size_t count = 0;
    /// The first few.
    std::vector<Match> matches;

    static void fields(auto& self, auto& field) {
        field("count", self.count);
        field("matches", self.matches);
    }
};

/// A check of something that has just changed.
struct EffectCheck {
    Check check;
    /// For a `table`, its columns as a target names them.
    Strings columns;

    static void fields(auto& self, auto& field) {
        field("check", self.check);
        field("columns", self.columns, unlessEmpty);
    }
};

struct WholeScreen {
    static constexpr const char* tag = "whole_screen";

    std::vector<ScreenLine> lines;
    /// Those that say most come first.
    std::vector<EffectCheck> checks;

    static void fields(auto& self, auto& field) {
        field("lines", self.lines);
        field("checks", self.checks, unlessEmpty);
    }
};

struct OfferedControls {
    static constexpr const char* tag = "controls";

    /// The windows that take input are among them, so that they can be closed.
    std::vector<OfferedControl> controls;
    /// The front window and its current tabs.
    std::string screen;
    /// Its controls are never offered.
    FileChooserInfo fileChooser;
    /// The app shows no window but dialogs, so closing one may be the way to give up.
    bool showsOnlyDialogs = false;
    /// The positions in the request's `avoid` of what has been left out.
    std::vector<std::size_t> avoided;
    /// Enter or a shortcut might set off one of those.
    bool keysAreRisky = false;
    /// The positions in the request's `watched` of what is shown.
    std::vector<std::size_t> shown;
    std::vector<Blemish> blemishes;

    static void fields(auto& self, auto& field) {
        field("controls", self.controls);
        field("screen", self.screen);
        field("fileChooser", self.fileChooser);
        field("showsOnlyDialogs", self.showsOnlyDialogs);
        field("avoided", self.avoided);
        field("keysAreRisky", self.keysAreRisky);
        field("shown", self.shown);
        field("blemishes", self.blemishes);
    }
};

struct HookResult {
    static constexpr const char* tag = "hook";

    /// Whatever the plugin returned.
    boost::json::value result;

    static void fields(auto& self, auto& field) { field("result", self.result); }
};

/// The probe has given up closing the app as a person would, and ends its event loop.
struct QuitOutcome {
    static constexpr const char* tag = "quit";
    /// The error box that opened as the app was closed, if one did.
    std::string errorBox;

    static void fields(auto& self, auto& field) { field("errorBox", self.errorBox); }
};

using Reading =
    std::variant<Outline, ClipboardText, ClockTexts, ElementInfo, Picture, FileChooserInfo, Matches,
                 Successors, WholeScreen, HookResult, QuitOutcome, Claim, Collage, OfferedControls>;

} // namespace reprise::wire
