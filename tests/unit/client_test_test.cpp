#include "engine/run/client_test.h"
#include "tests/unit/fake_driver.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

struct WithClientTest : FakeSession {
    static constexpr const char* click = R"({"action":"click","target":{"role":"button","name":"Pay"}})";

    ClientTest test{{log, driver, secrets, runner, replayer, [this] { return now; }},
                    {RecordingPurpose::Run, "gone", folder, folder / "uitest"},
                    {.test = {{.name = "pays", .version = 2}}},
                    {.trace = TraceMode::OnFailure,
                     .limit = std::chrono::seconds(1),
                     .options = {.evidence = folder / "out/pays"}}};

    RunResult runClientStep(const std::string& step, bool hasTurn = true) {
        return test.run(stepFrom(step), {}, hasTurn);
    }
};

} // namespace

TEST_SUITE("core") {

    TEST_CASE_FIXTURE(WithClientTest, "a client's test may go on after a failed step, and pass") {
        respond({.result = failedResult(Reason::NotFound, "no button")});
        CHECK(runClientStep(click).reason == Reason::NotFound);
        CHECK(runClientStep(click).passed);
        CHECK(driver.steps.back().strictness.strict);
        CHECK(test.verify(false, {}).passed);
        const RunResult verdict = test.finish(true);
        CHECK(verdict.passed);
        CHECK(verdict.trace.empty());
        CHECK(entries().empty());
    }

    TEST_CASE_FIXTURE(WithClientTest, "a client's test fails at the step that its program names") {
        respond({.result = failedResult(Reason::NotFound, "caught")});
        respond({.result = failedResult(Reason::Ambiguous, "two <buttons>")});
        runClientStep(click);
        const RunResult verdict = test.fail(runClientStep(click).step, "ignored");
        CHECK(verdict.step == 2);
        CHECK(verdict.reason == Reason::Ambiguous);
        CHECK(read("out/pays.html") == Has("failed at step 2"));
        CHECK(read("out/pays.html") == Has("two &lt;buttons&gt;"));
    }

    TEST_CASE_FIXTURE(WithClientTest, "a program's own failure is logged without the secrets in it") {
        write(".reprise/users.json", R"({"ann":"paperclip"})");
        runClientStep(R"({"action":"type","target":{"role":"password"},"secret":"ann"})");
        const RunResult verdict = test.fail(std::nullopt, "assert 'paperclip' == ''");
        CHECK(!verdict.step);
        CHECK(read("out/pays.html") == Has("assert "));
        CHECK(read("out/pays.html") + jsonOf(verdict) != Has("paperclip"));
    }

    TEST_CASE_FIXTURE(WithClientTest, "a client's test that is overdue acts no more, except to clean up") {
        now += 1001;
        const RunResult late = runClientStep(click);
        CHECK(late.reason == Reason::Timeout);
        CHECK(driver.steps.empty());
        test.fail(late.step, {});
        CHECK(runClientStep(click).passed);
    }

    TEST_CASE_FIXTURE(WithClientTest, "a client's test that is overdue after its last step fails") {
        runClientStep(click);
        now += 1001;
        CHECK(test.verify(false, {}).reason == Reason::Timeout);
    }

    TEST_CASE_FIXTURE(WithClientTest, "a client's handlers fire only with the turn") {
        CHECK(!test.hasHandlers());
        test.change({.handlers = {{Handler{{Role::Dialog}, {stepFrom(click)}}}}});
        runClientStep(R"({"checks":[{"target":{"id":"sum"}}]})", false);
        runClientStep(click);
        REQUIRE(driver.steps.size() == 2);
        CHECK(driver.steps[0].interruptions.empty());
        CHECK(driver.steps[1].interruptions.size() == 1);
    }
}
