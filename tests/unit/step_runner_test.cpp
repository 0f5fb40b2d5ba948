#include "tests/unit/fake_driver.h"

using namespace reprise;
using namespace reprise::testing;

TEST_SUITE("core") {

    TEST_CASE_FIXTURE(FakeSession, "an action and its checks are one request, with the timeout filled in") {
        const auto outcome = runStep(R"({"action":"click","target":{"id":"a"},
                                         "checks":[{"target":{"id":"b"}},{"target":{"id":"c"}}]})",
                                     {.defaultTimeout = std::chrono::milliseconds(70)});
        CHECK(outcome.result.passed);
        CHECK(outcome.recordable);
        REQUIRE(driver.steps.size() == 1);
        CHECK(driver.steps[0].step.checks.size() == 2);
        CHECK(driver.steps[0].step.timeout.value().count() == 70);
        CHECK(!outcome.step.timeout);
    }

    TEST_CASE_FIXTURE(FakeSession, "a check of a file splits a step, and a later check keeps its number") {
        write("out.txt", "done");
        respond({.result = {.changed = Strings{"+ label"}}, .delivered = true});
        respond({.result = failedResult(Reason::Expectation, "no"), .failedCheck = 1});
        const auto outcome = runStep(R"({"action":"click","target":{"id":"a"},"checks":[{"target":{"id":"b"}},
            {"file":"out.txt","text":"done"},{"target":{"id":"c"}},{"target":{"id":"d"}}]})");
        REQUIRE(driver.steps.size() == 2);
        CHECK(!driver.steps[1].step.acts());
        CHECK(outcome.failedCheck == 3);
        CHECK(outcome.result.delivered);
        CHECK(outcome.result.changed.value().size() == 1);
        CHECK(!outcome.recordable);
    }

    TEST_CASE_FIXTURE(FakeSession, "a check of a file that fails ends the step") {
        write("out.txt", "other");
        const auto outcome =
            runStep(R"({"checks":[{"file":"out.txt","text":"done","timeout":0},{"target":{"id":"c"}}]})");
        CHECK(jsonOf(outcome.result) == Has(R"("expected":"done","actual":"other")"));
        CHECK(outcome.failedCheck == 0);
        CHECK(driver.steps.empty());
    }

    TEST_CASE_FIXTURE(FakeSession, "the run's own folder is recorded by its name, as the files in it are") {
        const std::string folder = driver.variables().at("run.dir");
        CHECK(jsonOf(runStep(R"({"action":"choose_file","path":")" + folder + "\"}").step) ==
              Has(R"("path":"${run.dir}")"));
        CHECK(jsonOf(runStep(R"({"action":"choose_file","path":")" + folder + "/a\"}").step) ==
              Has(R"("path":"${run.dir}/a")"));
    }

    TEST_CASE_FIXTURE(FakeSession, "the text of a failed set_clipboard is not logged") {
        respond({.result = failedResult(Reason::NotActionable, "no clipboard")});
        const auto outcome = runStep(R"({"action":"set_clipboard","text":"hunter2"})");
        CHECK(!outcome.result.passed);
        CHECK(jsonOf(outcome.step) != Has("hunter2"));
    }

    TEST_CASE_FIXTURE(FakeSession, "refs are recorded as durable targets, or not at all") {
        const std::string step =
            R"({"action":"click","target":{"ref":"e1"},"checks":[{"target":{"ref":"e2"}}]})";
        respond({.amendments = {.target = Target{.name = "${Pay}", .nth = 2},
                                .checkTargets = {Target{.id = "sum"}}}});
        const auto outcome = runStep(step);
        CHECK(jsonOf(outcome.step) == R"({"action":"click","target":{"name":"$${Pay}","nth":2},)"
                                      R"("checks":[{"target":{"id":"sum"}}]})");
        CHECK(outcome.recordable);
        CHECK(!runStep(step).recordable);
    }

    TEST_CASE_FIXTURE(FakeSession, "a step is recorded for a crash only if its input went out") {
        for (const bool delivered : {false, true}) {
            respond({.result = failedResult(Reason::AppCrashed, "it crashed"), .delivered = delivered},
                    AppState::Crashed);
            const auto outcome = runStep(R"({"action":"click","target":{"id":"a"}})");
            CHECK(!outcome.result.passed);
            CHECK(outcome.recordable == delivered);
        }
    }

    TEST_CASE_FIXTURE(FakeSession, "a step that quits the app passes, unless it has checks") {
        const wire::Response quit{.result = failedResult(Reason::AppCrashed, "it exited"), .delivered = true};
        respond(quit, AppState::Quit);
        CHECK(runStep(R"({"action":"menu","path":["Quit"]})").result.exited == 0);
        respond(quit, AppState::Quit);
        CHECK(
            !runStep(R"({"action":"menu","path":["Quit"],"checks":[{"target":{"id":"a"}}]})").result.passed);
    }

    TEST_CASE_FIXTURE(FakeSession,
                      "a refusal is thrown before input, and after input is a failure that says so") {
        const std::string step = R"({"action":"click","target":{"id":"a"}})";
        respond({.result = failedResult(Reason::BadInput, "not that")});
        CHECK_THROWS_WITH_AS(runStep(step), "not that.", Refusal);
        respond({.result = failedResult(Reason::BadInput, "not that"), .delivered = true});
        CHECK(jsonOf(runStep(step).result) == Has(R"("message":"not that.","details":[],"delivered":true)"));
        const auto outside = runStep(R"({"action":"click","target":{"id":"a"},"checks":[{"file":"../x"}]})");
        CHECK(jsonOf(outside.result.reason) == R"("BAD_INPUT")");
        CHECK(outside.result.delivered);
    }

    TEST_CASE_FIXTURE(FakeSession,
                      "a picture that cannot be saved after the input is a failure that says so") {
        write("uitest/pictures", "a file where the folder should be");
        respond({.delivered = true, .pictures = {.toStore = {{"a", "AAAA"}}}});
        const auto outcome = runStep(R"({"action":"click","target":{"id":"a"}})");
        CHECK(outcome.result.delivered);
        CHECK(!outcome.recordable);
    }

    TEST_CASE("a position makes an action fragile, also in one of its checks") {
        const auto isMarked = [](const std::string& written) {
            Step step = stepFrom(written);
            markIfFragile(step);
            return step.fragile.has_value();
        };
        CHECK(isMarked(R"({"action":"drag","target":{"id":"a"},"by":[1,2]})"));
        CHECK(isMarked(R"({"action":"drag","target":{"id":"a"},"to":{"id":"b","row":1}})"));
        CHECK(isMarked(R"({"action":"press","keys":"A","checks":[{"target":{"id":"b","nth":2}}]})"));
        CHECK(!isMarked(R"({"action":"drag","target":{"id":"a"},"to":{"id":"b"}})"));
    }

    TEST_CASE_FIXTURE(FakeSession, "the app gets absolute paths, and the recording portable ones") {
        const std::string inside = (folder / "b.txt").string();
        const auto outcome =
            runStep(R"({"action":"choose_file","path":["sub/../a.txt",")" + inside + R"("]})");
        CHECK(joined(filePathsOf(driver.steps.at(0).step), " ") ==
              (folder / "a.txt").string() + " " + inside);
        CHECK(joined(filePathsOf(outcome.step), " ") == "sub/../a.txt ${run.dir}/b.txt");
    }

    TEST_CASE_FIXTURE(FakeSession,
                      "a remembered value serves the step's own checks, and is quoted in a pattern") {
        respond({.result = {.value = "1+1"}});
        const auto outcome = runStep(R"({"action":"remember","target":{"id":"a"},"name":"sum",
                                         "checks":[{"target":{"name":"${sum}"},"matches":"^${sum}$"}]})");
        CHECK(outcome.result.value == "1+1");
        CHECK(jsonOf(driver.steps.at(1).step.checks) == R"([{"target":{"name":"1+1"},"matches":"^1\\+1$"}])");
        CHECK(jsonOf(outcome.step) == Has("^${sum}$"));
    }

    TEST_CASE_FIXTURE(FakeSession, "a gap, and a step with an unknown value, fail without reaching the app") {
        CHECK(!runStep(R"({"action":"gap","gesture":"Pinched"})").result.passed);
        const auto outcome = runStep(R"({"action":"type","target":{"id":"a"},"text":"pa${ss}"})");
        CHECK(outcome.result.message == Has("has no value"));
        CHECK(jsonOf(outcome.step) == R"({"action":"type","target":{"id":"a"}})");
        CHECK(driver.steps.empty());
    }

    TEST_CASE_FIXTURE(FakeSession,
                      "a domain step's file gets its parameters in their types, and tells where it fails") {
        write("uitest/steps/turn.json",
              R"({"version":1,"sentence":"Turn {by}","params":{"by":"integer"},"steps":[
            {"action":"wheel","target":{"name":"Dial ${by}"},"notches":"${by}"},{"action":"press","keys":"Tab"}]})");
        const std::string step = R"({"action":"do","step":"turn","params":{"by":"3"},"timeout":50})";
        CHECK(runStep(step).step.say == "Turn 3");
        CHECK(jsonOf(driver.steps.at(0).step) ==
              R"({"action":"wheel","target":{"name":"Dial 3"},"notches":3,"timeout":50})");

        respond({.delivered = true});
        respond({.result = failedResult(Reason::NotFound, "no window")});
        const auto failed = runStep(step);
        CHECK(failed.result.details.at(0) == Has("in step 2 of"));
        CHECK(failed.result.delivered);
        CHECK_THROWS_WITH(runStep(R"({"action":"do","step":"turn","params":{"by":"x"}})"),
                          doctest::Contains("needs a whole number for 'by'"));
    }

    TEST_CASE_FIXTURE(FakeSession, "a domain step that uses itself is refused before its first step") {
        write("uitest/steps/again.json", R"({"version":1,"sentence":"Again","steps":[
            {"action":"press","keys":"Tab"},{"action":"do","step":"again"}]})");
        CHECK_THROWS_WITH(runStep(R"({"action":"do","step":"again"})"),
                          doctest::Contains("again uses again"));
        CHECK(driver.steps.empty());
    }

    TEST_CASE_FIXTURE(FakeSession, "a domain step runs under the name that it was defined with") {
        const std::vector<Entry> body{{.step = {steps::Press{"F1"}}}};
        CHECK(runner.vocabulary().add(domainStepFrom(body, "pay.json", "Pay", {})).filename() == "pay.json");
        CHECK(runStep(R"({"action":"do","step":"pay.json"})").result.passed);
        CHECK(runStep(R"({"action":"do","step":"pay"})").result.passed);
    }
}
