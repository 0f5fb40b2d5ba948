#include "formats/base/text.h"
#include "formats/files/test_file.h"
#include "formats/steps/step_json.h"
#include "tests/support/launched.h"

#include <future>

using namespace reprise;
using namespace reprise::testing;

namespace {

/// Records a test of the invoice form as it was designed.
std::string recordInvoice() {
    const Sandbox box;
    const Launched app(box, {built("redesign")}, {"--fresh"});
    app.steps(R"([{"action":"type","target":{"role":"text","name":"Customer"},"text":"Ann"},
        {"action":"click","target":{"role":"button","name":"Add"}},
        {"action":"select","target":{"role":"combo","name":"Product"},"item":"Ink"},
        {"action":"type","target":{"role":"spin","name":"Quantity"},"text":"3"},
        {"action":"check","target":{"role":"checkbox","name":"Express"}},
        {"action":"click","target":{"role":"button","name":"Add"},"checks":[{"target":{"role":"table","name":"Lines"},"rows":2}]},
        {"action":"click","target":{"role":"table","name":"Lines","row":{"Item":"Pen"}}},
        {"action":"click","target":{"role":"button","name":"Remove"},"checks":[{"target":{"role":"label","name":"Total"},"text":"23"}]},
        {"action":"click","target":{"role":"button","name":"Send"}},
        {"action":"answer","button":"Confirm","checks":[{"target":{"id":"status"},"text":"Sent to Ann"}]},
        {"action":"menu","path":["Invoice","Archive"],"checks":[{"target":{"id":"status"},"text":"Archived"}]},
        {"action":"select","target":{"role":"tab","name":"History"},"checks":[{"target":{"role":"list","name":"Sent"},"values":["Ann: 23"]}]}])");
    app.must("export_recorded_test", R"({"name":"t"})");
    return box.read("uitest/t.json");
}

const std::string& invoiceTest() {
    static const std::string test = recordInvoice();
    return test;
}

/// Everything in a test but what names an element.
std::string meaningOf(const std::string& file) {
    std::string meaning;
    for (const auto& entry : readTestFile(file, "t.json").entries) {
        json::object step = std::move(toJsonValue(entry.step).as_object());
        for (const char* key : {"target", "path", "button"})
            step.stable_erase(key);
        if (auto* checks = step.if_contains("checks"))
            for (auto& check : checks->as_array())
                check.as_object().stable_erase("target");
        meaning += compactJson(step) + "\n";
    }
    return meaning;
}

/// PASS, REPAIRED or BROKEN. A repaired test must then pass, and mean what it did.
std::string repairAfter(const std::string& kind, int seed) {
    const Sandbox box;
    box.write("uitest/t.json", invoiceTest());
    const Words app{"--step-timeout", "700", "--", built("redesign"), kind, std::to_string(seed)};
    const auto run = [&](Words words) {
        words.insert(words.end(), app.begin(), app.end());
        return box.reprise(words).out;
    };
    const std::string out = run({"repair", "--apply"});
    std::string verdict = out.substr(0, out.find(' '));
    INFO(kind << " " << seed << ": " << out);
    if (verdict == "REPAIRED") {
        CHECK(run({"test"}) == Has("1 passed"));
        CHECK(meaningOf(box.read("uitest/t.json")) == meaningOf(invoiceTest()));
    } else {
        CHECK(box.read("uitest/t.json") == invoiceTest());
    }
    return verdict;
}

/// Several at once, because most of the time goes to waiting for what is gone.
std::map<std::string, int> verdictsOf(const Words& kinds, int seeds) {
    invoiceTest();
    std::vector<Words> results(kinds.size(), Words(seeds));
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t job = next++; job < kinds.size() * seeds; job = next++) {
            const std::size_t kind = job % kinds.size();
            const std::size_t seed = job / kinds.size();
            results[kind][seed] = repairAfter(kinds[kind], static_cast<int>(seed) + 1);
        }
    };
    std::array<std::future<void>, 4> workers;
    for (auto& worker : workers)
        worker = std::async(std::launch::async, work);
    for (auto& worker : workers)
        worker.get();
    std::map<std::string, int> counts;
    for (std::size_t at = 0; at < kinds.size(); ++at) {
        const Words& verdicts = results[at];
        MESSAGE(kinds[at] << ": " << joined(verdicts, " "));
        for (const auto& verdict : verdicts)
            ++counts[verdict];
    }
    return counts;
}

} // namespace

