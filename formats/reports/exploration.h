#pragma once

#include "formats/model/controls.h"

namespace reprise {

BOOST_DEFINE_ENUM_CLASS(FindingKind, Crash, Freeze, AppError, Invariant)

/// One bug, however often the explorer has run into it.
struct Finding {
    std::string name;
    FindingKind kind = FindingKind::Crash;
    std::string message;
    /// The innermost frame comes first.
    Strings stack;
    /// The sentences of its test's steps.
    Strings steps;
    std::size_t timesSeen = 0;
    /// The files of its test and of that test's trace.
    std::string test;
    std::string trace;
    /// The end of what the app has printed.
    std::string output;
    /// Why it is not confirmed.
    std::string doubt;

    static void fields(auto& self, auto& field) {
        field("name", self.name);
        field("kind", self.kind);
        field("message", self.message);
        field("stack", self.stack, unlessEmpty);
        field("steps", self.steps);
        field("timesSeen", self.timesSeen);
        field("test", self.test);
        field("trace", self.trace, unlessEmpty);
        field("output", self.output, unlessEmpty);
        field("doubt", self.doubt, unlessEmpty);
    }
};

/// How far an exploration has come.
struct ExploredExtent {
    double seconds = 0;
    std::size_t actions = 0;
    /// How often an app was started for them.
    std::size_t walks = 0;
    std::size_t screens = 0;
    std::size_t controls = 0;
    std::size_t controlsUsed = 0;

    static void fields(auto& self, auto& field) {
        field("seconds", self.seconds);
        field("actions", self.actions);
        field("walks", self.walks);
        field("screens", self.screens);
        field("controls", self.controls);
        field("controlsUsed", self.controlsUsed);
    }

    /// Such as "9000 actions in 30 s (300 a second), on 12 screens and 80 of 85 controls".
    std::string describe() const;
};

struct Exploration {
    std::int64_t seed = 0;
    ExploredExtent extent;
    std::vector<Finding> findings;
    /// What was seen, and did not come again in a replay.
    std::vector<Finding> unconfirmed;
    std::vector<Blemish> notes;
    /// What has kept the explorer from doing all that it was asked to.
    Strings warnings;
    /// The page.
    std::string report;

    static void fields(auto& self, auto& field) {
        field("seed", self.seed);
        field(flattened, self.extent);
        field("findings", self.findings);
        field("unconfirmed", self.unconfirmed);
        field("notes", self.notes);
        field("warnings", self.warnings);
        field("report", self.report);
    }

    /// Such as "2 findings, 1 not reproduced, 3 notes."
    std::string summary() const;
};

/// Such as "Crash" or "Broken invariant".
std::string headingOf(FindingKind kind);
/// For a terminal.
std::string describeExploration(const Exploration& exploration);

} // namespace reprise
