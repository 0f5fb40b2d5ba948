#include "engine/host/session.h"
#include "tests/unit/fake_driver.h"

#include <future>
#include <latch>

using namespace reprise;
using namespace reprise::testing;

namespace {

/// A whole session on a fake app, with a palette that is not drawn.
struct SessionWithPalette : Sandbox {
    FakeDriver driver{folder};
    EventLog log{folder / "log.sqlite", [] { return 0; }};
    /// Only a proof starts the workspace's app.
    Session session{
        driver, log, {folder, folder / "uitest", folder / "failures", {.command = {built("order-desk")}}}};

    SessionWithPalette() {
        session.palette().open({}, [](const std::string&) {});
        session.startRecording();
    }

    std::string call(const std::string& tool, const std::string& arguments) const {
        return compactJson(session.toolbox().call({Actor::Agent}, tool, parseJson(arguments)).data);
    }
    void personPresses(const std::string& keys) {
        session.onNotification(wire::StepCaptured{{steps::Press{keys}}});
    }
    std::string sentences() {
        session.flush();
        std::string all;
        for (const ShownStep& step : session.palette().state().steps)
            all += step.action.sentence + "; ";
        return all;
    }
    std::string awaitNotice() {
        eventually("the palette has a notice", [&] { return session.palette().state().notice.has_value(); });
        return session.palette().state().notice.value_or(Notice()).text;
    }
};

} // namespace

