#include "formats/base/text.h"
#include "tests/support/launched.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

const std::string typeNames = R"({"action":"type","target":{"role":"text","name":"First name"},"text":"Ann"},
    {"action":"type","target":{"role":"text","name":"Last name"},"text":"Lee"})";
/// Its check holds whatever the button does.
const std::string saveWithWeakCheck = R"({"action":"click","target":{"role":"button","name":"Save draft"},
    "checks":[{"target":{"id":"status"},"matches":".+"}]})";

const std::string urgentLetter = R"({"version": 2, "steps": [
  // Costs more.
  {"action": "check", "target": {"role": "checkbox", "name": "Urgent"}},
  {"action": "type", "target": {"role": "text", "name": "First name"}, "text": "Ann"},
  {"action": "click", "target": {"role": "button", "name": "Save draft"}, "checks": [
    {"target": {"id": "greeting"}, "contains": "Ann"},
    // Two, and three for haste.
    {"target": {"role": "label", "name": "Postage"}, "text": "5"}
  ]}
]}
)";

/// A project with one test of the letter form.
struct LetterProject : Sandbox {
    void record(const std::string& steps, const Words& changes = {}) const {
        Words command{built("redesign"), "letter"};
        command.insert(command.end(), changes.begin(), changes.end());
        const Launched app(*this, command, {"--fresh"});
        app.steps("[" + steps + "]");
        app.must("export_recorded_test", R"({"name":"t"})");
    }
    void writeSteps(const std::string& steps, const std::string& header = {}) const {
        write("uitest/t.json", R"({"version":2,)" + header + R"("steps":[)" + steps + "]}");
    }
    std::string test() const { return read("uitest/t.json"); }

    Finished on(const Words& changes, Words command) const {
        command.insert(command.end(), {"--step-timeout", "300", "--", built("redesign"), "letter"});
        command.insert(command.end(), changes.begin(), changes.end());
        return reprise(command);
    }
    /// For a test that must not be written.
    std::string refusal(const Words& changes) const {
        const std::string before = test();
        const Finished finished = on(changes, {"repair", "--apply"});
        CHECK(finished.code == 4);
        CHECK(test() == before);
        return finished.out;
    }
    /// For one that must be, and then pass.
    std::string repair(const Words& changes) const {
        const Finished finished = on(changes, {"repair", "--apply"});
        CHECK(finished.out == Has("REPAIRED t "));
        CHECK(on(changes, {"test"}).code == 0);
        return finished.out;
    }
};

} // namespace

