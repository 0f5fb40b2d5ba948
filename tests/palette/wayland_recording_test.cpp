#include "formats/base/text.h"
#include "tests/palette/recording.h"
#include "tests/support/live_demonstration.h"
#include "tests/support/weston.h"

using namespace reprise;
using namespace reprise::testing;

TEST_SUITE("wayland-recording" * doctest::skip(!withSystemQt)) {

    TEST_CASE("on Wayland, what the desktop closes is a step, and what the app closes is none") {
        LiveDemonstration shown(pythonApp("fixtures/pyqt/desktop.py"), "Desktop");
        CHECK(textAt(objectAt(shown.app.must("session"), "app"), "platform") == "wayland");
        // With the button in the title bar that Qt draws.
        const auto close = [&](const std::string& title) {
            const Box frame = westonWindow(shown, title).frame;
            shown.hands.clickAt(frame.x + frame.width - 14, frame.y + 15);
        };
        shown.hands.clickNamed("Ask");
        close("Question");
        shown.awaitEvent("asked 0");
        shown.hands.clickNamed("Open");
        close("Choose");
        shown.awaitEvent("opened");
        shown.hands.clickNamed("Flash");
        shown.awaitEvent("flashed");
        for (const char* opener : {R"({"name":"Hint"})", R"({"name":"More"})", R"({"id":"size"})"}) {
            shown.hands.click(opener);
            shown.app.must("read", R"({"window":"popup"})");
            eventually("Weston shows the popup", [&] {
                return shown.run({"weston-debug", "scene-graph"}).out == Has("xdg_popup");
            });
            // Weston keeps a popup through the first click of its first half second.
            eventually("the popup closes", [&] {
                shown.hands.clickAt(900, 950);
                return shown.app.call("read", R"({"window":"popup","timeout":0})").contains("reason");
            });
        }
        shown.hands.clickNamed("Go");
        shown.replaysTo("asked 0\nopened ''\nflashed\ngo\n");
        INFO(shown.steps());
        CHECK(replaced(shown.actions(), " wait", "") ==
              "click close click choose_file click click press click press click");
    }

    TEST_CASE("on Wayland, typing, a menu, a combo and a picked check are recorded through the palette") {
        const Studio studio(pythonApp("fixtures/pyqt/desktop.py"));
        studio.inApp.awaitFocus("Desktop");
        studio.inApp.click(R"({"id":"memo"})");
        studio.inApp.type("Hello\n");
        studio.inApp.clickNamed("More");
        studio.inApp.menu({"Archive"}, true);
        studio.inApp.click(R"({"id":"size"})");
        studio.app.must("read", R"({"window":"popup"})");
        studio.inApp.keys({"Down", "Return"});
        eventually("the app has noted it", [&] { return studio.app.events() == "Hello\narchive\nLarge\n"; });

        studio.press("Check");
        studio.inPalette.see("Click what you want to check");
        studio.inApp.point(R"({"name":"Go"})");
        studio.inApp.click(R"({"id":"memo"})");
        studio.inPalette.see("What should be checked?");
        // The box around a picked element would be a window of its own, somewhere on the screen.
        CHECK(westonWindows(studio).size() == 2);
        CHECK(studio.run({"weston-debug", "scene-graph"}).out != Has("xdg_popup"));
        studio.press("Hello");
        studio.inPalette.see("Hello");
        studio.finish();
        CHECK(studio.read("uitest/t.json") == Has(R"("checks")"));
        const std::string events = studio / "events.txt";
        CHECK(studio.run({"env", "EVENTS=" + events, built("reprise"), "test"}).out == Has("1 passed"));
        CHECK(studio.read("events.txt") == "Hello\narchive\nLarge\n");
    }
}
