#include "engine/prove/prover.h"
#include "formats/base/text.h"
#include "tests/support/sandbox.h"

using namespace reprise;
using namespace std::chrono_literals;
using testing::Has;

namespace {

/// An app that shows a label for each of its values. Its steps press keys.
struct LabelApp : ProofApp {
    std::map<std::string, std::string> labels;
    /// By the time at which they come.
    std::multimap<std::int64_t, std::pair<std::string, std::string>> later;
    std::map<std::string, std::string> checked;
    const std::int64_t& now;
    /// The number of its run, from 1. The demonstration has 0.
    const std::size_t run;

    LabelApp(const std::int64_t& clock, std::size_t number) : now(clock), run(number) {}

    void catchUp() {
        for (; !later.empty() && later.begin()->first <= now; later.erase(later.begin()))
            labels[later.begin()->second.first] = later.begin()->second.second;
    }
    std::optional<wire::WholeScreen> readScreen(bool withChecks) override {
        catchUp();
        wire::WholeScreen screen;
        for (const auto& [id, text] : labels) {
            screen.lines.push_back({"window / label #" + id, "label " + text});
            if (withChecks && std::exchange(checked[id], text) != text)
                screen.checks.push_back({{.target = Target{.id = id}, .text = text}});
        }
        return screen;
    }
    void awaitTimers() override {}
    std::string picture() override { return {}; }
    std::map<std::string, std::optional<std::string>> files() override { return {}; }
};

struct ProofOnLabels {
    /// Gives false if the key cannot be pressed.
    std::function<bool(LabelApp&, const std::string&)> press;
    StepsToProve steps;
    std::int64_t now = 0;
    std::size_t runs = 0;

    /// A person presses each of these and waits. One that starts with "!" is not recorded.
    void show(const Strings& keys) {
        LabelApp app(now, 0);
        ScreenLines before;
        for (const std::string& key : keys) {
            const bool isDropped = key.starts_with('!');
            press(app, key.substr(isDropped ? 1 : 0));
            now += 1000;
            if (!isDropped) {
                before = steps.empty() ? ScreenLines() : steps.back().shown.value().lines;
                steps.push_back({{{steps::Press{key}}}});
            }
            const std::vector<ScreenLine> lines = app.readScreen(false).value().lines;
            ShownScreen& shown = steps.back().shown.emplace(ShownScreen{{lines.begin(), lines.end()}});
            std::ranges::set_symmetric_difference(before, shown.lines,
                                                  std::inserter(shown.changed, shown.changed.end()));
        }
    }

    RunResult runStep(LabelApp& app, const Step& step, std::size_t at) {
        app.catchUp();
        RunResult result;
        if (const auto* key = step.as<steps::Press>(); key && !press(app, key->keys))
            result.fail(Reason::NotFound, "no such key");
        for (std::size_t index = 0; index < step.checks.size() && result.passed; ++index) {
            const Check& check = step.checks[index];
            const auto isUnmet = [&] { return check.unmetText(app.labels[check.target.value().id.value()]); };
            for (const std::int64_t end = now + 2000; isUnmet() && now < end; now += 10)
                app.catchUp();
            if (isUnmet()) {
                result.fail(Reason::Expectation, "another text");
                result.check = std::to_string(at + 1) + "." + std::to_string(index + 1);
            }
        }
        result.step = at + 1;
        return result;
    }

    /// The label "crash" stands for one.
    static RunResult verifyEnd(const LabelApp& app, std::size_t lastStep) {
        RunResult result;
        if (app.labels.contains("crash")) {
            result.fail(Reason::AppCrashed, "the app crashed");
            result.step = lastStep;
        }
        return result;
    }

    RunResult run(const ProofRun& wanted) {
        LabelApp app(now, ++runs);
        now += 1000;
        for (std::size_t done = 0; !wanted.between || wanted.between(done, app); ++done) {
            if (done == wanted.entries.size())
                return verifyEnd(app, done);
            if (RunResult result = runStep(app, wanted.entries[done].step, done); !result.passed)
                return result;
        }
        return failedResult(Reason::Cancelled, "stopped");
    }

    ProofAndHealings prove(const ProofOptions& options = {.budget = 0ms}) {
        return reprise::prove(steps, options,
                              {.run = [this](const ProofRun& wanted) { return run(wanted); },
                               .clock = [this] { return now; },
                               .pause = [this](std::chrono::milliseconds time) { now += time.count(); }});
    }
};

/// Each key sets the label of its name.
bool setsOwnLabel(LabelApp& app, const std::string& key) {
    app.labels[key] = "on";
    return true;
}

std::size_t differingStep(const Proof& proof) {
    return proof.difference.value_or(ProofDifference()).step;
}

} // namespace

