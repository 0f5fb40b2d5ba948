#include "tests/support/verdicts.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

const std::string stillIdle = R"({"target":{"id":"status"},"text":"Idle"})";

std::string typeInto(const std::string& field, const std::string& text) {
    return R"({"action":"type","target":{"name":")" + field + R"("},"text":")" + text + "\"}";
}

std::string shownCheck(const std::string& id, bool shown) {
    return checksOf(R"({"target":{"id":")" + id + R"("},"shown":)" + (shown ? "true}" : "false}"));
}

std::string ascending(const std::string& list) {
    return checksOf(R"({"target":{"name":")" + list + R"("},"sorted":"ascending"})");
}

} // namespace

TEST_SUITE("verdicts") {

    TEST_CASE("a step settles after the timers that it started, if they are due soon") {
        const Trial trial(hardCase("afterthoughts"));
        trial.failsInVersion2(clicking("Recompute", stillIdle), "NaN");
        trial.failsInVersion2(clicking("Recompute twice", stillIdle), "NaN");
        CHECK(trial.test(2, R"({"action":"check","target":{"name":"Fickle"}})").out == Has("was as before"));
        trial.passes(clicking("Remind", stillIdle));
        CHECK(trial.test(2, clicking("Crash soon")).out == Has("SIGABRT"));
        CHECK(trial.exportThatPasses(clicking("Recompute", stillIdle)) == Has("timers"));
    }

    TEST_CASE("a step's checks hold at the same moment") {
        const Trial trial(hardCase("afterthoughts"));
        const std::string counted = R"({"target":{"id":"count"},"text":"1"})";
        trial.failsInVersion2(clicking("Poll", stillIdle + "," + counted), "Failed");
        trial.passes(clicking("Poll", counted + R"(,{"target":{"id":"status"},"text":"Failed"})"));
        trial.exportThatPasses(clicking("Poll", stillIdle + "," + counted));
    }

    TEST_CASE("what is of no size, covered or outside its window is not shown") {
        const Trial trial(hardCase("unseen"));
        for (const std::string id : {"empty", "covered", "outside"}) {
            trial.failsInVersion2(shownCheck(id, true), "FAIL");
            CHECK(trial.test(2, shownCheck(id, false)).code == 0);
        }
        trial.exportThatPasses(shownCheck("covered", true));
    }

    TEST_CASE("an absence check needs its window and scope, and sees the status bar") {
        const Trial trial(hardCase("unseen"));
        const auto absent = [](const std::string& target) {
            return checksOf(R"({"target":)" + target + R"(,"shown":false})");
        };
        trial.failsInVersion2(absent(R"({"name":"Idle","window":"dialog:Misspelt"})"), "Misspelt");
        trial.failsInVersion2(absent(R"({"name":"Idle","scope":["section:Misspelt"]})"), "Misspelt");
        trial.failsInVersion2(absent(R"({"name":"Save failed"})"), "Save failed");
        trial.passes(absent(R"({"name":"All is lost"})"));

        const Trial dialogs(hardCase("unwilling"));
        dialogs.passes(clicking("Rename") + R"(,{"action":"answer","button":"escape"},)" +
                       absent(R"({"name":"OK","window":"dialog:Rename"})"));
    }

    TEST_CASE("a text check reads what a person reads") {
        const Trial trial(hardCase("unseen"));
        const auto price = [](const std::string& text) {
            return checksOf(R"({"target":{"name":"Prices","row":1,"column":"Price"},"text":")" + text +
                            "\"}");
        };
        trial.failsInVersion2(price("8.82"), "882.00");
        CHECK(trial.test(2, price("882.00")).code == 0);
        trial.failsInVersion2(checksOf(R"j({"target":{"name":"Prices"},"matches":"^(?!.*Error)"})j"),
                              "no text");
        trial.passes(checksOf(R"({"target":{"name":"Caf\u00e9"}})"));
        trial.passes(checksOf(R"({"target":{"name":"Password hint"},"text":"Your first pet"})"));
    }

    TEST_CASE("version 1 finds a row by its model's text, also where another row displays that text") {
        const Trial trial(hardCase("unseen"));
        const auto clickReaches = [](const std::string& row) {
            return R"({"action":"click","target":{"name":"Prices","row":{"Price":"882.00"}},"checks":[{"target":{"id":"status"},"text":")" +
                   row + "\"}]}";
        };
        CHECK(trial.test(1, clickReaches("2")).code == 0);
        CHECK(trial.test(2, clickReaches("1")).code == 0);
        trial.exportThatPasses(clickReaches("2"));
    }

    TEST_CASE("sorted goes by meaning, and needs two rows and the whole model") {
        const Trial trial(hardCase("orderings"));
        trial.passes(ascending("Sizes") + "," + ascending("Amounts"));
        trial.fails(ascending("Sizes as text"), "2 MB");
        trial.fails(ascending("Dates as text"), "15.02.2023");
        trial.fails(ascending("Dates and a word"), "15.02.2024");
        trial.failsInVersion2(ascending("Alone"), "two");
        trial.failsInVersion2(ascending("Lazy"), "row 901 has '1000' after '1899'");
    }

    TEST_CASE("a click fails if the control did not take it") {
        const Trial trial(hardCase("unwilling"));
        trial.failsInVersion2(typeInto("Code", "x") + "," + clicking("Save"), "focus");
        trial.fails(clicking("Ghost"), "transparent for the mouse");
        trial.exportThatPasses(typeInto("Code", "x") + "," + clicking("Save"));
    }

    TEST_CASE("type fails if the field has another value, and a mask is fine") {
        const Trial trial(hardCase("unwilling"));
        trial.fails(typeInto("Weight", "1.5"), "it shows '15");
        trial.failsInVersion2(typeInto("Name", "Ann Lee"), "AnnLee");
        trial.failsInVersion2(typeInto("Name", R"(Ann\tLee)"), "AnnLee");
        trial.failsInVersion2(R"({"action":"type","target":{"name":"Locked"},"text":"new","commit":true})",
                              "after Enter");
        trial.passes(typeInto("Plate", "ab12") + "," + typeInto("Weight", "1,5"));
        trial.exportThatPasses(typeInto("Name", "Ann Lee"));
    }

    TEST_CASE("select fails if nothing got selected") {
        const Trial trial(hardCase("unwilling"));
        trial.failsInVersion2(R"({"action":"select","target":{"name":"Fixed"},"item":"Two"})",
                              "NOT_ACTIONABLE");
    }

    TEST_CASE("only a step that expects an error box dismisses it") {
        const Trial trial(hardCase("unwilling"));
        const std::string connect = clicking("Connect") + ",";
        trial.failsInVersion2(connect + R"({"action":"press","keys":"Enter"})", "The database is down");
        trial.failsInVersion2(connect + R"({"action":"answer","button":"OK"})", "The database is down");
        trial.failsInVersion2(connect + clicking("OK"), "The database is down");
        trial.exportThatPasses(clicking("Nameless") + R"(,{"action":"answer","button":"OK"})");
        trial.passes(connect +
                     R"({"action":"answer","button":"OK","window":"dialog:Shop","icon":"critical"})");
        CHECK(trial.exportThatPasses(connect + R"({"action":"answer","button":"OK"})") ==
              Has(R"("window": "dialog:Shop", "icon": "critical")"));
    }

    TEST_CASE("a dialog that stays open after its answer fails the test") {
        const Trial trial(hardCase("unwilling"));
        const Finished run = trial.test(2, clicking("Rename") + R"(,{"action":"answer","button":"OK"})");
        CHECK(run.code == 4);
        CHECK(run.out == Has("Rename"));
    }

    TEST_CASE("the same holds in Qt Quick" * doctest::skip(!withQuick)) {
        const Trial trial({built("quick-cases"), "misleading"});
        trial.failsInVersion2(clicking("Recompute", stillIdle), "NaN");
        trial.failsInVersion2(shownCheck("covered", true), "FAIL");
        CHECK(trial.test(2, shownCheck("faded", true)).code == 4);
        trial.failsInVersion2(typeInto("Code", "x") + "," + clicking("Save"), "focus");
        CHECK(trial.test(2, clicking("Deaf")).code == 4);
        trial.failsInVersion2(clicking("Pointing"), "MouseArea");
        trial.failsInVersion2(checksOf(R"({"target":{"id":"dressed"},"text":"Keep"})"), "Delete");
        trial.failsInVersion2(checksOf(R"({"target":{"name":"Delete"},"shown":false})"), "Delete");
        trial.failsInVersion2(checksOf(R"({"target":{"name":"Failed"},"shown":false})"), "Failed");
        trial.failsInVersion2(checksOf(R"({"target":{"role":"list","item":"Beta"}})"), "hidden");
        trial.passes(clicking("Save", stillIdle));
    }
}
