#include "engine/base/errors.h"
#include "engine/explore/explorer.h"
#include "formats/base/text.h"
#include "formats/steps/base/sentence.h"
#include "tests/support/sandbox.h"

using namespace reprise;
using namespace reprise::testing;
using namespace std::chrono_literals;

namespace {

/// An app of buttons. Each screen lists its own, and `press` says what they do.
struct ToyRules {
    std::map<std::string, Strings> screens;
    /// It is given all that has been pressed since the start, and may change the screen.
    std::function<StepResult(const Strings& pressed, std::string& screen)> press;
    std::function<bool(const Strings& pressed)> holdsInvariant = [](const Strings&) { return true; };
    /// Whether an app that has gone silent comes back.
    bool thaws = false;
};

StepResult toyCrash(const std::string& function) {
    StepResult result = failedResult(Reason::AppCrashed, "the app crashed");
    result.signal = "SIGSEGV";
    result.stack = {function + "() at toy.cpp:1"};
    return result;
}

class ToyApp : public ExploredApp {
public:
    ToyApp(const ToyRules& rules, std::int64_t& clock) : rules_(rules), clock_(clock) {}

    StepResult restart() override {
        clock_ += 10;
        pressed_.clear();
        screen_ = "main";
        last_ = {};
        return {};
    }

    StepOutcome run(const Step& step, const StepPace& pace) override {
        ++clock_;
        StepOutcome outcome{.step = step};
        if (const Target* target = step.target()) {
            const std::string name = target->ref.value_or(target->name.value_or(""));
            const bool comesTooLate = name == "late" && pace.locateTimeout.value_or(10s) < 2s;
            if (std::ranges::count(rules_.screens.at(screen_), name) == 0 || comesTooLate)
                return {failedResult(Reason::NotFound, "no " + name), step};
            pressed_.push_back(name);
            *outcome.step.target() = {.role = Role::Button, .name = name};
            outcome.delivered = true;
            last_ = outcome.result = rules_.press(pressed_, screen_);
            outcome.result.ms = name == "late" ? 2000 : 1;
        }
        if (outcome.result.passed && !step.checks.empty() && !rules_.holdsInvariant(pressed_)) {
            outcome.result.fail(Reason::Expectation, "it is negative");
            outcome.result.checkSentence = describeCheck(step.checks.back());
        }
        return outcome;
    }

    LookAtControls look(const wire::ReadControls& request) override {
        LookAtControls look{.offered = {.screen = screen_}};
        for (const std::string& name : rules_.screens.at(screen_))
            look.offered.controls.push_back({screen_ + name, name, Role::Button});
        for (std::size_t at = 0; at < request.watched.size(); ++at)
            if (request.watched[at].id == "total")
                look.offered.shown.push_back(at);
        return look;
    }

    StepResult awaitRest() override {
        return last_.reason == Reason::AppUnresponsive && !rules_.thaws ? last_ : StepResult();
    }
    Strings files() override { return {}; }

private:
    const ToyRules& rules_;
    std::int64_t& clock_;
    Strings pressed_;
    std::string screen_;
    StepResult last_;
};

struct ToyExploration {
    ToyRules rules;
    ExploreSettings settings{.time = 3s};
    std::vector<WalkStart> starts{{"a fresh toy"}};
    std::int64_t clock = 0;
    Strings logged;
    std::size_t stopsAfter = SIZE_MAX;
    std::size_t logHolds = SIZE_MAX;

    Explored run() {
        logged.clear();
        ExploreBench bench{starts};
        bench.open = [this](std::size_t) { return std::make_unique<ToyApp>(rules, clock); };
        bench.runAsTest = [this](const FindingTest& test, const std::string&) {
            ToyApp app(rules, clock);
            app.restart();
            for (std::size_t at = 0; at < test.entries.size(); ++at) {
                RunResult result = app.run(test.entries[at].step, {}).result;
                std::erase_if(result.errors,
                              [&](const AppError& each) { return isAllowed(test.allow, each.text); });
                if (!result.errors.empty())
                    result.fail(Reason::AppError, "an error");
                result.step = at + 1;
                if (!result.passed)
                    return result;
            }
            return RunResult();
        };
        bench.logStep = [this](std::size_t, const StepOutcome& outcome) {
            if (logged.size() == logHolds)
                throw storageError("the log is full");
            logged.push_back(outcome.step.target()->name.value_or(""));
        };
        bench.cancelled = [this] { return logged.size() >= stopsAfter; };
        bench.clock = [this] { return clock; };
        return explore(settings, bench);
    }