TEST_SUITE("core") {

    TEST_CASE("a sound recording is proved in two runs") {
        ProofOnLabels test{setsOwnLabel};
        test.show({"A", "B"});
        const Proof proof = test.prove().proof;
        CHECK(proof.result.passed);
        CHECK(proof.basis == ProofBasis::Shown);
        CHECK(proof.runs == 2);
    }

    TEST_CASE("a dropped press differs at the step before it, even if its effect is undone later") {
        ProofOnLabels test{[](LabelApp& app, const std::string& key) {
            if (key == "Del")
                app.labels.clear();
            return key == "Del" || setsOwnLabel(app, key);
        }};
        test.show({"A", "B", "!C", "Del"});
        const Proof proof = test.prove().proof;
        CHECK(proof.result.reason == Reason::Unproved);
        CHECK(differingStep(proof) == 2);
        CHECK(proof.result.message == "the demonstration had label on, and the replay has not");
    }

    TEST_CASE("a proof sees what only the replay does") {
        ProofOnLabels test{[](LabelApp& app, const std::string& key) {
            if (app.run > 0 && key == "B")
                app.labels["warning"] = "Changed";
            return setsOwnLabel(app, key);
        }};
        test.show({"A", "B", "C"});
        const Proof proof = test.prove().proof;
        CHECK(differingStep(proof) == 2);
        CHECK(proof.result.message == Has("the replay has label Changed"));
    }

    TEST_CASE("a proof ignores the word that varies, and not the rest of its text") {
        std::string total = "17.64";
        ProofOnLabels test{[&](LabelApp& app, const std::string&) {
            app.labels["order"] = "Order " + std::to_string(100 + app.run) + " for " + total;
            app.labels["time"] = app.run == 0 ? "At 09:59" : "At 10:00";
            // The two fast runs agree by chance.
            app.labels["dice"] = app.run == 1 || app.run == 2 ? "one" : std::string(app.run + 1, 'x');
            return true;
        }};
        test.show({"A"});
        CHECK(test.prove().proof.result.passed);
        total = "8.82";
        CHECK(test.prove().proof.result.message == Has("for 8.82"));
    }

    TEST_CASE("an effect that comes late is no difference, unless a later step needs it") {
        ProofOnLabels test{[](LabelApp& app, const std::string& key) {
            if (key == "F5")
                app.later.emplace(app.now + 500, std::pair("rate", "7"));
            else if (key == "Ctrl+C")
                app.labels["copy"] = app.labels.contains("rate") ? "7" : "nothing";
            else
                setsOwnLabel(app, key);
            return true;
        }};
        SUBCASE("not needed") {
            test.show({"A", "F5", "B"});
            CHECK(test.prove().proof.result.passed);
        }
        SUBCASE("needed") {
            test.show({"A", "F5", "Ctrl+C", "B"});
            const Proof proof = test.prove().proof;
            CHECK(differingStep(proof) == 3);
            CHECK(joined(proof.result.details, "") == Has("Add a check or a wait after step 2"));
        }
    }

    TEST_CASE("a replay must stay as it was shown for as long as the demonstration did") {
        bool failsLate = false;
        ProofOnLabels test{[&](LabelApp& app, const std::string&) {
            app.labels["status"] = "Saved";
            app.later.emplace(app.now + (failsLate ? 400 : 5000), std::pair("status", "Something else"));
            return true;
        }};
        test.show({"A"});
        test.steps.back().shown.value().lasted = 1s;
        CHECK(test.prove().proof.result.passed);
        failsLate = true;
        CHECK(test.prove().proof.result.message == Has("the replay has label Something else"));
    }

    TEST_CASE("a crash a moment after the last step is told as that, and not as a flaky test") {
        ProofOnLabels test{[](LabelApp& app, const std::string& key) {
            if (app.run > 0)
                app.later.emplace(app.now + 400, std::pair("crash", ""));
            return setsOwnLabel(app, key);
        }};
        test.show({"A"});
        test.steps.back().shown.value().lasted = 1s;
        const Proof proof = test.prove().proof;
        CHECK(proof.result.reason == Reason::AppCrashed);
        CHECK(joined(proof.result.details, "") == Has("fails a moment after the last"));
    }

    TEST_CASE("steps that are compared together are named, whether or not they differ") {
        ProofOnLabels test{setsOwnLabel};
        test.show({"A", "B", "C", "D"});
        CHECK(test.prove().proof.result.notes.empty());
        test.steps[1].shown.reset();
        test.steps[2].shown.reset();
        const Proof sound = test.prove().proof;
        CHECK(sound.result.passed);
        CHECK(joined(sound.result.notes, "") == Has("steps 2, 3 were compared only together"));

        test.press = [](LabelApp& app, const std::string& key) {
            return setsOwnLabel(app, key == "B" ? "X" : key);
        };
        CHECK(joined(test.prove().proof.result.details, "") == Has("Steps 2 to 4 were compared together"));
    }

    TEST_CASE("a step that fails is blamed only if none before it differs") {
        ProofOnLabels test{[](LabelApp& app, const std::string& key) {
            return (key != "C" || app.labels.contains("B")) && setsOwnLabel(app, key);
        }};
        test.show({"A", "!B", "C"});
        CHECK(differingStep(test.prove().proof) == 1);
        const Proof asItIs = test.prove({.budget = 0ms, .ignoresShown = true}).proof;
        CHECK(differingStep(asItIs) == 2);
        CHECK(asItIs.result.reason == Reason::NotFound);
    }

    TEST_CASE("a literal form replaces its step only if the replay then agrees") {
        ProofOnLabels test{[](LabelApp& app, const std::string& key) {
            app.labels["typed"] += key == "B" && app.run == 0 ? "XY" : key;
            return true;
        }};
        test.show({"A", "B", "C"});
        test.steps[1].entry.literal = {{steps::Press{"X"}}, {steps::Press{"Z"}}};
        CHECK(differingStep(test.prove().proof) == 2);

        test.steps[1].entry.literal.back() = {steps::Press{"Y"}};
        const auto [proof, healings] = test.prove();
        CHECK(proof.result.passed);
        CHECK((proof.healed == std::vector<HealedStep>{{2, "Press B", {"Press X", "Press Y"}}}));
        REQUIRE(healings.size() == 1);
        CHECK(healingEvent(entriesOf(test.steps), healings.front()).entries.size() == 2);
    }

    TEST_CASE("a step that fails only sometimes is flaky, and is not healed") {
        ProofOnLabels test{
            [](LabelApp& app, const std::string& key) { return app.run != 2 && setsOwnLabel(app, key); }};
        test.show({"A"});
        test.steps[0].entry.literal = {{steps::Press{"A"}}};
        const auto [proof, healings] = test.prove();
        CHECK(healings.empty());
        CHECK(joined(proof.result.details, "") == Has("flaky"));
    }

    TEST_CASE("a failure in the last replay of a proof is not overlooked") {
        std::size_t failingRun = SIZE_MAX;
        ProofOnLabels test{[&](LabelApp& app, const std::string& key) {
            if (key == "F5")
                app.later.emplace(app.now + 500, std::pair("rate", "7"));
            return app.run != failingRun && setsOwnLabel(app, key);
        }};
        SUBCASE("the one that waits for a late effect") {
            test.show({"F5", "B"});
        }
        SUBCASE("the one that stays after the last step") {
            test.show({"A", "B"});
            test.steps.back().shown.value().lasted = 1s;
        }
        const Proof sound = test.prove().proof;
        REQUIRE(sound.result.passed);
        REQUIRE(sound.runs > 2);

        failingRun = test.runs + sound.runs;
        const Proof flaky = test.prove({}).proof;
        CHECK(flaky.result.reason == Reason::NotFound);
        CHECK(differingStep(flaky) == 1);
        CHECK(joined(flaky.result.details, "") == Has("flaky"));
    }

    TEST_CASE("steps whose loss no check notices get proposals, within the budget") {
        ProofOnLabels test{[](LabelApp& app, const std::string& key) {
            if (key == "D")
                app.labels["order"] = "Your order " + std::to_string(app.run);
            return (key != "C" || app.labels.contains("B")) && setsOwnLabel(app, key);
        }};
        test.show({"A", "B", "C", "D"});
        test.steps[2].entry.step.checks = {{.target = Target{.id = "A"}, .text = "on"}};
        const Proof proof = test.prove({}).proof;
        CHECK((proof.unnoticed == std::vector<UnnoticedStep>{{3, "Press C"}, {4, "Press D"}}));
        Strings proposed;
        for (const ProposedCheck& each : proof.proposals)
            proposed.push_back(std::to_string(each.step) +
                               each.check.text.value_or(each.check.matches.value_or("")));
        CHECK(joined(proposed, ", ") == "2on, 3on, 4on, 4(?s)^Your order .+$");

        CHECK((test.prove({.budget = 1500ms}).proof.untried == std::vector<std::size_t>{1, 2}));
        CHECK(test.prove({.hasOtherCases = true}).proof.proposals.empty());
    }

    TEST_CASE("a check that does not hold at full speed is not proposed") {
        ProofOnLabels test{[](LabelApp& app, const std::string& key) {
            // It is the same in the two runs that look for checks, which follow the two fast ones.
            app.labels["luck"] = app.run == 3 || app.run == 4 ? "good" : "bad";
            return setsOwnLabel(app, key);
        }};
        test.show({"A"});
        const Proof proof = test.prove({}).proof;
        REQUIRE(proof.proposals.size() == 1);
        CHECK(proof.proposals.front().check.text == "on");
    }
}
