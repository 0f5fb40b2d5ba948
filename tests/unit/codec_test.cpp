#include "formats/reports/results_file.h"
#include "formats/wire/wire.h"
#include "tests/unit/fake_driver.h"

using namespace reprise;
using namespace reprise::testing;

TEST_SUITE("core") {

    TEST_CASE("a step is written back in the form that it was given") {
        for (const std::string step :
             {R"({"action":"check","target":{"id":"a"},"checked":true})",
              R"({"action":"select","target":{"name":"","row":{"Z":"1","A":"2"},"column":2},"item":["One"]})",
              R"({"action":"select","target":{"role":"tree","item":"One","column":"2"},"item":"One"})",
              R"({"action":"scroll","target":{"id":"a"},"to":0,"timeout":0})",
              R"({"action":"do","step":"buy","params":{"n":-2,"price":0.5,"gift":false,"code":"7"}})",
              R"({"checks":[{"target":{"id":"a"},"state":["!readonly"],"values":[]}]})"})
            CHECK(jsonOf(stepFrom(step)) == step);
        CHECK(jsonOf(StepResult{.ms = 100'000}) == R"({"passed":true,"ms":100000})");
    }

    TEST_CASE("both spellings of a lone check are the same step") {
        const Step step = stepFrom(R"({"action":"expect","target":{"id":"a"},"timeout":5})");
        CHECK((step == stepFrom(R"({"checks":[{"target":{"id":"a"},"timeout":5}]})")));
        CHECK(jsonOf(StepInReply{step}) == R"({"action":"expect","target":{"id":"a"},"timeout":5})");
        CHECK(!stepFrom(R"({"checks":[{"target":{"id":"a"}}],"say":"Look"})").soleCheck());
    }

    TEST_CASE("a result that does not say that it passed has not") {
        CHECK(!fromJson<StepResult>(parseJson(R"({"ms":1})")).passed);
        CHECK(!fromJson<StepResult>(parseJson(R"({"passed":"true"})")).passed);
        CHECK(!fromJson<StepResult>(parseJson("null")).passed);
        const auto report =
            decodeReport(R"({"shards":1,"tests":[{"status":"passed","result":{"ms":1}},{}]})", "r");
        CHECK(summaryOf(report.outcomes) == "0 passed, 1 failed, 1 skipped");
    }

    TEST_CASE("an event of an unknown kind keeps its name, and a damaged one is refused") {
        CHECK(kindOf(decodeChange("later", "{}")) == "later");
        CHECK_THROWS_AS(decodeChange("step", "[]"), Refusal);
        CHECK_THROWS_WITH(decodeChange("edited", R"({"step":{"action":"shake"}})"),
                          doctest::Contains("Upgrade"));
    }

    TEST_CASE("messages survive the socket, and one that is unknown is skipped") {
        wire::MessageReader reader;
        reader.feed("{\"plugins\":[]}\n" + wire::encodeProbeMessage(wire::Hello{.version = 7}));
        CHECK(std::get<wire::Hello>(reader.nextProbeMessage().value()).version == 7);

        reader.feed(wire::encodeHostMessage(wire::Request{wire::CallHook{.params = {{"whole", 2.0}}}}));
        const auto hook = std::get<wire::Request>(reader.nextHostMessage().value()).operation;
        CHECK(std::holds_alternative<double>(*std::get<wire::CallHook>(hook).params.find("whole")));

        reader.feed(wire::encodeHostMessage(wire::Request{wire::RunStep{.secret = Secret("a\nb")}}));
        const auto step = std::get<wire::Request>(reader.nextHostMessage().value()).operation;
        CHECK(std::get<wire::RunStep>(step).secret.value().reveal() == "a\nb");
        CHECK(!reader.nextHostMessage());
    }
}
