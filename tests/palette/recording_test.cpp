#include "formats/text.h"
#include "tests/support/person.h"

#include <future>

using namespace reprise;
using namespace reprise::testing;

namespace {

std::string clickOn(const std::string& button) {
    return R"({"action":"click","target":{"role":"button","name":")" + button + "\"}}";
}

struct Recording : Studio {
    explicit Recording(const std::string& name, const Words& command = {"record", "t"})
        : Studio(hardCase(name), command) {
        inApp.awaitFocus("Hard cases");
    }
    void choose(const std::string& row) const { inPalette.click(R"({"role":"list","item":")" + row + "\"}"); }
    void reply(const std::string& text) const {
        inPalette.awaitFocus("Reprise");
        inPalette.type(text + "\n");
    }
};

} // namespace

TEST_SUITE("palette") {

    TEST_CASE("Enter clears a field and closes its dialog, and Done is pressed mid-word") {
        const Recording studio("gestures");
        studio.inApp.clickNamed("Compose");
        studio.inApp.awaitFocus("Message");
        studio.inApp.type("hello\n");
        studio.inApp.awaitFocus("Hard cases");
        studio.inApp.click(R"({"role":"text","name":"Town"})");
        studio.inApp.type("Vien");
        studio.inPalette.see("Type 'Vien' into");
        studio.finish();
        studio.recorded(
            {clickOn("Compose"),
             R"({"action":"type","target":{"role":"text","name":"Text","window":"dialog"},"text":"hello","commit":true})",
             R"({"action":"type","target":{"role":"text","name":"Town"},"text":"Vien"})"});
        studio.app.must("run_recorded_test", R"({"name":"t"})");
        CHECK(studio.app.events() == "Compose\nsent hello\n");
    }

    TEST_CASE("a double click, two quick clicks and a nested label are one, two and one step; the app's own "
              "typing is none") {
        const Recording studio("gestures");
        const Box one = studio.inApp.find(R"({"name":"One"})");
        const Box fill = studio.inApp.find(R"({"name":"Fill"})");
        studio.inApp.click(R"({"role":"list","item":"Twice"})", {"--repeat", "2", "1"});
        studio.inApp.xdotool({"mousemove", std::to_string(one.x + 9), std::to_string(one.y + 9), "click",
                              "--delay", "50", "1", "mousemove", std::to_string(fill.x + 9),
                              std::to_string(fill.y + 9), "click", "1"});
        studio.inApp.clickNamed("Deep");
        studio.recorded({R"({"action":"click","target":{"role":"list","item":"Twice"},"count":2})",
                         clickOn("One"), clickOn("Fill"),
                         R"({"action":"click","target":{"role":"label","name":"Deep"}})"});
        studio.finish();
        CHECK(studio.app.events() == "opened Twice\nOne\nFill\ndeep\n");
        studio.app.must("run_recorded_test", R"({"name":"t"})");
        CHECK(studio.app.events() == "opened Twice\nOne\nFill\ndeep\n");
    }

    TEST_CASE(
        "menu, toolbar and shortcut are each one step by their own route, and the rest is a visible gap") {
        const Recording studio("gallery");
        studio.inApp.menu({"File", "Bump"});
        studio.inApp.click(R"({"role":"button","name":"Bump"})");
        studio.inApp.keys({"ctrl+b", "alt+v", "z", "Down", "Return"});
        Words steps{R"({"action":"menu","path":["File","Bump"]})", clickOn("Bump"),
                    R"({"action":"press","keys":"Ctrl+B","window":"main"})",
                    R"({"action":"menu","path":["View","Zoom","200%"]})",
                    R"({"action":"select","target":{"role":"tab","name":"Views"}})"};
        studio.inApp.click(R"({"role":"tab","name":"Views"})");
        studio.recorded(steps);
        const Box from = studio.inApp.find(R"({"name":"People","row":1,"column":1})");
        studio.inApp.clickAt(from.x - 6, from.y + 9);
        studio.inPalette.see("6. Not recorded: Clicked a row header");
        studio.finish();
        CHECK(member(studio.app.call("run_recorded_test", R"({"name":"t"})"), "step") == "6");
        CHECK(studio.app.events() == "Bumps 1\nBumps 2\nBumps 3\nZoom 200%\n");
    }

    TEST_CASE("the palette works over a menu and a modal dialog, takes no focus, and is never a step") {
        const Recording studio("gallery");
        studio.inApp.click(R"({"role":"menu","name":"View"})");
        studio.inApp.see("menuitem \"Grid\"");
        studio.press("Check");
        studio.inPalette.see("Click what you want to check");
        studio.inApp.click(R"({"role":"menuitem","name":"Grid"})");
        studio.press("is unchecked");
        studio.inPalette.see("1.1 Check that");
        studio.inApp.menu({"Grid"}, true);
        studio.inApp.menu({"File", "Ask"});
        studio.inApp.awaitFocus("Ask");
        studio.inPalette.click(R"({"id":"status"})", {"8"});
        studio.press("Steps");
        studio.inPalette.see("row \"Choose File › Ask…\"");
        CHECK(studio.inApp.focusedTitle() == Has("Ask"));
        CHECK(studio.app.text("snapshot") != Has("Record"));
        studio.inApp.clickNamed("Yes");
        studio.recorded(
            {R"({"action":"click","target":{"role":"menu","name":"View"},"checks":[{"target":{"role":"menuitem","name":"Grid","window":"popup"},"state":["unchecked"]}]})",
             R"({"action":"menu","path":["Grid"]})", R"({"action":"menu","path":["File","Ask…"]})",
             R"({"action":"answer","button":"Yes"})"});
        studio.finish();
        studio.app.must("run_recorded_test", R"({"name":"t"})");
        CHECK(studio.app.file("state.txt") == Has("Grid=true"));
        CHECK(studio.app.events() == "Answer yes\n");
    }

    TEST_CASE("the app sees the same events with and without recording") {
        const auto eventsUnder = [](const Words& command, const Words& options) {
            const Sandbox box;
            const Launched app(box, hardCase("gestures"), options, command);
            const Hands hands(box, app);
            hands.awaitFocus("Hard cases");
            hands.click(R"({"role":"text","name":"Town"})");
            hands.type("Ab\t");
            hands.click(R"({"role":"list","item":"Twice"})", {"--repeat", "2", "1"});
            hands.clickNamed("One");
            eventually("the last click arrives", [&] { return app.events() == Has("One"); });
            CHECK(app.recorded().empty() == (command[0] == "launch"));
            return app.file("input.txt");
        };
        const std::string plain = eventsUnder({"launch"}, {"--palette", "off"});
        CHECK(plain == Has("key 65 QLineEdit"));
        CHECK(eventsUnder({"record"}, {}) == plain);
    }

    TEST_CASE("a password that is typed, revealed and undone is nowhere, and can be filled in for replay") {
        const Studio studio({built("order-desk")});
        studio.inApp.awaitFocus("Order Desk");
        studio.inApp.menu({"Account", "Log in"});
        studio.inApp.awaitFocus("Log in");
        studio.inApp.type("manager\tpaperclip");
        studio.inApp.click(R"({"name":"Show password"})", {"1"}, 4);
        studio.press("Steps");
        studio.inPalette.see("row \"Turn on check box");
        studio.press("Undo");
        eventually("it is undone", [&] { return studio.app.recorded() != Has("Show password"); });
        studio.press("Check");
        studio.inPalette.see("Click what you want to check");
        studio.inApp.click(R"({"role":"password"})");
        studio.inPalette.see("What should be checked?");
        std::string seen = studio.palette.text("snapshot") + studio.app.text("snapshot");
        studio.press("Cancel");
        studio.inPalette.see("list \"Steps\"");
        studio.press("Steps");
        studio.inApp.click(R"({"role":"button","name":"Log in"})");
        studio.press("shows 'Logged in as manager'");
        studio.finish();
        CHECK(studio.read("uitest/t.json") == Has(R"("secret": "password")"));
        seen += studio.read("uitest/t.json") + studio.app.text("recording", R"({"op":"history"})") +
                studio.read("state/log.sqlite") + studio.read("state/log.sqlite-wal");
        CHECK(seen.find("paperc") == std::string::npos);

        studio.press("Steps");
        studio.inPalette.click(
            R"({"role":"list","item":"Type the secret 'password' into password field 'Password'"})");
        studio.press("Edit");
        studio.inPalette.awaitFocus("Reprise");
        studio.inPalette.type("paperclip\n");
        studio.inPalette.see("Kept in .reprise/users.json");
        CHECK(studio.read(".reprise/.gitignore") == "*\n");
        CHECK(studio.reprise({"test"}).code == 0);
    }

    TEST_CASE("the agent deletes a step while the person edits it: one wins, the other is told, and undo "
              "restores it once") {
        const Recording studio("gallery");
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

    TEST_CASE("when the tenth step crashes the app, the palette stays and exports all ten") {
        Recording studio("life", {"record"});
        for (int step = 1; step < 10; ++step)
            studio.inApp.clickNamed(step % 2 ? "Plain" : "Print");
        studio.inApp.clickNamed("Crash");
        studio.inPalette.see("The app crashed with SIGSEGV");
        studio.press("Export");
        studio.reply("crash");
        eventually("it is exported", [&] { return fs::exists(studio / "uitest/crash.json"); });
        CHECK(studio.reprise({"test"}).out == Has("step 10: Click button 'Crash'\n  APP_CRASHED"));
    }

    TEST_CASE("steps are edited, moved, described, grouped, retargeted and restored") {
        const Recording studio("life");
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
        const Studio studio({built("order-desk")});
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

        studio.inPalette.see("8 rows");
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
    }

    TEST_CASE("after a replay that lost its target, a repair is proposed and accepted") {
        const Recording studio("gestures");
        studio.app.must("recording",
                        R"({"op":"load","test":{"version":1,"steps":[{"action":"click","timeout":100,
            "target":{"role":"button","name":"Fill in"},"checks":[{"target":{"name":"Town"},"text":"Graz"}]}]}})");
        studio.press("Steps");
        studio.press("Replay");
        studio.press("Repair");
        studio.inPalette.see("1. button 'Fill in' is now button 'Fill'");
        CHECK(studio.app.recorded() == Has("Fill in"));
        studio.press("Accept");
        studio.inPalette.see("row \"Click button 'Fill'\"");
        CHECK(studio.app.text("recording", R"({"op":"history"})") ==
              Has(R"("actor":"person","kind":"rewritten")"));
    }

    TEST_CASE("replay goes a step at a time, stops, runs from a step, and is redone from one") {
        const Recording studio("gestures");
        for (const char* name : {"One", "Fill", "Deep"})
            studio.inApp.clickNamed(name);
        studio.press("Steps");
        studio.inPalette.see("3 rows");
        studio.press("Fast");
        studio.press("Slow");
        studio.inPalette.see("Stepwise");
        studio.press("Replay");
        studio.inPalette.see("Paused before step 1.");
        CHECK(studio.app.events().empty());
        CHECK(studio.app.failure("click", R"({"target":{"name":"One"}})") == Has("BUSY"));
        studio.press("Next");
        studio.inPalette.see("Paused before step 2.");
        studio.press("Stop");
        studio.inPalette.see("Stopped.");
        CHECK(studio.app.events() == "One\n");
        studio.press("Stepwise");
        studio.choose("Click label 'Deep'");
        studio.press("From here");
        studio.inPalette.see("1 step passed.");
        CHECK(studio.app.events() == "One\ndeep\n");
        studio.choose("Click button 'Fill'");
        studio.press("Redo here");
        studio.inPalette.see("Recording from step 2.");
        studio.inApp.awaitFocus("Hard cases");
        studio.inApp.clickNamed("One");
        studio.recorded({clickOn("One"), clickOn("One")});
        CHECK(studio.app.events() == "One\nOne\n");
    }

    TEST_CASE("a recorded test is run and loaded, and a wrong check fails as it does over MCP") {
        const Recording studio("gestures", {"launch", "--fresh"});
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
        const Recording studio("twins", {"launch"});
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

    TEST_CASE("the palette follows the app, can be dragged, and a disabled control can be checked") {
        const Recording studio("obstacles");
        const auto gap = [&] {
            const Box bar = studio.inPalette.find(R"({"role":"window"})");
            const Box window = studio.inApp.find(R"({"window":"main","role":"window"})");
            return bar.x - window.x - window.width;
        };
        studio.inApp.xdotool({"getwindowfocus", "windowmove", "100", "100"});
        eventually("it follows", [&] {
            return studio.inApp.find(R"({"role":"window"})").x < 120 && gap() > 0 && gap() < 20;
        });
        studio.press("Check");
        studio.inPalette.see("Click what you want to check");
        studio.inApp.clickNamed("Disabled");
        studio.press("is disabled");
        studio.recorded(
            {R"({"checks":[{"target":{"role":"button","name":"Disabled"},"state":["disabled"]}]})"});
        const Box bar = studio.inPalette.find(R"({"role":"window"})");
        studio.inApp.xdotool({"mousemove", std::to_string(bar.x + 12), std::to_string(bar.y + 20),
                              "mousedown", "1", "mousemove_relative", "200", "0", "mouseup", "1"});
        eventually("it is dragged", [&] { return gap() > 200; });
        CHECK(studio.app.events().empty());
    }

    TEST_CASE("with the palette off nothing listens, and recording still works") {
        const Sandbox box;
        const Launched app(box, hardCase("twins"));
        const Hands hands(box, app);
        app.must("recording", R"({"op":"start"})");
        hands.awaitFocus("Hard cases");
        hands.click(R"({"name":"Apply","nth":1})");
        eventually("the click arrives", [&] { return app.events() == "Apply\nLeft\n"; });
        app.click("Once");
        CHECK(app.recorded() == clickOn("Once") + "\n");
        CHECK(box.run({"xwininfo", "-name", "Reprise"}).code != 0);
        CHECK(app.failure("inspect", R"({"op":"pick"})") == Has("UNSUPPORTED"));
        CHECK(!flagAt(Launched(box, hardCase("twins"), {"--mode", "background"}).must("session"), "palette"));
    }
}
