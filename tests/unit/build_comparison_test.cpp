#include "engine/compare/comparer.h"
#include "engine/compare/step_times.h"
#include "formats/base/text.h"
#include "tests/support/sandbox.h"

#include <random>

using namespace reprise;
using namespace reprise::testing;
using namespace std::chrono_literals;

namespace {

/// One step of one run of a fake build, which a test case fills in.
struct FakeObservation : events::StepObserved {
    bool isNew = false;
    /// Counts the runs of both builds, from 0.
    std::size_t run = 0;
    bool lingers = false;
    ScreenLines shown;

    void show(const std::string& place, const std::string& text) { shown.insert({place, text}); }
    void failWith(Reason reason, const std::string& message) {
        result.fail(reason, message);
        endsRun = true;
    }
};

constexpr std::size_t stepsOfFakeTest = 4;

ComparedTest compareFakeBuilds(const std::function<void(FakeObservation&)>& behave,
                               const ComparisonRules& rules = {}) {
    std::size_t runs = 0;
    const auto run = [&](Build build, const std::set<std::size_t>& lingersAt) {
        std::vector<Event> log;
        for (std::size_t number = 0; number <= stepsOfFakeTest + 1; ++number) {
            FakeObservation step{
                {.number = number, .time = 5ms}, build == Build::New, runs, lingersAt.contains(number)};
            behave(step);
            step.screen = ScreenDelta{true, {step.shown.begin(), step.shown.end()}};
            log.push_back({.change = decodeChange(events::StepObserved::tag,
                                                  encodePayload(static_cast<events::StepObserved&>(step)))});
            if (step.endsRun)
                break;
        }
        ++runs;
        return log;
    };
    return compareTest({.steps = stepsOfFakeTest}, rules, {run});
}

/// Such as "2 screen: a > b", with a line for each kind of difference at each step.
std::string differencesInShort(const ComparedTest& test) {
    Strings lines;
    for (const DifferingStep& step : test.differing)
        for (const DifferingLines& each : step.differences)
            lines.push_back(std::to_string(step.step) + " " + nameOf(each.kind) + ": " +
                            joined(each.inOld, "; ") + " > " + joined(each.inNew, "; "));
    return joined(lines, "\n");
}

} // namespace

