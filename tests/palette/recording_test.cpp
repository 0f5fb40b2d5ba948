#include "tests/palette/recording.h"

using namespace reprise;
using namespace reprise::testing;

TEST_SUITE("palette") {

    TEST_CASE("Enter clears a field and closes its dialog, and Done is pressed mid-word") {
        const RecordingCase studio("gestures");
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
        const RecordingCase studio("gestures");
        const Box one = studio.inApp.find(R"({"name":"One"})");
        const Box fill = studio.inApp.find(R"({"name":"Fill"})");
        studio.inApp.click(R"({"role":"list","item":"Twice"})", quickClicks(2));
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
        const RecordingCase studio("gallery");
        studio.inApp.menu({"File", "Bump"});
        studio.inApp.click(R"({"role":"button","name":"Bump"})");
        // In newer Qt a menu that opens under the pointer highlights the entry there.
        studio.inApp.xdotool({"mousemove", "0", "999"});
        // Qt 6.12 can give a key to the wrong menu while one is still opening, also with no Reprise in the
        // app.
        studio.inApp.keys({"ctrl+b", "alt+v"});
        studio.inApp.see("menuitem \"Grid\"");
        studio.inApp.keys({"z"});
        studio.inApp.see("menuitem \"200%\"");
        studio.inApp.keys({"Down", "Return"});
        eventually("the app zooms", [&] { return studio.app.events() == Has("Zoom 200%"); });
        Words steps{R"({"action":"menu","path":["File","Bump"]})", clickOn("Bump"),
                    R"({"action":"press","keys":"Ctrl+B","window":"main"})",
                    R"({"action":"menu","path":["View","Zoom","200%"]})",
                    R"({"action":"select","target":{"role":"tab","name":"Views"}})"};
        studio.inApp.click(R"({"role":"tab","name":"Views"})");
        studio.recorded(steps);
        studio.inApp.click(R"({"name":"People","row":1,"column":1})", {"10"});
        studio.inPalette.see("6. Not recorded: Pressed a mouse button that has no name");
        studio.finish();
        CHECK(member(studio.app.call("run_recorded_test", R"({"name":"t"})"), "step") == "6");
        CHECK(studio.app.events() == "Bumps 1\nBumps 2\nBumps 3\nZoom 200%\n");
    }

    TEST_CASE("the palette works over a menu and a modal dialog, takes no focus, and is never a step") {
        const RecordingCase studio("gallery");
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
             R"({"action":"answer","button":"Yes","window":"dialog:Ask","icon":"question"})"});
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
            hands.click(R"({"role":"list","item":"Twice"})", quickClicks(2));
            hands.clickNamed("One");
            eventually("the last click arrives", [&] { return app.events() == Has("One"); });
            if (command[0] == "record")
                eventually("the last click is recorded", [&] { return app.recorded() == Has("One"); });
            else
                CHECK(app.recorded().empty());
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
        studio.accept("shows 'Logged in as manager'");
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

    TEST_CASE("when the tenth step crashes the app, the palette stays and exports all ten") {
        RecordingCase studio("life", {"record"});
        for (int step = 1; step < 10; ++step)
            studio.inApp.clickNamed(step % 2 ? "Plain" : "Print");
        studio.inApp.clickNamed("Crash");
        studio.inPalette.see("The app crashed with SIGSEGV");
        studio.press("Export");
        studio.reply("crash");
        eventually("it is exported", [&] { return fs::exists(studio / "uitest/crash.json"); });
        CHECK(studio.reprise({"test"}).out == Has("step 10: Click button 'Crash'\n  APP_CRASHED"));
    }

    TEST_CASE("the palette follows the app, can be dragged, and a disabled control can be checked") {
        const RecordingCase studio("obstacles");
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