    /// Rooms in a row. Each has many buttons that lead back to the first, and one that leads on.
    void makeCorridor(int rooms) {
        for (int room = 0; room < rooms; ++room) {
            Strings& buttons = rules.screens[room == 0 ? "main" : std::to_string(room)];
            for (int each = 0; each < 5; ++each)
                buttons.push_back("back" + std::to_string(each));
            buttons.push_back("to" + std::to_string(room + 1));
        }
        rules.press = [rooms](const Strings& pressed, std::string& screen) {
            screen = pressed.back().starts_with("to") ? pressed.back().substr(2) : "main";
            return screen == std::to_string(rooms) ? toyCrash("lastRoom") : StepResult();
        };
    }

    void makeOneScreen(std::function<StepResult(const Strings&)> press) {
        rules.screens["main"] = {"a", "b", "c", "d", "e", "f"};
        rules.press = [press = std::move(press)](const Strings& pressed, std::string&) {
            return press(pressed);
        };
    }
};

std::string pressesOf(const ReproducedFault& fault) {
    Strings names;
    for (const Entry& entry : fault.reproduction.test.entries)
        names.push_back(entry.step.target() ? entry.step.target()->name.value_or("") : "");
    return joined(names, " ");
}

bool wasPressed(const Strings& pressed, const char* name) {
    return std::ranges::count(pressed, name) > 0;
}

SeenFault crashWith(Strings stack, const std::string& signal = "SIGSEGV", const std::string& output = {}) {
    StepResult result = failedResult(Reason::AppCrashed, "");
    result.signal = signal;
    result.stack = std::move(stack);
    result.output = output;
    return faultsIn(result).at(0);
}

SeenFault freezeWith(Strings stack) {
    StepResult result = failedResult(Reason::AppUnresponsive, "");
    result.stack = std::move(stack);
    return faultsIn(result).at(0);
}

SeenFault errorWith(const std::string& text, Strings stack = {}, AppErrorKind kind = AppErrorKind::Critical) {
    return faultsIn({.errors = {{kind, text, std::move(stack)}}}).at(0);
}

const char* const signalFrame = "QAction::activate(QAction::ActionEvent) in libQt6Gui.so.6";

} // namespace

