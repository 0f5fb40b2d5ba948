#pragma once

#include "formats/base/enum_names.h"
#include "formats/model/fields.h"

#include <chrono>
#include <optional>

/// What a comparison of two builds has found.
namespace reprise {

BOOST_DEFINE_ENUM_CLASS(DifferenceKind, Outcome, Screen, Files, Urls, Errors, Output, Time)

/// A test or a suite is `Same` only if some step was compared. `Unsteady` means that one build fails now and
/// then, and the other never does. `Failed` is a fault of the comparison itself, such as a full disk.
BOOST_DEFINE_ENUM_CLASS(BuildVerdict, Same, Differs, Unsteady, NewDoesNotStart, OldDoesNotStart, Failed,
                        NotCompared)

/// The lines of one kind that only one of the builds has.
struct DifferingLines {
    DifferenceKind kind = DifferenceKind::Screen;
    Strings inOld;
    Strings inNew;

    static void fields(auto& self, auto& field) {
        field("kind", self.kind);
        field("old", self.inOld);
        field("new", self.inNew);
    }
    bool operator==(const DifferingLines&) const = default;
};

struct DifferingStep {
    /// From 1. The app's start is 0, and its exit follows the last step.
    std::size_t step = 0;
    std::string sentence;
    std::vector<DifferingLines> differences;
    /// Base64, or else empty. Only the page has them.
    std::string oldPng;
    std::string newPng;

    static void fields(auto& self, auto& field) {
        field("step", self.step);
        field("sentence", self.sentence);
        field("differences", self.differences);
    }
};

struct ComparedTest {
    std::string name;
    std::string file;
    BuildVerdict verdict = BuildVerdict::NotCompared;
    std::size_t steps = 0;
    std::size_t comparedSteps = 0;
    /// On each build.
    std::size_t runs = 0;
    std::vector<DifferingStep> differing;
    /// Why steps were not compared, and which fail on both builds or only now and then.
    Strings notes;
    /// Some of the lines that vary by themselves.
    Strings varying;

    static void fields(auto& self, auto& field) {
        field("name", self.name);
        field("file", self.file);
        field("verdict", self.verdict);
        field("steps", self.steps);
        field("comparedSteps", self.comparedSteps);
        field("runs", self.runs);
        field("differing", self.differing, unlessEmpty);
        field("notes", self.notes, unlessEmpty);
        field("varying", self.varying, unlessEmpty);
    }
};

struct BuildComparison {
    BuildVerdict verdict = BuildVerdict::NotCompared;
    Strings oldCommand;
    Strings newCommand;
    std::size_t steps = 0;
    std::size_t comparedSteps = 0;
    std::size_t differingSteps = 0;
    std::vector<ComparedTest> tests;
    /// The HTML file. Empty if it could not be written, and `noPage` then says why.
    std::string page;
    std::string noPage;

    static void fields(auto& self, auto& field) {
        field("verdict", self.verdict);
        field("old", self.oldCommand);
        field("new", self.newCommand);
        field("steps", self.steps);
        field("comparedSteps", self.comparedSteps);
        field("differingSteps", self.differingSteps);
        field("tests", self.tests);
        field("page", self.page, unlessEmpty);
        field("noPage", self.noPage, unlessEmpty);
    }
};

/// With the sums and the verdict of these tests.
BuildComparison comparisonOf(std::vector<ComparedTest> tests);

/// Such as "DIFFERS". A test that is the same as far as it got is "PARTLY SAME".
std::string verdictWordOf(const ComparedTest& test);
/// "3 of 5 steps compared, in 2 runs on each build".
std::string describeExtent(const ComparedTest& test);
/// "Step 3: Click OK", or the sentence alone for the app's start and exit.
std::string titleOf(const DifferingStep& step, const ComparedTest& test);
/// Some lines for a terminal, each with its line break.
std::string describeComparedTest(const ComparedTest& test);
std::string summaryOf(const BuildComparison& comparison);

} // namespace reprise
