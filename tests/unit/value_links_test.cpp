#include "engine/record/rewrites.h"
#include "formats/steps/links.h"
#include "tests/unit/fake_driver.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

/// The app has answered a click with the number of a new order.
struct WithNewOrder : FakeSession {
    WithNewOrder() {
        join(R"({"action":"click","target":{"name":"Place order"}})");
        linker.noteNewValue({"A-1009", {.id = "status"}, "status", R"(order (A-\d+))", "Order"});
    }
};

} // namespace

TEST_SUITE("core") {

    TEST_CASE("a value is linked only as a whole word, and only in the app's data") {
        const auto linkedText = [](const std::string& text) {
            return withTextIn(text, TextUse::Data, "2", "${n}");
        };
        CHECK(linkedText("2 of 12, 2.50, A-2, $2, (2)") == "${n} of 12, 2.50, A-2, $2, (${n})");
        const Step step =
            stepFrom(R"({"action":"click","target":{"name":"right","id":"right"},"button":"right",
                                       "say":"right"})");
        CHECK(jsonOf(withName(step, "right", "n")) ==
              R"({"action":"click","target":{"name":"${n}","id":"right"},"button":"right","say":"right"})");
    }

    TEST_CASE_FIXTURE(WithNewOrder,
                      "a step that uses a new value gets a step before it that remembers the value") {
        const auto joined = join(R"({"action":"click","target":{"role":"table","row":{"Order":"A-1009"}}})");
        CHECK(joined.place.number() == "3");
        CHECK(joined.linked == Has("${order}"));
        CHECK(jsonOf(joined.step) == Has(R"({"Order":"${order}"})"));
        CHECK(jsonOf(entries().at(1).step) ==
              R"j({"action":"remember","target":{"id":"status"},"name":"order",)j"
              R"j("matches":"order (A-\\d+)","recorded":"A-1009"})j");

        const auto later = join(R"({"action":"type","target":{"id":"find"},"text":"A-1009"})");
        CHECK(jsonOf(later.step) == Has(R"("text":"${order}")"));
        CHECK(entries().size() == 4);
    }

    TEST_CASE_FIXTURE(WithNewOrder, "a check that uses it moves behind the step that remembers it") {
        const auto joined = join(R"({"action":"expect","target":{"id":"last"},"text":"A-1009"})");
        CHECK(joined.place.number() == "2.1");
        CHECK(jsonOf(StepInReply{joined.step}) ==
              R"({"action":"expect","target":{"id":"last"},"text":"${order}"})");
        CHECK(entries().at(0).step.checks.empty());
    }

    TEST_CASE_FIXTURE(WithNewOrder,
                      "a check of the element that shows it is not linked, as it could never fail") {
        CHECK(join(R"({"action":"expect","target":{"id":"status"},"contains":"A-1009"})").linked.empty());
        CHECK(entries().size() == 1);
    }

    TEST_CASE_FIXTURE(FakeSession, "a value that the test itself typed is not linked") {
        join(R"({"action":"type","target":{"id":"code"},"text":"B-2044"})");
        linker.noteNewValue({"B-2044", {.id = "echo"}, "echo", R"((B-\d+))", "Code"});
        CHECK(join(R"({"action":"select","target":{"id":"codes"},"item":"B-2044"})").linked.empty());
    }

    TEST_CASE_FIXTURE(WithNewOrder,
                      "a link that is taken back leaves the steps as they were done, and stays away") {
        const std::string step = R"({"action":"select","target":{"id":"orders"},"item":"A-1009"})";
        join(step);
        journal.edit(Actor::Person, std::nullopt,
                     [](const Recording& recording) { return unlinked(recording, 1); });
        join(step);
        REQUIRE(entries().size() == 3);
        CHECK(jsonOf(entries()[1].step) == step);
        CHECK(jsonOf(entries()[2].step) == step);
    }

    TEST_CASE_FIXTURE(WithNewOrder, "a link waits on replay for a value that is not known yet") {
        runner.values().remember("earlier", "A-1008");
        join(R"({"action":"select","target":{"id":"orders"},"item":"A-1009"})");
        driver.onStep = [](const wire::RunStep& sent) {
            return AppResponse{{.result = {.value = sent.step.is<steps::Remember>() ? "A-2001" : ""}}};
        };
        CHECK(replayer.replay(journal, Actor::Agent, {}).passed);
        CHECK(joined(driver.steps.at(1).knownValues, " ") == "A-1008");
        CHECK(jsonOf(driver.steps.at(2).step) == Has(R"("item":"A-2001")"));
    }

    TEST_CASE_FIXTURE(FakeSession,
                      "text that is made unique changes in later steps, but not in its own target") {
        join(R"({"action":"type","target":{"name":"Ann"},"text":"Ann"})");
        journal.edit(Actor::Person, std::nullopt,
                     [](const Recording& recording) { return madeUnique(recording, 0); });
        linker.noteUniqueText("Ann");
        CHECK(jsonOf(entries().at(0).step) ==
              R"({"action":"type","target":{"name":"Ann"},"text":"Ann-${run.id}"})");
        CHECK(jsonOf(join(R"({"action":"click","target":{"name":"Ann"}})").step) == Has("Ann-${run.id}"));
    }

    TEST_CASE_FIXTURE(WithNewOrder, "a rewrite does not record a step that a test could not hold") {
        const Recording recording = journal.read([](const Recording& now) { return now; });
        CHECK_NOTHROW(replacedBy(recording, 0, 1, {"pay"}, "Pay", Actor::Agent));
        CHECK_THROWS_AS(replacedBy(recording, 0, 1, {"a${b"}, "Pay", Actor::Agent), Refusal);
        const steps::Remember remember{.target = {.id = "status"}, .name = "order", .matches = "("};
        CHECK_THROWS_AS(linked(recording, 0, {.step = {remember}}), Refusal);
    }
}