TEST_SUITE("core") {

    TEST_CASE_FIXTURE(SessionWithPalette, "only a few reads that do not wait are sent to the app at once") {
        std::atomic<int> sent = 0;
        std::latch mayAnswer(1);
        driver.onOtherRequest = [&](const wire::Operation&) {
            if (++sent <= ReadTools::mostAtOnce)
                mayAnswer.wait();
            return AppResponse{{.reading = wire::ClipboardText{"text"}}};
        };
        std::vector<std::future<std::string>> reads(ReadTools::mostAtOnce);
        for (auto& read : reads)
            read = std::async(std::launch::async, [&] { return call("read_clipboard", "{}"); });
        eventually("the reads are sent", [&] { return sent == ReadTools::mostAtOnce; });
        const Caller impatient{.cancelled = [] { return true; }};
        CHECK_THROWS_AS(session.toolbox().call(impatient, "read_clipboard", json::object()), Refusal);
        CHECK(sent == ReadTools::mostAtOnce);
        call("snapshot", R"({"timeout":1})");
        CHECK(sent == ReadTools::mostAtOnce + 1);
        mayAnswer.count_down();
        CHECK(call("read_clipboard", "{}") == Has("text"));
    }

    TEST_CASE_FIXTURE(SessionWithPalette,
                      "what the probe reports before it responds is recorded before that step") {
        std::string expected;
        driver.onStep = [&](const wire::RunStep&) {
            for (char key = 'A'; key <= 'Z'; ++key) {
                personPresses({key});
                expected += std::string("Press ") + key + "; ";
            }
            return AppResponse();
        };
        CHECK(call("press", R"({"keys":"F1"})") == Has(R"("n":27)"));
        CHECK(sentences() == expected + "Press F1; ");
    }

    TEST_CASE_FIXTURE(SessionWithPalette,
                      "a step that leans on a position is marked as fragile, whoever made it") {
        const std::string click = R"({"action":"click","target":{"role":"button","nth":2}})";
        session.onNotification(wire::StepCaptured{stepFrom(click)});
        call("do_action", R"({"action":)" + click + "}");
        const std::vector<ShownStep> steps = session.palette().state().steps;
        REQUIRE(steps.size() == 2);
        CHECK(steps[0].author == Actor::Person);
        CHECK(steps[1].author == Actor::Agent);
        CHECK(std::ranges::all_of(steps, &ShownStep::isFragile));
    }

    TEST_CASE_FIXTURE(SessionWithPalette,
                      "the gesture of a frozen app is recorded once, even if the app thaws") {
        session.onNotification(wire::DraftChanged{Step{steps::Press{"A"}}});
        driver.onOtherRequest = [](const wire::Operation&) {
            return AppResponse{{.result = failedResult(Reason::AppUnresponsive, "frozen")}};
        };
        CHECK(sentences() == "Press A; ");
        session.onNotification(
            wire::StepCaptured{Step{.action = steps::Press{"A"}, .timeout = std::chrono::seconds(12)}});
        CHECK(sentences() == "Press A; ");
        personPresses("A");
        CHECK(sentences() == "Press A; Press A; ");
    }

    TEST_CASE_FIXTURE(SessionWithPalette, "a check from the palette that moves the pointer needs the turn") {
        const command::AddCheck tooltip{
            {{.target = Target{.role = Role::ToolTip}, .text = "Saves"}, Target{.name = "Save"}}};
        driver.onStep = [&](const wire::RunStep& request) {
            if (request.step.is<steps::Press>()) {
                session.palette().send(tooltip);
                CHECK(awaitNotice() == Has("BUSY: leased by agent"));
            }
            return AppResponse();
        };
        call("press", R"({"keys":"A"})");
        CHECK(driver.steps.size() == 1);

        session.palette().send(tooltip);
        eventually("the check is recorded", [&] { return session.palette().state().steps.size() == 2; });
        CHECK(session.palette().state().steps[1].checks.at(0).sentence == Has("Saves"));
    }

    TEST_CASE_FIXTURE(SessionWithPalette, "the palette marks each part of a step by how its replay went") {
        call("do_action",
             R"({"action":{"action":"press","keys":"A","checks":[{"target":{"id":"a"},"text":"1"},
            {"target":{"id":"b"},"rows":2},{"target":{"id":"c"}}]}})");
        driver.stepResponses.push_back(
            {{.result = failedResult(Reason::Expectation, "it has 3"), .failedCheck = 1}});
        session.palette().send(command::Replay{});
        CHECK(awaitNotice() == "Check 1.2 failed: it has 3.");

        const ShownStep step = session.palette().state().steps.at(0);
        CHECK(step.action.outcome == ShownPart::Outcome::Passed);
        CHECK(step.checks.at(0).outcome == ShownPart::Outcome::Passed);
        CHECK(step.checks.at(1).outcome == ShownPart::Outcome::Failed);
        CHECK(step.checks.at(2).outcome == ShownPart::Outcome::NotRun);
        CHECK((step.action.value == EditableValue{EditableValue::Kind::Text, "keys", "A"}));
        CHECK((step.checks.at(0).value == EditableValue{EditableValue::Kind::Text, "text", "1"}));
        CHECK((step.checks.at(1).value == EditableValue{EditableValue::Kind::Count, "rows", "2"}));
        CHECK(!step.checks.at(2).value);
    }

    TEST_CASE("a stepwise replay waits for each step, and closing the palette stops even a later one") {
        ReplayControl control([] {});
        control.setSpeed(ReplaySpeed::Stepwise);
        control.begin(true);
        auto first = std::async(std::launch::async, [&] { return control.beforeStep(0); });
        eventually("it is before step 1", [&] { return control.progress().step == 1; });
        CHECK(control.progress().paused);
        control.allowStep();
        CHECK(first.get());
        control.stop();
        CHECK(!control.beforeStep(1));
        control.end();

        control.begin(true);
        CHECK(!control.isStopped());
        control.end();
        control.stopForGood();
        control.begin(true);
        CHECK(!control.beforeStep(0));
    }

    TEST_CASE_FIXTURE(SessionWithPalette, "redo drops the later steps, unless it is told to keep them") {
        for (const char* key : {"A", "Z"})
            personPresses(key);
        session.flush();
        call("recording", R"({"op":"redo","from":2,"keep":true})");
        CHECK(call("press", R"({"keys":"B"})") == Has(R"("n":2)"));
        CHECK(sentences() == "Press A; Press B; Press Z; ");
        call("recording", R"({"op":"redo","from":2})");
        personPresses("C");
        CHECK(sentences() == "Press A; Press C; ");
    }

    TEST_CASE_FIXTURE(SessionWithPalette, "Done says that the test is saved only once it can be run") {
        PaletteModel& palette = session.palette();
        palette.open({"t"}, [](const std::string&) {});
        personPresses("A");
        std::atomic<int> requestsAfterNotice = 0;
        driver.onOtherRequest = [&](const wire::Operation&) {
            requestsAfterNotice += palette.state().notice ? 1 : 0;
            return AppResponse();
        };
        palette.send(command::Done{});
        CHECK(awaitNotice() == Has("Saved uitest/t.json."));
        CHECK(!palette.state().recording);
        eventually("Done has ended", [&] { return palette.state().finished; });
        CHECK(requestsAfterNotice == 0);
    }

    TEST_CASE_FIXTURE(SessionWithPalette, "a selection of items with no text is told in words") {
        call("expect", R"({"target":{"id":"list"},"selection":["",""]})");
        CHECK(session.palette().state().steps.at(0).checks.at(0).sentence ==
              Has("has 2 items with no text selected"));
    }

    TEST_CASE_FIXTURE(SessionWithPalette, "the palette offers to make a text unique only once") {
        call("type", R"({"target":{"id":"name"},"text":"Ann"})");
        CHECK(session.palette().state().steps.at(0).canBeMadeUnique);
        call("recording", R"({"op":"unique","n":1})");
        CHECK(!session.palette().state().steps.at(0).canBeMadeUnique);
    }
}

TEST_SUITE("proof") {

    TEST_CASE_FIXTURE(SessionWithPalette,
                      "the palette keeps its proof when a check is accepted while its state is being read") {
        PaletteModel& palette = session.palette();
        call("click", R"({"target":{"name":"Products","row":{"Product":"Stapler"}}})");
        call("click", R"({"target":{"name":"Add to cart"}})");
        palette.send(command::Prove{true});
        eventually("the proof has ended", [&] {
            const PaletteState state = palette.state();
            return state.proof && state.isIdle();
        });
        REQUIRE(!palette.state().proof.value_or(Proof()).proposals.empty());

        std::atomic<bool> hasAccepted = false;
        driver.onAppInfo = [&] {
            if (!hasAccepted.exchange(true)) {
                palette.send(command::AcceptProposals{{1}});
                eventually("the check is accepted", [&] { return !palette.state().proofSaved.empty(); });
            }
            return AppInfo();
        };
        const PaletteState state = palette.state();
        REQUIRE(hasAccepted);
        REQUIRE(state.proof);
        CHECK(state.proof.value_or(Proof()).proposals.at(0).accepted);
    }
}