TEST_SUITE("core") {

    TEST_CASE("compare: builds that agree take two runs each, whatever varies in them") {
        const ComparedTest test = compareFakeBuilds([](FakeObservation& step) {
            const std::string run = std::to_string(step.run);
            step.show("clock", "label 12:00:0" + run);
            step.show("button Retry " + run, "button");
            step.show("quote", "Today: " + joined(Strings(step.run + 1, "very"), " ") + " good");
            step.output = {"pid 40" + run + " at 0x7f" + run};
            step.files = {{"export-" + run + ".csv", "id," + run + "\nname,Ann\n"}};
        });
        CHECK(test.verdict == BuildVerdict::Same);
        CHECK(test.comparedSteps == 4);
        CHECK(test.runs <= 3);
        CHECK(joined(test.varying, "\n") == Has("pid ‹varies› at ‹varies›"));
    }

    TEST_CASE("compare: what varies hides no change in the same line, row or file") {
        const ComparedTest test = compareFakeBuilds([](FakeObservation& step) {
            const std::string id = std::to_string(7919 * (step.run + 1) % 1000);
            const std::string sum = step.isNew && step.number >= 2 ? "13" : "12";
            step.show("row", "A-" + id + " Stapler " + sum);
            step.show("row", "B-" + id + " Lamp 13");
            if (step.number == 3)
                step.files = {{"r" + id + ".txt", "Order " + id + " of " + sum + "\n"}};
        });
        CHECK(differencesInShort(test) ==
              "2 screen: A-‹varies› Stapler 12 > A-‹varies› Stapler 13\n"
              "3 files: ‹varies›.txt: Order ‹varies› of 12 > ‹varies›.txt: Order ‹varies› of 13");
    }

    TEST_CASE("compare: one changed line is found in a log whose lines all start with a random id") {
        std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): the trial must repeat.
        const ComparedTest test = compareFakeBuilds([&](FakeObservation& step) {
            for (int line = 0; step.number == 4 && line < 40; ++line)
                step.output.push_back(std::to_string(random()) + " fetched page");
            if (step.number == 4)
                step.output.push_back(std::to_string(random()) + (step.isNew ? " sum 13" : " sum 12"));
        });
        CHECK(differencesInShort(test) == "4 output: ‹varies› sum 12 > ‹varies› sum 13");
    }

    TEST_CASE("compare: a time on screen that does not vary is compared") {
        CHECK(differencesInShort(compareFakeBuilds([](FakeObservation& step) {
                  step.show("due", step.isNew ? "11:00" : "10:00");
              })) == "0 screen: 10:00 > 11:00");
    }

    TEST_CASE("compare: a difference is told where it arises, and not where it is still shown") {
        const ComparedTest test = compareFakeBuilds([](FakeObservation& step) {
            const std::string row = step.isNew ? "Lamp 2" : "Lamp 3";
            if (step.number == 1 || step.number == 3)
                step.show("row", step.number == 3 ? row + " selected" : row);
            if (step.number >= 4)
                step.show("row", step.isNew ? "Lamp 7" : "Lamp 8");
        });
        CHECK(differencesInShort(test) == "1 screen: Lamp 3 > Lamp 2\n4 screen: Lamp 8 > Lamp 7");
    }

    TEST_CASE("compare: an effect that only comes later on one build is no difference") {
        const ComparedTest test = compareFakeBuilds([](FakeObservation& step) {
            const bool isLate = step.isNew && step.number == 2 && !step.lingers;
            step.show("status", step.number >= 2 && !isLate ? "Done" : "Loading");
        });
        CHECK(test.verdict == BuildVerdict::Same);
    }

    TEST_CASE("compare: output belongs to the step that prints it, though a run may read it late") {
        const ComparedTest test = compareFakeBuilds([](FakeObservation& step) {
            const bool isLate = step.run == 2;
            if (step.number == (isLate ? 2 : 1))
                step.output = step.isNew ? Strings{"usual", "extra"} : Strings{"usual"};
            if (step.number == 4 && step.isNew)
                step.output = {"extra"};
        });
        CHECK(differencesInShort(test) == "1 output:  > extra\n4 output:  > extra");
    }

    TEST_CASE("compare: URLs, errors, the order in a file and the exit are compared") {
        const ComparedTest test = compareFakeBuilds([](FakeObservation& step) {
            if (step.number == 1)
                step.urls = {step.isNew ? "help:b" : "help:a"};
            if (step.number == 2 && step.isNew)
                step.errors = {"no disk"};
            if (step.number == 3)
                step.files = {{"list", step.isNew ? "b\na\n" : "a\nb\n"}};
            if (step.number == 5)
                step.result.exitCode = step.isNew ? 3 : 0;
        });
        const std::string found = differencesInShort(test);
        CHECK(found ==
              Has("1 urls: help:a > help:b\n2 errors:  > no disk\n3 files: list: lines in the order"));
        CHECK(found == Has("5 outcome: the app exits with code 0 > the app exits with code 3"));
    }

    TEST_CASE("compare: steps that no build reaches are not called the same") {
        const auto failingAt = [](std::size_t number) {
            return compareFakeBuilds([=](FakeObservation& step) {
                if (step.number == number)
                    step.failWith(Reason::NotFound, "no such button");
            });
        };
        CHECK(failingAt(1).verdict == BuildVerdict::NotCompared);
        CHECK(comparisonOf({failingAt(1)}).verdict == BuildVerdict::NotCompared);
        CHECK(describeComparedTest(failingAt(3)) == Has("PARTLY SAME  (, 2 of 4 steps compared"));
        CHECK(describeComparedTest(failingAt(3)) == Has("Step 3, on both builds: fails: no such button"));
    }

    TEST_CASE("compare: a build that crashes now and then is neither the same nor different") {
        const ComparedTest test = compareFakeBuilds([](FakeObservation& step) {
            if (step.isNew && step.number == 2 && step.run % 4 == 1)
                step.failWith(Reason::AppCrashed, "it crashed");
        });
        CHECK(test.verdict == BuildVerdict::Unsteady);
        CHECK(joined(test.notes, "") == Has("0 of 8 runs of the old build and 4 of 8 runs of the new"));
    }

    TEST_CASE("compare: a slower step is confirmed, unless time is ignored") {
        const auto behave = [](FakeObservation& step) {
            if (step.isNew && step.number == 3)
                step.time = 400ms;
        };
        CHECK(
            differencesInShort(compareFakeBuilds(behave)) ==
            "3 time: 5 ms at best and 5 ms at worst, in 10 runs > 400 ms at best and 400 ms at worst, in 10 "
            "runs");
        CHECK(compareFakeBuilds(behave, {.comparesTime = false}).verdict == BuildVerdict::Same);
        CHECK_FALSE(seemsSlower(StepTimes(10, 90ms), StepTimes(10, 1ms)));
        CHECK_FALSE(seemsSlower(StepTimes(10, 1400ms), StepTimes(10, 1000ms)));
    }

    TEST_CASE("compare: one build on a machine that stalls at random, with a racing screen, is the same") {
        std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): the trial must repeat.
        for (int trial = 0; trial < 100; ++trial) {
            const ComparedTest test = compareFakeBuilds([&](FakeObservation& step) {
                step.time = std::chrono::milliseconds(random() % 3 == 0 ? 5 : 5 + random() % 2000);
                if (random() % 2 == 0)
                    step.show("busy", "progress");
            });
            REQUIRE_MESSAGE(test.verdict == BuildVerdict::Same, differencesInShort(test));
        }
    }

    TEST_CASE("compare: the builds' own paths and what the user ignores get names") {
        TextNames names;
        names.ignore(R"(v\d+)");
        names.addPrograms("/opt/a/bin/app", "/opt/a2/bin/app-next");
        CHECK(names.applied("app-next v2 reads /opt/a2/share, not /opt/abc or apple") ==
              "${program} ‹ignored› reads ${build}/share, not /opt/abc or apple");
        CHECK(names.applied("app v1 reads /opt/a/share") == "${program} ‹ignored› reads ${build}/share");
    }
}