TEST_SUITE("repair") {
    TEST_CASE("nine in ten harmless changes pass untouched or are repaired") {
        auto counts = verdictsOf({"renamed", "regrouped", "reordered", "translated"}, 10);
        CHECK(counts["PASS"] + counts["REPAIRED"] >= 36);
    }

    TEST_CASE("no real breakage is repaired into a pass") {
        CHECK(verdictsOf({"removed", "miswired", "miscounted"}, 10)["BROKEN"] == 30);
    }

    TEST_CASE("a repair does not follow what tells that the app went wrong") {
        const Sandbox box;
        {
            const Launched app(box, hardCase("verdicts"), {"--fresh"});
            const std::map<std::string, std::string> tests{
                {"title",
                 R"({"action":"click","target":{"name":"Pay"}},{"action":"click","target":{"name":"OK","window":"dialog:Paid"},"checks":[{"target":{"id":"status"},"text":"Idle"}]})"},
                {"kind",
                 R"({"action":"click","target":{"name":"Save"}},{"action":"answer","button":"Go on","checks":[{"target":{"id":"status"},"text":"Idle"}]})"},
                {"state",
                 R"({"action":"click","target":{"name":"Start"},"checks":[{"target":{"role":"button","name":"Stop"},"state":["enabled"]}]})"},
                {"section",
                 R"({"checks":[{"target":{"id":"sum","scope":["section:Accepted"]},"text":"12"}]})"}};
            for (const auto& [name, steps] : tests) {
                app.must("session", R"({"op":"reset"})");
                app.steps("[" + steps + "]");
                app.must("export_recorded_test", R"({"name":")" + name + "\"}");
            }
        }
        CHECK(box.reprise({"repair", "--jobs", "2", "--step-timeout", "300", "--", built("hard-cases"),
                           "verdicts", "broken"})
                  .out == Has("0 passed untouched, 0 repairable, 4 broken"));
    }

    TEST_CASE("a run names the successor and fails; repair shows a diff, and writes only with --apply") {
        const Sandbox box;
        const std::string test = "// Mine.\n" + invoiceTest();
        box.write("uitest/t.json", test);
        box.write("reprise.json", R"({"stepTimeout":300})");
        const Finished run = box.reprise({"test", "--", built("redesign"), "translated", "2"});
        CHECK(run.code == 4);
        CHECK(run.out == Has(R"(likely successor: {"role":"text","name":"Kunde"})"));
        CHECK(box.reprise({"repair", "--", built("redesign"), "translated", "2"}).out ==
              Has(R"(+    {"action": "type", "target": {"role": "text", "name": "Kunde"})"));
        CHECK(box.read("uitest/t.json") == test);
        CHECK(box.reprise({"repair", "--apply", "--", built("redesign"), "translated", "2"}).code == 0);
        CHECK(box.read("uitest/t.json").starts_with("// Mine.\n"));
        CHECK(box.read("uitest/t.json") == Has("Bestätigen"));
    }

    TEST_CASE("over MCP a repair is proposed, accepted as an event, and undone") {
        const Sandbox box;
        box.write("uitest/t.json", invoiceTest());
        const Launched app(box, {built("redesign"), "translated", "2"}, {"--fresh"});
        app.must("recording", R"({"op":"load","name":"t"})");
        const std::string before = app.recorded();
        CHECK(member(app.must("recording", R"({"op":"repair","timeout":300})"), "repairs") ==
              Has("button 'Add' is now button 'Hinzufügen'"));
        CHECK(app.recorded() == before);
        app.must("recording", R"({"op":"repair","apply":true})");
        app.must("recording", R"({"op":"replay"})");
        CHECK(app.text("recording", R"({"op":"history"})") ==
              Has(R"("actor":"agent","kind":"rewritten","what":"repaired)"));
        app.must("recording", R"({"op":"undo"})");
        CHECK(app.recorded() == before);
    }

    TEST_CASE("sixty steps with a crash of three in them shrink to those three") {
        const Sandbox box;
        Words steps;
        for (int number = 1; number <= 60; ++number) {
            const std::string name = number == 11   ? "Open"
                                     : number == 37 ? "Discard"
                                     : number == 60 ? "Use"
                                                    : "Button " + std::to_string(number % 7);
            steps.push_back(R"({"action":"click","target":{"name":")" + name + "\"}}");
        }
        box.write("long.json", R"({"version":1,"app":{"command":["hard-cases","dangling"]},"steps":[)" +
                                   joined(steps, ",") + "]}");
        CHECK(
            box.reprise({"shrink", "long.json"}).out ==
            Has("1. Click element 'Open'\n2. Click element 'Discard'\n3. Click element 'Use'\nAPP_CRASHED"));
        CHECK(box.reprise({"test", "long.min.json"}).out ==
              Has("step 3: Click element 'Use'\n  APP_CRASHED"));
        CHECK(box.reprise({"shrink", "long.json"}).err == Has("exists"));

        steps.back() = R"({"checks":[{"target":{"id":"status"},"text":"Idle","timeout":0}]})";
        box.write("check.json", R"({"version":1,"app":{"command":["hard-cases","dangling"]},"steps":[)" +
                                    joined(steps, ",") + "]}");
        CHECK(box.reprise({"shrink", "check.json", "--fewest"}).out == Has("Shrunk 60 steps to 2"));
    }
}
