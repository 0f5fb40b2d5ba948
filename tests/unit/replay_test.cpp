#include "engine/base/errors.h"
#include "engine/repair/repairer.h"
#include "engine/run/trace.h"
#include "tests/unit/fake_driver.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

struct WithThreeSteps : FakeSession {
    WithThreeSteps() {
        join(R"({"action":"press","keys":"A"})");
        join(
            R"({"action":"click","target":{"role":"button","name":"Pay"},"checks":[{"target":{"id":"sum"},"text":"5"}]})");
        join(R"({"action":"press","keys":"C"})");
    }

    RunResult replay(const ReplayPlan& plan = {}) { return replayer.replay(journal, Actor::Runner, plan); }

    /// The button is now called "Pay now".
    void renameButton() {
        driver.onStep = [](const wire::RunStep& sent) {
            if (sent.step.target() && sent.step.target()->name == "Pay")
                return AppResponse{{.result = failedResult(Reason::NotFound, "no button 'Pay'")}};
            return AppResponse{{.delivered = sent.step.acts()}};
        };
        driver.onOtherRequest = [](const wire::Operation& operation) {
            if (!std::holds_alternative<wire::FindSuccessor>(operation))
                return AppResponse();
            return AppResponse{
                {.reading = wire::Successors{.candidates = {{{Role::Button, "Pay now"},
                                                             "Pay now",
                                                             "pay",
                                                             {.name = NameLikeness::Resembles,
                                                              .score = Similarity::convincingScore}}}}}};
        };
    }

    Proposal repair() {
        return proposeRepairs({entries(), runner, replayer, [] { return StepResult(); }, {}});
    }
};

} // namespace

TEST_SUITE("core") {

    TEST_CASE_FIXTURE(WithThreeSteps, "a replay tells of each step, without a text that may be a password") {
        join(R"({"action":"type","target":{"name":"Code"},"text":"hunter2"})");
        Strings told;
        replay({.first = 2, .onProgress = [&](const std::string& message) { told.push_back(message); }});
        REQUIRE(told.size() == 2);
        CHECK(told[0] == "Step 3 of 4: Press keys");
        CHECK(told[1] == "Step 4 of 4: Type text into element 'Code'");
    }

    TEST_CASE_FIXTURE(WithThreeSteps, "a replay runs the steps that it is asked to, and logs each result") {
        CHECK(jsonOf(replay({.first = 1, .end = 2})) == R"({"passed":true,"steps":1,"ms":0})");
        REQUIRE(driver.steps.size() == 1);
        CHECK(driver.steps[0].step.is<steps::Click>());
        const auto results = journal.read([](const Recording& recording) { return recording.results; });
        CHECK(!results.contains(0));
        REQUIRE(results.end() == 2);
        CHECK(results.find(1)->passed);
    }

    TEST_CASE_FIXTURE(WithThreeSteps, "a replay stops at the first failure, and names its step and check") {
        respond({});
        respond(
            {.result = failedResult(Reason::Expectation, "it shows 6"), .delivered = true, .failedCheck = 0});
        const RunResult result = replay();
        CHECK(!result.passed);
        CHECK(result.step == 2);
        CHECK(result.steps == 1);
        CHECK(result.sentence == "Click button 'Pay'");
        CHECK(result.check + " " + result.checkSentence == "2.1 Check that element #sum shows '5'");
        CHECK(driver.steps.size() == 2);
    }

    TEST_CASE_FIXTURE(WithThreeSteps, "a step that is refused fails the replay") {
        respond({.result = failedResult(Reason::BadInput, "not that")});
        CHECK(jsonOf(replay()) == Has(R"("passed":false,"step":1)"));
    }

    TEST_CASE_FIXTURE(WithThreeSteps, "a test that passes its time limit fails at the next step") {
        driver.onStep = [&](const wire::RunStep&) {
            now += 600;
            return AppResponse();
        };
        const RunResult result = replay({.limit = std::chrono::seconds(1)});
        CHECK(jsonOf(result.reason) == R"("TIMEOUT")");
        CHECK(result.step == 3);
        CHECK(driver.steps.size() == 2);
    }

    TEST_CASE_FIXTURE(WithThreeSteps, "a replay that is stopped has not passed") {
        const RunResult result = replay({.beforeStep = [](std::size_t at) { return at < 2; }});
        CHECK(!result.passed);
        CHECK(result.message == "stopped before step 3");
        CHECK(!replay({.options = {.cancelled = [] { return true; }}}).passed);
        CHECK(driver.steps.size() == 2);
    }

    TEST_CASE_FIXTURE(WithThreeSteps,
                      "a dialog at the end fails a test, unless its last step is meant to leave one") {
        driver.onOtherRequest = [](const wire::Operation& operation) {
            if (std::get<wire::VerifyEnd>(operation).endsInDialog)
                return AppResponse();
            return AppResponse{{.result = failedResult(Reason::Expectation, "an unexpected dialog")}};
        };
        CHECK(replay().passed);
        CHECK(replay({.asTest = true}).message == "an unexpected dialog");
        linker.join({.step = stepFrom(R"({"action":"press","keys":"D"})"), .leavesDialog = true});
        CHECK(replay({.asTest = true}).passed);
    }

    TEST_CASE_FIXTURE(WithThreeSteps, "frames are logged only for a trace that is wanted") {
        driver.onStep = [](const wire::RunStep&) {
            return AppResponse{{}, AppState::Running, Frame{.outline = "label \"Before\"", .box = Rect()}};
        };
        CHECK(replay({.trace = TraceMode::OnFailure}).passed);
        CHECK(logged().find("frame{") == std::string::npos);
        respond({.result = failedResult(Reason::NotFound, "no <window>")});
        driver.stepResponses.back().frame = Frame{.outline = "label \"Stuck\""};
        replay({.trace = TraceMode::OnFailure});
        const std::string page = traceOf(journal.events());
        CHECK(page == Has("Stuck"));
        CHECK(page == Has("no &lt;window&gt;"));
    }

    TEST_CASE_FIXTURE(WithThreeSteps, "a lost target fails a replay, which only hints at its successor") {
        renameButton();
        const RunResult result = replay();
        CHECK(!result.passed);
        CHECK(jsonOf(result.successor) == R"({"role":"button","name":"Pay now"})");
    }

    TEST_CASE_FIXTURE(WithThreeSteps, "a repair stands only if a check after it passes") {
        renameButton();
        CHECK(describeRepairs(repair()).at(0).sentence == "button 'Pay' is now button 'Pay now'");
        journal.append(
            Actor::Person,
            events::Edited{1, stepFrom(R"({"action":"click","target":{"role":"button","name":"Pay"}})")});
        const Proposal unproved = repair();
        CHECK(jsonOf(unproved.result.reason) == R"("UNPROVED")");
        CHECK(!unproved.mayBeApplied(true));
    }

    TEST_CASE("an app that cannot be reached is no fault of the app once the user has interrupted") {
        const Unreachable error("interrupted while the app was starting.");
        CHECK(failureFrom(error, {}).reason == Reason::NoApp);
        CHECK(failureFrom(error, [] { return true; }).reason == Reason::Cancelled);
        CHECK(failureFrom(badInput("no."), {}).reason == Reason::BadInput);
        CHECK(failureFrom(std::logic_error("a bug"), {}).reason == Reason::Internal);
    }
}
