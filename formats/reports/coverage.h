#pragma once

#include "formats/model/controls.h"

namespace reprise {

BOOST_DEFINE_ENUM_CLASS(CoveredKind, Control, MenuEntry, Dialog)

struct CoveredControl {
    /// With no box.
    SeenControl control;
    /// The title of the screen that it was first seen on.
    std::string screen;
    /// The test that first came upon it, and the number of that step.
    std::string test;
    std::size_t step = 0;
    bool used = false;
    bool checked = false;

    static void fields(auto& self, auto& field) {
        field(flattened, self.control);
        field("screen", self.screen);
        field("test", self.test);
        field("step", self.step);
        field("used", self.used);
        field("checked", self.checked);
    }

    CoveredKind kind() const;
    bool isUntouched() const { return !used && !checked; }
    /// Such as "button 'Save'" or "File › Save".
    std::string describe() const;
};

struct PicturedScreen {
    std::string title;
    /// Its file, relative to the report's.
    std::string picture;
    int width = 0;
    int height = 0;
    /// By the keys of its controls.
    OrderedMap<Rect> boxes;
    /// Base64. It is kept in that file.
    std::string png;

    static void fields(auto& self, auto& field) {
        field("title", self.title);
        field("picture", self.picture);
        field("width", self.width);
        field("height", self.height);
        field("boxes", self.boxes);
    }
};

struct CoverageCount {
    std::size_t seen = 0;
    std::size_t used = 0;
    std::size_t checked = 0;
    std::size_t untouched = 0;

    static void fields(auto& self, auto& field) {
        field("seen", self.seen);
        field("used", self.used);
        field("checked", self.checked);
        field("untouched", self.untouched);
    }
};

struct CoverageTotals {
    CoverageCount controls;
    CoverageCount menuEntries;
    CoverageCount dialogs;

    static void fields(auto& self, auto& field) {
        field("controls", self.controls);
        field("menuEntries", self.menuEntries);
        field("dialogs", self.dialogs);
    }
};

/// What no test touches on one screen, or in the menus that start there.
struct CoverageGap {
    std::string screen;
    /// Running this test up to this step shows the first of them.
    std::string test;
    std::size_t step = 0;
    std::size_t count = 0;
    /// A target, or a path for `menu`.
    std::vector<std::variant<Target, Strings>> untouched;

    static void fields(auto& self, auto& field) {
        field("screen", self.screen);
        field("test", self.test);
        field("step", self.step);
        field("count", self.count);
        field("untouched", self.untouched);
    }
};

struct CoverageFailure {
    std::string test;
    std::string message;

    static void fields(auto& self, auto& field) {
        field("test", self.test);
        field("message", self.message);
    }
};

struct Coverage {
    static constexpr std::int64_t currentVersion = 1;

    std::int64_t version = currentVersion;
    std::int64_t shard = 1;
    std::int64_t shards = 1;
    /// Tells shards of other tests apart.
    std::string selection;
    std::size_t tests = 0;
    /// What these tests did not reach is missing.
    std::vector<CoverageFailure> failures;
    std::vector<CoveredControl> controls;
    std::vector<PicturedScreen> screens;
    /// The page.
    std::string report;
    /// These two follow from `controls`. The largest gap comes first.
    CoverageTotals totals;
    std::vector<CoverageGap> next;

    static void fields(auto& self, auto& field) {
        field("version", self.version);
        field("shard", self.shard, {.least = 1});
        field("shards", self.shards, {.least = 1});
        field("selection", self.selection, unlessEmpty);
        field("tests", self.tests);
        field("failures", self.failures);
        field("totals", self.totals);
        field("next", self.next);
        field("controls", self.controls);
        field("screens", self.screens);
        field("report", self.report);
    }

    /// Adds what the other has seen and touched, and those of its pictures that show something new.
    void add(Coverage other);
    /// Such as "40 of 50 controls, 3 of 9 menu entries and 2 of 2 dialogs are used or checked."
    std::string summary() const;
};

/// A shard that is missing becomes a failure. Throws Refusal unless they are shards of one run.
Coverage mergedCoverage(std::vector<Coverage> shards);
/// For a terminal.
std::string describeCoverage(const Coverage& coverage);

} // namespace reprise
