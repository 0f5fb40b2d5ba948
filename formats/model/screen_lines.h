#pragma once

#include "formats/model/fields.h"

#include <set>

/// What an app shows, in a form that two runs can be compared by. Popups and file dialogs are left out,
/// because they are only the way to a step.
namespace reprise {

struct ScreenLine {
    /// What the element is and where, such as "dialog / label #total". It stays the same while the element's
    /// text changes, and several elements may share it.
    std::string place;
    /// Its line in an outline.
    std::string text;

    /// The text of a line which tells that its place has further rows, out of sight.
    static constexpr const char* moreRows = "…";

    static void fields(auto& self, auto& field) {
        // These are masked as an outline is, which spares the roles in them.
        field("place", self.place, {.use = TextUse::Opaque});
        field("text", self.text, {.use = TextUse::Opaque});
    }
    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 in the generated code for a pointer.
    auto operator<=>(const ScreenLine&) const = default;
};

using ScreenLines = std::multiset<ScreenLine>;

/// What makes one screen of another. An element that has changed is removed, and added anew.
struct ScreenDelta {
    /// It starts from an empty screen.
    bool isWhole = false;
    std::vector<ScreenLine> added;
    std::vector<ScreenLine> removed;

    static void fields(auto& self, auto& field) {
        field("whole", self.isWhole, unlessEmpty);
        field("added", self.added, unlessEmpty);
        field("removed", self.removed, unlessEmpty);
    }

    bool empty() const { return !isWhole && added.empty() && removed.empty(); }
    void applyTo(ScreenLines& screen) const;
};

ScreenDelta deltaBetween(const ScreenLines& before, const ScreenLines& after);

/// A screen, and how it has changed since it was last asked. The work goes by the changes, and not by the
/// size of the screen.
class ChangingScreen {
public:
    const ScreenLines& lines() const { return lines_; }
    void apply(const ScreenDelta& delta);
    /// What leads from the screen of the last call to this one. Until the first call it has no changes.
    ScreenDelta takeChanges();

private:
    /// Notes a line in `changes`, unless it undoes one in `opposites`.
    void note(const ScreenLine& line, ScreenLines& changes, ScreenLines& opposites) const;

    ScreenLines lines_;
    bool notesChanges_ = false;
    ScreenLines added_;
    ScreenLines removed_;
};

} // namespace reprise