TEST_SUITE("repair") {
    TEST_CASE_FIXTURE(LetterProject,
                      "restructured: a control is followed to another tab, and the test goes back") {
        write("uitest/t.json", urgentLetter);
        CHECK(repair({"moved"}) == Has("@@ -2,0 +3,1 @@ step 1\n+  {\"action\": \"select\""));
        CHECK(test() == R"({"version": 2, "steps": [
  // Costs more.
  {"action": "select", "target": {"role": "tab", "name": "Options"}},
  {"action": "check", "target": {"role": "checkbox", "name": "Urgent"}},
  {"action": "select", "target": {"role": "tab", "name": "General"}},
  {"action": "type", "target": {"role": "text", "name": "First name"}, "text": "Ann"},
  {"action": "click", "target": {"role": "button", "name": "Save draft"}, "checks": [
    {"target": {"id": "greeting"}, "contains": "Ann"}
  ]},
  {"action": "select", "target": {"role": "tab", "name": "Options"}, "checks": [
    // Two, and three for haste.
    {"target": {"role": "label", "name": "Postage"}, "text": "5"}]}
]}
)");
    }

    TEST_CASE_FIXTURE(LetterProject, "restructured: so it is to a page of a list or of a tool box") {
        for (const char* pages : {"sidebar", "toolbox"}) {
            write("uitest/t.json", urgentLetter);
            CHECK(repair({"moved", pages}) == Has("to go back to field 'First name'"));
        }
    }

    TEST_CASE_FIXTURE(LetterProject,
                      "restructured: it stops at the true cause, and gives the diff up to there") {
        write("uitest/t.json", urgentLetter);
        std::string out = refusal({"moved", "ignores-urgent"});
        CHECK(out == Has("check 3.2: Check that label 'Postage' shows '5'\n  EXPECTATION"));
        CHECK(out == Has(R"(+  {"action": "select", "target": {"role": "tab", "name": "Options"}},)"));
    }

    TEST_CASE_FIXTURE(LetterProject,
                      "restructured: a namesake or an absence does not pass on the wrong page") {
        const std::string urgent = R"({"action":"check","target":{"name":"Urgent"}},)";
        writeSteps(urgent + R"({"action":"click","target":{"name":"Help"},
            "checks":[{"target":{"id":"status"},"contains":"Help"}]})");
        CHECK(repair({"moved"}) == Has("Select tab 'General', to go back to element 'Help'"));
        writeSteps(urgent + R"({"checks":[{"target":{"id":"greeting"},"shown":false}]})");
        CHECK(refusal({"moved"}) == Has("check 2.1"));
    }

    TEST_CASE_FIXTURE(LetterProject,
                      "restructured: no step makes up for a tab that the app fails to turn to") {
        record(R"({"action":"click","target":{"name":"Show options"}},
            {"action":"check","target":{"name":"Keep a copy"},
             "checks":[{"target":{"name":"Keep a copy"},"state":["checked"]}]})");
        CHECK(refusal({"stays-on-page"}) == Has("UNPROVED: step 1 turned to another tab by itself"));
    }

    TEST_CASE_FIXTURE(LetterProject,
                      "restructured: swapped and reworded fields are told apart by what they do") {
        SUBCASE("as a check sees it") {
            record(typeNames + R"(,{"action":"expect","target":{"id":"greeting"},"text":"Dear Ann Lee"})");
        }
        SUBCASE("as it was recorded") {
            record(typeNames + "," + saveWithWeakCheck);
        }
        repair({"swapped"});
        CHECK(test() == Has(R"("name": "Given"}, "text": "Ann")"));
    }

    TEST_CASE_FIXTURE(LetterProject, "restructured: fields that nothing tells apart are not guessed") {
        record(typeNames + "," + saveWithWeakCheck, {"no-preview"});
        CHECK(refusal({"swapped", "no-preview"}) == Has("unsure: same place among its peers; the test passes "
                                                        "just as well with field 'Given'"));
    }

    TEST_CASE_FIXTURE(LetterProject, "restructured: a button that does something else is no successor") {
        record(saveWithWeakCheck);
        CHECK(refusal({"sends"}) == Has(R"(now gives [~ label "Sent" #status], where the recording has )"
                                        R"([~ label "Postage" = "2"] and [~ label "Draft saved" #status])"));
        const LetterProject withNoLog;
        withNoLog.write("uitest/t.json", test());
        CHECK(withNoLog.refusal({"sends"}) == Has("button 'Send to customer' is not its successor"));
        CHECK(withNoLog.on({"sends"}, {"repair", "--apply", "--accept-unsure"}).code == 4);
        CHECK(withNoLog.repair({"reworded"}) ==
              Has("sure: same place among its peers; it does what was recorded"));
        // The repaired file still tells what the button did.
        CHECK(withNoLog.refusal({"sends"}) == Has("is not its successor"));
    }

    TEST_CASE_FIXTURE(LetterProject,
                      "restructured: with no recorded effects it is unsure, and waits to be told") {
        record(saveWithWeakCheck);
        const LetterProject old;
        old.write("uitest/t.json", replaced(test(), "after click", "unknown"));
        CHECK(old.refusal({"reworded"}) == Has("UNSURE t "));

        const Launched app(old, {built("redesign"), "letter", "reworded"}, {"--fresh"});
        app.must("recording", R"({"op":"load","name":"t"})");
        CHECK(member(app.must("recording", R"({"op":"repair","timeout":300})"), "repairs") ==
              Has(R"("confidence":"unsure","evidence":["same place among its peers","its name is another)"));
        CHECK(app.text("recording", R"({"op":"repair","apply":true})") == Has("UNPROVED"));
        CHECK(app.recorded() == Has("Save draft"));
        app.must("recording", R"({"op":"repair","apply":true,"acceptUnsure":true})");
        CHECK(app.recorded() == Has("Keep for later"));

        CHECK(old.on({"reworded"}, {"repair", "--apply", "--accept-unsure"}).code == 0);
        CHECK(old.test() == Has("Keep for later"));
    }

    TEST_CASE_FIXTURE(LetterProject,
                      "restructured: a file is repaired once, and must pass for all its cases") {
        const std::string steps = R"({"action":"check","target":{"name":"Urgent"}},
            {"action":"click","target":{"name":"Save draft"},
             "checks":[{"target":{"name":"Postage"},"text":"${case.postage}"}]})";
        writeSteps(steps, R"("cases":[{"name":"a","postage":"5"},{"name":"b","postage":"6"}],)");
        CHECK(refusal({"moved"}) == Has("in the case 'b'"));
        writeSteps(steps, R"("cases":[{"name":"a","postage":"5"},{"name":"b","postage":"5"}],)");
        CHECK(repair({"moved"}) == Has("0 passed untouched, 1 repaired, 0 broken"));
        writeSteps(steps, R"("cases":[{"name":"a","postage":"5"}],"knownFailure":"see the tracker",)");
        CHECK(on({"moved"}, {"repair"}).out == Has("SKIPPED t "));
    }

    TEST_CASE_FIXTURE(LetterProject, "restructured: a wrong value keeps the step that the app ignores") {
        writeSteps(R"({"action":"click","target":{"name":"Help"}},
            {"action":"check","target":{"name":"Urgent"}},)" +
                       typeNames +
                       R"(,{"action":"click","target":{"name":"Save draft"},
            "checks":[{"target":{"name":"Postage"},"text":"${case.postage}","timeout":0}]})",
                   R"("cases":[{"name":"passing","postage":"2"},{"name":"failing","postage":"5"}],)");
        const auto shrunk = [&](const std::string& file, const Words& options) {
            Words command{"shrink", "uitest/t.json", "--out", file};
            command.insert(command.end(), options.begin(), options.end());
            std::string out = on({"ignores-urgent"}, command).out;
            CHECK(on({"ignores-urgent"}, {"test", file}).code == 4);
            return out;
        };
        const std::string cautious = shrunk("cautious.json", {});
        CHECK(cautious == Has("Shrunk 5 steps to 4"));
        CHECK(cautious == Has("shrink cannot know whether these steps pass on an app without the bug"));
        CHECK(on({}, {"test", "cautious.json"}).code == 0);

        CHECK(shrunk("verified.json", {"--correct", "'" + built("redesign") + "' letter"}) ==
              Has("Shrunk 5 steps to 2"));
        CHECK(on({}, {"test", "verified.json"}).code == 0);

        CHECK(shrunk("fewest.json", {"--fewest"}) == Has("Not verified"));
        CHECK(on({}, {"test", "fewest.json"}).code == 4);

        CHECK(on({"ignores-urgent"},
                 {"shrink", "uitest/t.json", "--correct", built("redesign") + " letter ignores-urgent"})
                  .err == Has("fails on the correct build too"));
    }

    TEST_CASE_FIXTURE(LetterProject, "restructured: a title may grow, and any other change of it is unsure") {
        const std::string inSection =
            R"({"checks":[{"target":{"id":"count","scope":["section:Saved"]},"text":"1"}]})";
        writeSteps(inSection);
        CHECK(refusal({"negated-titles"}) == Has("UNSURE t "));
        repair({"longer-titles"});
        CHECK(test() == Has("section:Saved letters"));

        writeSteps(R"({"action":"click","target":{"name":"Discard"}},
            {"action":"answer","button":"Yes","window":"dialog:Saved","checks":[{"target":{"id":"count"},"text":"0"}]})");
        CHECK(refusal({"longer-titles"}) == Has("'dialog:Saved' is now 'dialog:Saved letters'\n    unsure"));
    }

    TEST_CASE_FIXTURE(
        LetterProject,
        "restructured: soft checks, optional steps, handlers and restarts are kept, and hide nothing") {
        writeSteps(R"({"action":"restart"},
            {"action":"check","target":{"name":"Urgent"}},
            {"action":"type","target":{"name":"First name"},"text":"Ann","optional":true},
            {"action":"click","target":{"name":"Discard"}},
            {"action":"click","target":{"name":"Save draft"},
             "checks":[{"target":{"id":"greeting"},"contains":"Ann"},{"target":{"name":"Postage"},"text":"5","soft":true}]})",
                   R"("handlers":[{"when":{"role":"dialog"},"steps":[{"action":"answer","button":"No"}]}],)");
        CHECK(on({"ignores-urgent"}, {"shrink", "uitest/t.json", "--out", "short.json", "--fewest"}).code ==
              0);
        CHECK(read("short.json") == Has(R"("soft": true)"));
        CHECK(read("short.json") == Has("handlers"));
        CHECK(refusal({"moved", "ignores-urgent"}) == Has("check 5.2"));
        CHECK(repair({"moved"}) == Has("step 3: new step: Select tab 'General'"));
        CHECK(test() == Has(R"("text":"5","soft":true)"));
    }
}
