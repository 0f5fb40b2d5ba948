#include "tests/support/verdicts.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

const std::string worked = R"({"target":{"id":"status"},"text":"Worked"})";
const std::string tipAtStart = R"("app":{"env":{"TIP_AT_START":"1"}},)";

std::string tipHandler(const std::string& button = "Close", const std::string& more = {}) {
    return R"("handlers":[{"when":{"role":"dialog","name":"Tip of the day"},"steps":[{"action":"answer","button":")" +
           button + "\"}]" + more + "}]";
}

std::string eventsAre(const std::string& text) {
    return checksOf(R"({"file":"events.txt","text":")" + text + "\"}");
}

} // namespace

TEST_SUITE("flow") {

    TEST_CASE("an optional step is skipped only if its target does not come") {
        const Trial trial(hardCase("nagging"));
        const std::string steps = R"({"action":"answer","button":"Close","optional":true,"timeout":100,
            "checks":[{"file":"events.txt","contains":"tip closed"}]},)" +
                                  clicking("Work", worked);
        const Finished without = trial.test(2, steps);
        CHECK(without.code == 0);
        CHECK(without.out == Has("step 1: skipped"));
        CHECK(trial.read("report.xml") == Has("step 1: skipped"));
        const Finished with = trial.test(2, steps + "," + eventsAre("tip closed\\nWork\\n"), tipAtStart);
        CHECK(with.code == 0);
        CHECK(with.out != Has("skipped"));

        CHECK(trial.test(2, R"({"action":"click","target":{"name":"Locked"},"optional":true,"timeout":100})")
                  .out == Has("NOT_ACTIONABLE"));
        CHECK(trial
                  .test(2, R"({"action":"click","target":{"name":"Work"},"optional":true,"timeout":100})",
                        tipAtStart)
                  .code == 4);
        CHECK(
            trial
                .test(
                    2,
                    R"({"action":"answer","button":"Shut","window":"dialog:Tip of the day","optional":true,"timeout":100})",
                    tipAtStart)
                .out == Has("has no button 'Shut'"));
        CHECK(trial.test(2, R"({"optional":true,"checks":[)" + worked + "]}").err ==
              Has("'optional' is for a step that acts"));
    }

    TEST_CASE("a handler fires before a step, during a check and at the end, and the report says so") {
        const Trial trial(hardCase("nagging"));
        const std::string handler = tipHandler() + ",";
        const Finished quiet = trial.test(2, clicking("Work", worked), handler);
        CHECK(quiet.code == 0);
        CHECK(quiet.out != Has("fired"));

        const std::string steps = clicking("Work after a tip", worked) + "," +
                                  eventsAre("tip closed\\nWork after a tip\\ntip closed\\n");
        const Finished twice = trial.test(2, steps, handler + tipAtStart);
        CHECK(twice.code == 0);
        CHECK(twice.out == Has("step 1: handler 1, for dialog 'Tip of the day', fired"));
        CHECK(trial.test(2, steps, tipAtStart).code == 4);

        CHECK(trial
                  .test(2, clicking("Work after a tip", R"({"file":"events.txt","contains":"tip closed"})"),
                        handler)
                  .code == 0);
        CHECK(trial.test(2, clicking("Work after a tip"), handler).out == Has("at the end: handler 1"));
        CHECK(trial.test(2, clicking("Work after a tip")).code == 4);
    }

    TEST_CASE("a project's handler serves every test, and leaves its dialog to a step that names it") {
        const Trial trial(hardCase("nagging"));
        trial.write("reprise.json", "{" + tipHandler() + "}");
        CHECK(trial.test(2, clicking("Work", worked), tipAtStart).out == Has("step 1: handler 1"));
        const Finished named = trial.test(
            2, R"({"action":"answer","button":"Close","window":"dialog:Tip of the day"})", tipAtStart);
        CHECK(named.code == 0);
        CHECK(named.out != Has("fired"));
        const std::string noTip =
            clicking("Work after a tip",
                     R"({"target":{"role":"dialog","name":"Tip of the day"},"shown":false,"timeout":50})");
        CHECK(trial.test(2, noTip).out == Has("EXPECTATION"));
        CHECK(trial.test(2, noTip, tipHandler() + ",").code == 0);
    }

    TEST_CASE("a handler cannot loop, and one that fails is named") {
        const Trial trial(hardCase("nagging"));
        CHECK(trial.test(2, clicking("Nag"), tipHandler() + ",").code == 0);
        const Finished limited = trial.test(2, clicking("Nag"), tipHandler("Close", R"(,"times":3)") + ",");
        CHECK(limited.code == 4);
        CHECK(limited.out == Has("has fired 3 times and is due again"));
        CHECK(
            trial
                .test(
                    2, clicking("Work"),
                    tipAtStart +
                        R"("handlers":[{"when":{"role":"dialog"},"steps":[{"action":"hover","target":{"role":"dialog"}}]}],)")
                .out == Has("has fired 10 times"));
        CHECK(trial.test(2, clicking("Work"), tipAtStart + tipHandler("Shut") + ",").out ==
              Has("in step 1 of handler 1"));
    }

    TEST_CASE("an agent gives its recording handlers and cases, which apply at once and are exported") {
        const Sandbox box;
        const Launched app(box, hardCase("nagging"), {"--fresh", "--palette", "off"});
        app.must("recording", R"({"op":"set","settings":{"cases":[{"name":"one","status":"Worked"}],)" +
                                  tipHandler() + "}}");
        app.click("Work after a tip");
        CHECK(member(app.must("expect", R"({"target":{"id":"status"},"text":"${case.status}"})"), "notes") ==
              Has("fired"));
        app.click("Work after a tip");
        app.must("session", R"({"op":"verify"})");
        CHECK(app.events() == "Work after a tip\ntip closed\nWork after a tip\ntip closed\n");
        CHECK(app.failure("recording", R"({"op":"set","settings":{"before":["true"]}})") ==
              Has("unknown field"));
        CHECK(app.failure("recording", R"({"op":"set","settings":{"cases":[{"status":"x"}]}})") ==
              Has("name"));

        app.must("export_recorded_test", R"({"name":"tips"})");
        const Finished run = box.reprise({"test"});
        CHECK(run.code == 0);
        CHECK(run.out == Has("tips[one]"));
    }

    TEST_CASE("a soft check lets a test and a batch go on, and fails them at the end") {
        const Trial trial(hardCase("nagging"));
        const std::string wrong = R"({"target":{"id":"status"},"text":"Rested","soft":true,"timeout":20})";
        const std::string missing = R"({"file":"none.txt","soft":true,"timeout":20})";
        const std::string steps = clicking("Work", wrong + "," + worked) + "," + clicking("Work", missing) +
                                  "," + eventsAre("Work\\nWork\\n");
        const Finished run = trial.test(2, steps);
        CHECK(run.code == 4);
        CHECK(run.out == Has("2 soft checks failed"));
        CHECK(run.out == Has("'Rested'"));
        CHECK(run.out == Has("none.txt"));
        CHECK(trial.read("reprise-out/results.json") == Has(R"("steps": 3)"));
        CHECK(trial.test(2, clicking("Work", R"({"target":{"id":"status"},"text":"Worked","soft":true})"))
                  .code == 0);

        const Launched app(trial, hardCase("nagging"), {"--fresh", "--palette", "off"});
        CHECK(app.failure("batch", R"({"steps":[)" + steps + "]}") == Has("1 soft check failed"));
        CHECK(app.events() == "Work\nWork\n");
        CHECK(app.failure("expect", wrong) == Has("EXPECTATION"));
    }

    TEST_CASE("a screenshot step leaves a picture in the report of a test that passes") {
        const Trial trial(hardCase("nagging"));
        CHECK(
            trial
                .test(
                    2,
                    R"({"action":"screenshot"},{"action":"screenshot","name":"../The button","target":{"name":"Work"}})")
                .code == 0);
        const std::string whole = trial.read("reprise-out/t.screenshot-1.png");
        const std::string button = trial.read("reprise-out/t.screenshot-2-the-button.png");
        CHECK(button.starts_with("\x89PNG"));
        CHECK(whole.size() > button.size());
        CHECK(trial.read("report.xml") == Has("t.screenshot-2-the-button.png]]"));
        CHECK(trial.test(2, R"({"action":"screenshot","target":{"name":"Rest"},"timeout":20})").out ==
              Has("NOT_FOUND"));
    }

    TEST_CASE("tests with an exclusive name in common never run at once") {
        const Sandbox box;
        // The first `before` fails beside another test, and the second needs one beside it.
        const auto run = [&](const std::string& before, const std::string& otherName) {
            box.write("reprise.json",
                      R"({"after":"rm -rf held","before":{"timeout":10000,"command":")" + before + "\"}}");
            for (const auto& [file, name] :
                 {std::pair<std::string, std::string>("a", "desk"), {"b", otherName}})
                box.write("uitest/" + file + ".json", R"({"version":2,"exclusive":[")" + name +
                                                          R"("],"steps":[)" + clicking("Work") + "]}");
            return box.reprise({"test", "--jobs", "2", "--", built("hard-cases"), "nagging"}).code;
        };
        CHECK(run("mkdir held", "desk") == 0);
        box.run({"mkfifo", "meeting"});
        CHECK(run("if mkdir first; then cat meeting; else echo > meeting; fi", "lamp") == 0);
    }

    TEST_CASE("a wait is a check, and never a sleep") {
        const Trial trial(hardCase("nagging"));
        const std::string waiting =
            R"({"action":"wait","target":{"id":"status"},"text":"Worked","timeout":200})";
        CHECK(trial.test(2, clicking("Work") + "," + waiting).code == 0);
        CHECK(trial.test(2, waiting).out == Has("EXPECTATION"));
        for (const std::string sleep : {R"({"action":"wait","ms":500})", R"({"action":"sleep","seconds":1})"})
            CHECK(trial.test(2, sleep).err == Has("there is no sleep"));
    }

    TEST_CASE("${run.date} and ${run.time} are the app's own, in any format") {
        const Trial trial(hardCase("ledger"));
        const std::string world =
            R"("world":{"clock":"2026-03-14T09:00:00","locale":"de_DE","timezone":"Asia/Tokyo"},)";
        const std::string steps =
            R"({"action":"type","target":{"name":"Terms"},"text":"${run.date} ${run.time:HH} ${run.date:dddd} ${run.date:short}"},)" +
            checksOf(R"({"target":{"name":"Terms"},"text":"2026-03-14 09 Samstag 14.03.26"},
                                              {"target":{"id":"today"},"text":"${run.date:dd.MM.yyyy}"})");
        CHECK(trial.test(2, steps, world).code == 0);
        CHECK(trial.test(2, checksOf(R"({"target":{"id":"today"},"text":"${run.date}","timeout":0})"), world)
                  .out == Has("'14.03.2026'"));
    }
}