TEST_SUITE("core") {
    TEST_CASE_FIXTURE(ToyExploration, "the explorer goes for what is untouched, where chance does not get") {
        makeCorridor(7);
        const Explored guided = run();
        REQUIRE(guided.faults.size() == 1);
        CHECK(pressesOf(guided.faults[0]) == "to1 to2 to3 to4 to5 to6 to7");
        CHECK(guided.faults[0].name == "crash-in-last-room");
        CHECK(guided.faults[0].reproduction.doubt.empty());
        CHECK(guided.extent.screens == 7);
        CHECK(guided.extent.controlsUsed == 42);

        settings.strategy = ExploreStrategy::Random;
        CHECK(run().faults.empty());
    }

    TEST_CASE_FIXTURE(ToyExploration, "a seed decides the explorer's steps") {
        makeCorridor(3);
        run();
        const Strings first = logged;
        run();
        CHECK(logged == first);
        settings.seed = 2;
        run();
        CHECK(logged != first);
    }

    TEST_CASE_FIXTURE(ToyExploration, "a bug is found once, and keeps only the steps that it needs") {
        makeOneScreen([](const Strings& pressed) {
            const bool comes = wasPressed(pressed, "b") && (pressed.back() == "e" || pressed.back() == "f");
            return comes ? toyCrash("save") : StepResult();
        });
        const Explored explored = run();
        REQUIRE(explored.faults.size() == 1);
        CHECK(explored.faults[0].timesSeen > 10);
        CHECK((pressesOf(explored.faults[0]) == "b e" || pressesOf(explored.faults[0]) == "b f"));
    }

    TEST_CASE_FIXTURE(ToyExploration, "shrinking does not slip from one crash to another") {
        makeOneScreen([](const Strings& pressed) {
            return pressed.back() != "f" ? StepResult()
                                         : toyCrash(wasPressed(pressed, "a") ? "afterA" : "atOnce");
        });
        std::map<std::string, std::string> found;
        for (const ReproducedFault& fault : run().faults)
            found[fault.name] = pressesOf(fault);
        CHECK(found ==
              std::map<std::string, std::string>{{"crash-in-after-a", "a f"}, {"crash-in-at-once", "f"}});
    }

    TEST_CASE_FIXTURE(ToyExploration, "a finding's test allows the errors that lie on its way") {
        makeOneScreen([](const Strings& pressed) {
            if (pressed.back() == "a")
                return StepResult{.errors = {{AppErrorKind::Critical, "no printer"}}};
            return pressed.back() == "b" && wasPressed(pressed, "a") ? toyCrash("print") : StepResult();
        });
        const Explored explored = run();
        REQUIRE(explored.faults.size() == 2);
        for (const ReproducedFault& fault : explored.faults) {
            const bool isCrash = fault.reproduction.fault.kind == FindingKind::Crash;
            CHECK(fault.reproduction.doubt == "");
            CHECK(pressesOf(fault) == (isCrash ? "a b" : "a"));
            CHECK(isAllowed(fault.reproduction.test.allow, "no printer") == isCrash);
        }
    }

    TEST_CASE_FIXTURE(ToyExploration,
                      "errors that one step logs together are one finding, which allows neither") {
        makeOneScreen([](const Strings& pressed) {
            const StepResult both{
                .errors = {{AppErrorKind::Critical, "no plugin"}, {AppErrorKind::Critical, "giving up"}}};
            return pressed.back() == "a" ? both : StepResult();
        });
        const Explored explored = run();
        REQUIRE(explored.faults.size() == 1);
        CHECK(explored.faults[0].reproduction.fault.message == Has("giving up"));
        CHECK(explored.faults[0].reproduction.test.allow.empty());
    }

    TEST_CASE_FIXTURE(ToyExploration, "what does not come again is unconfirmed") {
        bool hasCrashed = false;
        makeOneScreen([&](const Strings& pressed) {
            return pressed.size() == 3 && !std::exchange(hasCrashed, true) ? toyCrash("race") : StepResult();
        });
        const Explored explored = run();
        REQUIRE(explored.faults.size() == 1);
        CHECK(explored.faults[0].reproduction.doubt == Has("did not come again"));
        CHECK(explored.faults[0].reproduction.test.entries.size() == 3);
    }

    TEST_CASE_FIXTURE(ToyExploration, "an exploration that is stopped keeps what it has seen") {
        makeCorridor(1);
        stopsAfter = 50;
        const Explored explored = run();
        REQUIRE(explored.faults.size() == 1);
        CHECK(explored.faults[0].reproduction.doubt == Has("stopped"));
    }

    TEST_CASE_FIXTURE(ToyExploration, "a log that fails ends the walks, and loses no finding") {
        makeCorridor(1);
        logHolds = 50;
        const Explored explored = run();
        REQUIRE(explored.faults.size() == 1);
        CHECK(explored.faults[0].reproduction.doubt == "");
        CHECK(explored.warnings == Strings{"exploring ended early: the log is full"});
        logHolds = 0;
        CHECK_THROWS_AS(run(), Refusal);
    }

    TEST_CASE_FIXTURE(ToyExploration, "an app that is only slow has not frozen") {
        makeOneScreen([](const Strings& pressed) {
            return pressed.back() == "c" ? failedResult(Reason::AppUnresponsive, "silence") : StepResult();
        });
        rules.thaws = true;
        CHECK(run().faults.empty());
        rules.thaws = false;
        const Explored explored = run();
        REQUIRE(explored.faults.size() == 1);
        CHECK(explored.faults[0].reproduction.fault.kind == FindingKind::Freeze);
        CHECK(pressesOf(explored.faults[0]) == "c");
    }

    TEST_CASE_FIXTURE(ToyExploration, "an invariant ends its finding, and one that never applies is named") {
        makeOneScreen([](const Strings&) { return StepResult(); });
        rules.holdsInvariant = [](const Strings& pressed) { return std::ranges::count(pressed, "d") < 2; };
        settings.invariants = {{.target = Target{.id = "totl"}, .text = "0"},
                               {.target = Target{.id = "total"}, .text = "0"}};
        settings.avoid = {std::string("Erase")};
        const Explored explored = run();
        REQUIRE(explored.faults.size() == 1);
        CHECK(explored.faults[0].reproduction.doubt == "");
        CHECK(pressesOf(explored.faults[0]) == "d d");
        CHECK(explored.faults[0].reproduction.test.entries.back().step.checks ==
              std::vector{settings.invariants[1]});
        REQUIRE(explored.warnings.size() == 2);
        CHECK(explored.warnings[0] == Has("invariant 1"));
        CHECK(explored.warnings[1] == Has("'Erase'"));
    }

    TEST_CASE_FIXTURE(ToyExploration, "a test that fails is no start, and with no start nothing passes") {
        makeCorridor(2);
        starts.push_back({"stale", {{{steps::Click{{.name = "gone"}}}}}});
        CHECK(run().warnings == Strings{"could not start from stale: no gone"});
        starts.erase(starts.begin());
        CHECK_THROWS_AS(run(), Unreachable);
    }

    TEST_CASE_FIXTURE(ToyExploration,
                      "a replay waits for the slow steps of the test that a walk started with") {
        rules.screens = {{"main", {"to form"}}, {"form", {"late"}}, {"inside", {"close year"}}};
        rules.press = [](const Strings& pressed, std::string& screen) {
            screen = pressed.back() == "to form" ? "form" : "inside";
            return pressed.back() == "close year" ? toyCrash("closeYear") : StepResult();
        };
        const auto clicking = [](const char* name) {
            return Entry{{steps::Click{{.name = name}}}, Actor::Runner};
        };
        starts.push_back({"log in", {clicking("to form"), clicking("late")}});
        const Explored explored = run();
        REQUIRE(explored.faults.size() == 1);
        CHECK(explored.faults[0].reproduction.doubt == "");
        CHECK(pressesOf(explored.faults[0]) == "to form late close year");
    }

    TEST_CASE("crashes are merged by the innermost frame of the app's own") {
        const std::string renew = "Loans::renew() at loans.cpp:12";
        const std::string at =
            "std::vector<int>::at(unsigned long) at /usr/include/c++/12/bits/stl_vector.h:9";
        CHECK(isSameFault(crashWith({at, renew, "operator() at menu.cpp:3", signalFrame}),
                          crashWith({at, renew, "operator() at bar.cpp:8", signalFrame})));
        CHECK(!isSameFault(crashWith({at, renew, signalFrame}),
                           crashWith({at, "lend() at loans.cpp:40", signalFrame})));
        CHECK(!isSameFault(crashWith({"? in app+0x10", signalFrame}),
                           crashWith({"? in app+0x90", signalFrame})));
        CHECK(!isSameFault(crashWith({renew, signalFrame}), crashWith({renew, signalFrame}, "SIGFPE")));
        const std::string library = R"(File "/usr/lib/python3.11/ctypes/__init__.py", line 5 in string_at)";
        CHECK(!isSameFault(crashWith({library, R"(File "/a/app.py", line 3 in save)", signalFrame}),
                           crashWith({library, R"(File "/a/app.py", line 9 in load)", signalFrame})));
        // Every assertion of an app may end in one function.
        const auto asserted = [](const std::string& line) {
            return crashWith({"abort in libc.so.6", "fail() at check.cpp:4", signalFrame}, "SIGABRT",
                             line + "\n");
        };
        CHECK(!isSameFault(asserted("ASSERT: row is valid"), asserted("ASSERT: file is open")));
        CHECK(isSameFault(asserted("  what():  index 7 is too large"),
                          asserted("  what():  index 12 is too large")));
        // A recursion runs out of stack wherever it happens to be.
        CHECK(isSameFault(crashWith({"join() at text.cpp:2", "path() at shelf.cpp:7"}),
                          crashWith({"path() at shelf.cpp:5", "path() at shelf.cpp:7"})));
    }

    TEST_CASE("freezes are merged by the calls that they are caught in") {
        CHECK(isSameFault(freezeWith({"next() at days.cpp:3", "remind() at mail.cpp:20", signalFrame}),
                          freezeWith({"remind() at mail.cpp:21", signalFrame})));
        CHECK(isSameFault(freezeWith({"? in app+0x10", "? in app+0x500", signalFrame}),
                          freezeWith({"? in app+0x18", "? in app+0x500", signalFrame})));
        CHECK(!isSameFault(freezeWith({"remind() at mail.cpp:21", signalFrame}),
                           freezeWith({"futex in libc.so.6", "count() at stock.cpp:9", signalFrame})));
    }

    TEST_CASE("errors are merged by their message without its values, or by their place") {
        CHECK(isSameFault(errorWith("3 rows of \"a.csv\" are bad"),
                          errorWith("12 rows of \"b c.csv\" are bad")));
        CHECK(isSameFault(errorWith("cannot index Größe 日本語 😀"), errorWith("cannot index Sample")));
        CHECK(!isSameFault(errorWith("no printer", {"log() at log.cpp:1"}),
                           errorWith("no disk", {"log() at log.cpp:1"})));
        CHECK(isSameFault(errorWith("cannot renew Emma", {"renew() at a.cpp:1"}),
                          errorWith("cannot renew Dune", {"renew() at a.cpp:1"})));
        CHECK(!isSameFault(errorWith("Main.qml:10: TypeError", {}, AppErrorKind::Qml),
                           errorWith("Main.qml:55: TypeError", {}, AppErrorKind::Qml)));
        CHECK(!isSameFault(
            errorWith("KeyError: 'x'", {"File \"a.py\", line 3 in f"}, AppErrorKind::Exception),
            errorWith("KeyError: 'x'", {"File \"a.py\", line 9 in g"}, AppErrorKind::Exception)));
    }

    TEST_CASE("an app that quits has no fault, and one that aborts after an exception has one") {
        CHECK(faultsIn({.passed = false, .reason = Reason::AppCrashed, .exitCode = 0}).empty());
        StepResult aborted = toyCrash("slot");
        aborted.signal = "SIGABRT";
        aborted.errors = {{AppErrorKind::Exception, "ValueError"}};
        REQUIRE(faultsIn(aborted).size() == 1);
        CHECK(faultsIn(aborted)[0].kind == FindingKind::AppError);
    }

    TEST_CASE("a file dialog is offered only paths in the working folder, and a password field nothing") {
        wire::OfferedControls offered{{{"dialog", "e1", Role::Dialog}, {"field", "e2", Role::Password}}};
        CHECK(std::ranges::count(movesFor(offered, {}), "field", &Move::control) == 0);
        offered.fileChooser = {
            .open = true, .mode = wire::FileChooserMode::Save, .takesNew = true, .filter = "Text (*.txt)"};
        Strings paths;
        for (const Move& move : movesFor(offered, {"explored.txt"}))
            paths.push_back(joined(textsOf(std::get<steps::ChooseFile>(move.action).path), ""));
        CHECK(paths == Strings{"", "exploredx.txt", "Größe 日本.txt"});
    }

    TEST_CASE("a right click and a choice from its menu become one step") {
        const Target table{.role = Role::Table};
        const std::vector<Move> onView = movesFor({{{"view", "e1", Role::Table}}}, {});
        const Move& rightClick = *std::ranges::find(onView, "right-click", &Move::manner);
        const Move choice{.action = steps::Menu{{"Delete"}}};
        for (const bool hasOpened : {true, false}) {
            WalkedPath path(0);
            path.add(rightClick, {.step = {steps::Click{table, {}, MouseButton::Right}}, .delivered = true},
                     {"main"});
            path.add(choice, {.step = {choice.action}, .delivered = true},
                     {"menu", hasOpened ? Role::Popup : Role::Window});
            CHECK(path.way().steps.size() == (hasOpened ? 1 : 2));
            CHECK((path.way().steps[0].entry.step.action == Action(steps::ContextMenu{table, {"Delete"}})) ==
                  hasOpened);
        }
    }
}
