#include "tests/palette/recording.h"

#include <future>

using namespace reprise;
using namespace reprise::testing;

TEST_SUITE("palette") {

    TEST_CASE("the agent deletes a step while the person edits it: one wins, the other is told, and undo "
              "restores it once") {
        const RecordingCase studio("gallery");
        studio.inApp.click(R"({"role":"button","name":"Bump"})");
        studio.inApp.click(R"({"role":"text","name":"Name"})");
        studio.inApp.type("Ann");
        studio.inPalette.see("Type 'Ann'");
        studio.press("Steps");
        studio.choose("Type 'Ann' into field 'Name'");
        studio.press("Edit");
        studio.inPalette.awaitFocus("Reprise");
        studio.app.must("recording", R"({"op":"delete","n":2,"rev":2})");
        studio.reply("Bob");
        studio.inPalette.see("the agent deleted step 2");
        studio.inApp.awaitFocus("Hard cases");
        studio.inApp.keys({"ctrl+b"});
        const std::string shortcut = R"({"action":"press","keys":"Ctrl+B","window":"main"})";
        studio.recorded({clickOn("Bump"), shortcut});
        studio.inPalette.see("list \"Steps\" 2 rows");
        CHECK(studio.app.failure("recording", R"({"op":"undo","rev":3})") ==
              Has("the person added step 2: Press Ctrl+B"));
        studio.app.must("recording", R"({"op":"undo"})");
        studio.inPalette.see("list \"Steps\" 1 row");
        studio.press("Undo");
        studio.recorded(
            {clickOn("Bump"), R"({"action":"type","target":{"role":"text","name":"Name"},"text":"Ann"})"});
        studio.inPalette.see("row \"Type 'Ann' into field 'Name'\"");
    }

    TEST_CASE("steps are edited, moved, described, grouped, retargeted and restored") {
        const RecordingCase studio("life");
        for (const char* name : {"Plain", "Print", "Spawn"})
            studio.inApp.clickNamed(name);
        studio.recorded({clickOn("Plain"), clickOn("Print"), clickOn("Spawn")});
        studio.press("Steps");
        studio.choose("Click button 'Spawn'");
        studio.press("Move up");
        studio.recorded({clickOn("Plain"), clickOn("Spawn"), clickOn("Print")});
        studio.inPalette.see("row \"Click button 'Spawn'\" selected");
        studio.press("Pick target");
        studio.inPalette.see("Click the element in the app");
        studio.inApp.clickNamed("Quit");
        studio.recorded({clickOn("Plain"), clickOn("Quit"), clickOn("Print")});
        studio.choose("Click button 'Quit'");
        studio.press("Delete");
        studio.inPalette.see("2 rows");
        studio.choose("Click button 'Print'");
        studio.press("Describe");
        studio.reply("Say <b>something</b>");
        studio.choose("Say <b>something</b>");
        studio.press("Group");
        studio.reply("Output");
        studio.recorded(
            {clickOn("Plain"),
             R"({"action":"click","target":{"role":"button","name":"Print"},"say":"Say <b>something</b>","group":"Output"})"});
        studio.press("History");
        studio.choose("Added step 3: Click button 'Spawn'");
        studio.press("Restore");
        studio.recorded({clickOn("Plain"), clickOn("Print"), clickOn("Spawn")});
        CHECK(studio.app.text("recording", R"({"op":"history"})") ==
              Has(R"("actor":"person","kind":"restored")"));
        CHECK(studio.app.events().starts_with("Plain\nPrint\nSpawn\n"));
        CHECK(studio.app.events() != Has("Quit"));
    }

    TEST_CASE("a link is shown and taken back; steps become a domain step, and C++") {
        const Studio studio({built("order-desk"), "--slow-warehouse"});
        studio.inApp.awaitFocus("Order Desk");
        studio.app.steps(R"([{"action":"click","target":{"name":"Products","row":{"Product":"Notebook"}}},
            {"action":"click","target":{"name":"Add to cart"}},{"action":"click","target":{"name":"Check out"}},
            {"action":"answer","button":"Next"},{"action":"answer","button":"Next"}])");
        studio.inApp.awaitFocus("Checkout");
        studio.inApp.clickNamed("Place order");
        studio.inPalette.see("shows 'Placed order A-1009'");
        studio.inApp.click(R"({"role":"tab","name":"Orders"})");
        studio.inApp.click(R"({"role":"table","row":{"Order":"A-1009"},"column":"Order"})");
        studio.inPalette.see("remembers its own as ${order}");
        studio.press("Steps");
        studio.inPalette.click(R"({"role":"list","row":7})");
        studio.press("Unlink");
        eventually("it is unlinked",
                   [&] { return studio.app.recorded() == Has(R"("row":{"Order":"A-1009"})"); });

        studio.inPalette.see("9 rows");
        studio.inPalette.click(R"({"role":"list","item":"Select tab 'Orders'"})");
        studio.press("Define");
        studio.inPalette.awaitFocus("Reprise");
        studio.inPalette.type("Go to {page=Orders}\n");
        studio.inPalette.see("row \"Go to Orders\"");
        CHECK(studio.read("uitest/steps/go-to.json") == Has("${page}"));
        studio.press("Export");
        studio.press("As C++");
        studio.inPalette.see("Saved uitest/t.cpp");
        CHECK(studio.read("uitest/t.cpp") == Has(R"(ui.perform("go-to", {{"page", "Orders"}});)"));
        studio.press("Export");
        studio.press("As Python");
        studio.inPalette.see("Saved uitest/test_t.py");
        CHECK(studio.read("uitest/test_t.py") == Has(R"(ui.perform("go-to", page="Orders"))"));
    }

    TEST_CASE("a repair that is not sure says so, and has a button of its own") {
        const RecordingCase studio("gestures");
        studio.app.must("recording",
                        R"({"op":"load","test":{"version":1,"steps":[{"action":"click","timeout":100,
            "target":{"role":"button","name":"Fill in"},"checks":[{"target":{"name":"Town"}}]}]}})");
        studio.press("Steps");
        studio.press("Replay");
        studio.press("Repair");
        studio.inPalette.see("1. button 'Fill in' is now button 'Fill' (unsure: similar name;");
        studio.press("Accept anyway");
        studio.inPalette.see("row \"Click button 'Fill'\"");
    }

    TEST_CASE("after a replay that lost its target, a repair is proposed and accepted") {
        const RecordingCase studio("gestures");
        studio.app.must("recording",
                        R"({"op":"load","test":{"version":1,"steps":[{"action":"click","timeout":100,
            "target":{"role":"button","name":"Fill in"},"checks":[{"target":{"name":"Town"},"text":"Graz"}]}]}})");
        studio.press("Steps");
        studio.press("Replay");
        studio.press("Repair");
        studio.inPalette.see(
            "1. button 'Fill in' is now button 'Fill' (sure: similar name; check 1.1 fails without it)");
        CHECK(studio.app.recorded() == Has("Fill in"));
        studio.press("Accept");
        studio.inPalette.see("row \"Click button 'Fill'\"");
        CHECK(studio.app.text("recording", R"({"op":"history"})") ==
              Has(R"("actor":"person","kind":"rewritten")"));
    }

    TEST_CASE("replay goes a step at a time, stops, runs from a step, and is redone from one") {
        const RecordingCase studio("gestures");
        for (const char* name : {"One", "Fill", "Deep"})
            studio.inApp.clickNamed(name);
        studio.press("Steps");
        studio.inPalette.see("3 rows");
        studio.press("Stepwise");
        studio.press("Replay");
        studio.inPalette.see("Paused before step 1.");
        CHECK(studio.app.events().empty());
        CHECK(studio.app.failure("click", R"({"target":{"name":"One"}})") == Has("BUSY"));
        studio.press("Next");
        studio.inPalette.see("Paused before step 2.");
        studio.press("Stop");
        studio.inPalette.see("Stopped.");
        CHECK(studio.app.events() == "One\n");
        studio.press("Fast");
        studio.choose("Click label 'Deep'");
        studio.press("From here");
        studio.inPalette.see("1 step passed.");
        CHECK(studio.app.events() == "One\ndeep\n");
        studio.choose("Click button 'Fill'");
        studio.press("Redo here");
        studio.inPalette.see("This drops step 2 and the step after it.");
        studio.press("Cancel");
        studio.press("Redo here");
        studio.inPalette.see("3 rows");
        studio.press("Drop 2 steps");
        studio.inPalette.see("Recording from step 2.");
        studio.inApp.awaitFocus("Hard cases");
        studio.inApp.clickNamed("One");
        studio.recorded({clickOn("One"), clickOn("One")});
        CHECK(studio.app.events() == "One\nOne\n");
    }

    TEST_CASE("a recorded test is run and loaded, and a wrong check fails as it does over MCP") {
        const RecordingCase studio("gestures", {"launch", "--fresh"});
        const std::string check = R"({"target":{"id":"status"},"text":"Never","timeout":50})";
        studio.write("uitest/wrong.json",
                     R"({"version":1,"steps":[{"action":"click","target":{"name":"One"},"checks":[)" + check +
                         "]}]}");
        const std::string message = textAt(studio.app.call("expect", check), "message");
        studio.inApp.keys({"ctrl+alt+shift+s"});
        studio.press("Tests");
        studio.choose("wrong");
        studio.press("Run");
        studio.inPalette.see("Check 1.1 failed: " + message);
        CHECK(studio.app.events() == "One\n");
        CHECK(studio.app.recorded().empty());
        studio.press("Tests");
        studio.choose("wrong");
        studio.press("Load");
        studio.inPalette.see("row \"Click element 'One'\"");
    }

    TEST_CASE("an agent starts the recording, points things out, asks, and hears of Done") {
        const RecordingCase studio("twins", {"launch"});
        studio.inApp.click(R"({"name":"Apply","nth":1})");
        eventually("the click arrives", [&] { return studio.app.events() == "Apply\nLeft\n"; });
        studio.app.must("recording", R"({"op":"start"})");
        studio.inPalette.see("button \"Recording\"");
        auto done = std::async(std::launch::async,
                               [&] { return studio.app.call("recording", R"({"op":"list","wait":true})"); });

        const json::object boxes =
            studio.app.must("inspect", R"({"op":"highlight","target":{"name":"Apply"}})");
        CHECK(member(boxes, "matches") == Has(R"("n":2,"what":"button 'Apply'")"));
        studio.app.must("inspect", R"({"op":"clear"})");
        const std::string pick = R"({"op":"pick","question":"Which <i>Apply</i>?")";
        CHECK(!flagAt(studio.app.must("inspect", pick + R"(,"timeout":0})"), "answered"));
        studio.inPalette.see("Which <i>Apply</i>?");
        studio.inApp.click(R"({"name":"Apply","nth":2})");
        const json::object picked = studio.app.must("inspect", pick + "}");
        CHECK(member(picked, "target") == R"({"role":"button","name":"Apply","scope":["section:Right"]})");
        auto answer = std::async(std::launch::async, [&] {
            return studio.app.call("inspect", R"({"op":"ask","question":"Why?"})");
        });
        studio.inPalette.see("Why?");
        studio.inPalette.click(R"({"name":"Your answer"})");
        studio.reply("Because");
        CHECK(textAt(answer.get(), "answer") == "Because");

        studio.app.must("click", "{\"target\":" + member(picked, "target") + "}");
        CHECK(studio.app.failure("click", R"({"target":{"name":"Done"},"timeout":0})") == Has("NOT_FOUND"));
        studio.inApp.clickNamed("Once");
        studio.inPalette.see("Click button 'Once'");
        studio.press("Done");
        const std::string steps = member(done.get(), "steps");
        CHECK(steps == Has(R"("n":1,"author":"agent")"));
        CHECK(steps == Has(R"("n":2,"author":"person")"));
        CHECK(studio.app.events() == "Apply\nLeft\nApply\nRight\nOnce\n");
        studio.inPalette.see("Name the test");
    }
}
