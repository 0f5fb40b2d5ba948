#include "formats/base/text.h"
#include "tests/support/person.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

/// The action of each recorded step.
std::string actionsOf(const Studio& studio) {
    Words actions;
    const json::object listing = studio.app.must("recording");
    for (const auto& step : arrayAt(listing, "steps"))
        actions.push_back(textAt(step.as_object(), "action"));
    return joined(actions, " ");
}

void awaitEvent(const Studio& studio, const std::string& line) {
    eventually("the app notes " + line, [&] { return studio.app.events() == Has(line); });
}

/// Ends the recording. Its replay must do to the app what the demonstration did.
void requireSameReplay(const Studio& studio, const std::string& actions) {
    studio.finish();
    INFO(studio.read("uitest/t.json"));
    CHECK(actionsOf(studio) == actions);
    const std::string shown = studio.app.events();
    studio.app.must("run_recorded_test", R"({"name":"t"})");
    CHECK(studio.app.events() == shown);
}

} // namespace

TEST_SUITE("palette") {

    TEST_CASE("an exception inside the recorder does not reach the app, and recording goes on") {
        const Studio studio(hardCase("throwing"));
        studio.inApp.awaitFocus("Hard cases");
        studio.inApp.click(R"({"name":"Thrower"})");
        awaitEvent(studio, "pressed");
        CHECK(studio.app.events() == Has("threw"));
        studio.inApp.click(R"({"name":"After"})");
        awaitEvent(studio, "After");
        studio.finish();
        CHECK(studio.read("uitest/t.json") == Has("After"));
    }

    TEST_CASE("a check in a submenu replays, though an entry there has the name of the submenu") {
        const Studio studio(hardCase("gestures"));
        studio.inApp.awaitFocus("Hard cases");
        studio.inApp.click(R"({"role":"menu","name":"Build"})");
        studio.inApp.click(R"({"role":"menuitem","name":"Run"})");
        studio.inApp.see("menu \"Run\"");
        studio.press("Check");
        studio.inPalette.see("Click what you want to check");
        studio.inApp.click(R"({"role":"menuitem","name":"Run","nth":1})");
        studio.press("is enabled");
        studio.inPalette.see("2.1 Check that");
        requireSameReplay(studio, "click click");
    }

    TEST_CASE("each drag is one step, and its replay changes the model in the same way") {
        const Studio studio(hardCase("dragging"));
        const Hands& hands = studio.inApp;
        hands.awaitFocus("Hard cases");
        hands.drag(R"({"name":"Backlog","item":"Build"})", R"({"name":"Sprint"})");
        hands.see("list \"Sprint\" 1 row");
        const Box two = hands.find(R"({"name":"Order","item":"Two"})");
        hands.drag(R"({"name":"Order","item":"One"})", two.x + 30, two.y + two.height - 2);
        const Box handle = hands.find(R"({"role":"splitter"})");
        hands.drag(R"({"role":"splitter"})", handle.x + 90, handle.y + handle.height / 2);
        const Box column = hands.find(R"({"name":"Sizes","column":"Name"})");
        hands.xdotool({"mousemove", std::to_string(column.x + column.width - 1), std::to_string(column.y + 8),
                       "mousedown", "1", "mousemove_relative", "30", "0", "mousemove_relative", "30", "0",
                       "mouseup", "1"});
        const Box level = hands.find(R"({"name":"Level"})");
        hands.xdotool({"mousemove", std::to_string(level.x + 6), std::to_string(level.y + level.height / 2),
                       "mousedown", "1", "mousemove_relative", "200", "0", "mousemove_relative", "200", "0",
                       "mouseup", "1"});
        hands.clickNamed("Report");
        awaitEvent(studio, "Plan,Ship|Build|Two,One,Three|pane wide|column 160|level 10");
        requireSameReplay(studio, "drag drag drag resize type click");
    }

    TEST_CASE("a hover is recorded where it is needed, and idle motion is not") {
        const Studio studio(hardCase("dragging"));
        const Hands& hands = studio.inApp;
        hands.awaitFocus("Hard cases");
        for (const char* name : {"Inbox", "Message", "Report", "Message"})
            hands.point(R"({"name":")" + std::string(name) + "\"}");
        hands.clickNamed("Archive");
        awaitEvent(studio, "Archive");
        studio.check(R"({"name":"Report"})", "Writes it all down");
        requireSameReplay(studio, "hover click hover");
    }

    TEST_CASE("of an input method and a dead key, only the committed text is recorded") {
        const Studio studio(hardCase("dragging"));
        const Hands& hands = studio.inApp;
        hands.awaitFocus("Hard cases");
        hands.clickNamed("Word");
        REQUIRE(studio.run({"setxkbmap", "us", "altgr-intl"}).code == 0);
        hands.keys({"dead_acute", "e"});
        hands.see("= \"é\"");
        const fs::path folder = textAt(studio.app.must("session"), "runDir");
        for (const char* phase : {"preedit", "commit"}) {
            studio.write(folder / phase, "");
            eventually("the input method acts", [&] { return !fs::exists(folder / phase); });
        }
        hands.keys({"Return"});
        awaitEvent(studio, "word é日本");
        studio.recorded(
            {R"({"action":"type","target":{"role":"text","name":"Word"},"text":"é日本","commit":true})"});
        requireSameReplay(studio, "type");
    }

    TEST_CASE("a file from another app is one step, and a replayed drag never lands in another app") {
        const Studio studio(hardCase("dragging"));
        studio.inApp.awaitFocus("Hard cases");
        studio.write("a.txt", "a");
        {
            const Launched files(studio, {built("hard-cases"), "file-source", studio / "a.txt"});
            const Hands hands(studio, files);
            hands.awaitFocus("Files");
            const Box inbox = studio.inApp.find(R"({"name":"Inbox"})");
            hands.xdotool({"getwindowfocus", "windowmove", std::to_string(inbox.x - 250), "20"});
            hands.awaitFocus("Files");
            const std::string by = std::to_string(inbox.x + 200 - hands.find(R"({"name":"A file"})").x) +
                                   "," + std::to_string(inbox.y - hands.find(R"({"name":"A file"})").y);
            CHECK(files.failure("drag", R"({"target":{"name":"A file"},"by":[)" + by + "]}") ==
                  Has("did not take the drop"));
            CHECK(studio.app.events().empty());
            hands.drag(R"({"name":"A file"})", inbox.x + 200, inbox.y + inbox.height / 2);
            awaitEvent(studio, "file a.txt");
            files.call("close", R"({"target":{"role":"window"}})");
        }
        requireSameReplay(studio, "drop");
    }

    TEST_CASE("in a graphics scene, a drag, the wheel and a click are recorded by item") {
        const Studio studio(hardCase("scene"));
        const Hands& hands = studio.inApp;
        hands.awaitFocus("Hard cases");
        const Box start = hands.find(R"({"name":"Start"})");
        hands.drag(R"({"name":"Start"})", start.x + start.width / 2 + 50, start.y + start.height / 2 - 30);
        hands.click(R"({"name":"Diagram"})", {"--repeat", "2", "4"}, 10);
        hands.clickNamed("Turn");
        awaitEvent(studio, "Turn");
        hands.clickNamed("Start");
        awaitEvent(studio, "Turn\nStart at 50,-30");
        requireSameReplay(studio, "drag wheel click click");
        CHECK(studio.app.recorded() == Has(R"({"action":"click","target":{"role":"shape","name":"Start"}})"));
    }

    TEST_CASE("a window that the person resizes is one step") {
        const Studio studio(hardCase("dragging"));
        const Hands& hands = studio.inApp;
        hands.awaitFocus("Hard cases");
        // At first a change of size is taken for the window manager's placing of the window.
        int width = 500;
        eventually("a resize is recorded", [&] {
            hands.xdotool({"getwindowfocus", "windowsize", std::to_string(width = 1001 - width), "600"});
            return studio.palette.text("snapshot") == Has(" 600 high");
        });
        hands.awaitFocus("Hard cases");
        hands.clickNamed("Report");
        awaitEvent(studio, "width 50");
        requireSameReplay(studio, "resize click");
    }

    TEST_CASE("in Qt Quick, popups, drawers, tap handlers and a file dialog are recorded" *
              doctest::skip(!withQuick)) {
        const Studio studio({built("quick-cases"), "obstacles"});
        const Hands& hands = studio.inApp;

        const auto click = [&](const std::string& name, const std::string& effect) {
            hands.clickNamed(name);
            effect.empty() ? void() : awaitEvent(studio, effect);
        };
        hands.awaitFocus("Quick cases");
        click("Tap me", "tapped");
        click("Push", "arrived");
        click("Second", "Second");
        click("Open file", "");
        hands.see("button \"Cancel\"");
        click("Cancel", "no file");
        click("Load", "opened");
        click("Inside", "Inside");
        click("Drawer", "drawn");
        click("In drawer", "In drawer");
        requireSameReplay(studio, "click click click click choose_file click click click click");
    }

    TEST_CASE("a click on a widget that paints itself is recorded with its point, as fragile") {
        const Studio studio({built("order-desk")});
        studio.inApp.awaitFocus("Order Desk");
        studio.inApp.menu({"Reports", "Stock"});
        studio.inApp.awaitFocus("Stock");
        const Box chart = studio.inApp.find(R"({"name":"Stock chart"})");
        studio.inApp.clickAt(chart.x + chart.width / 10, chart.y + chart.height * 3 / 4);
        studio.inApp.see("in stock");
        studio.check(R"({"id":"detail"})", "in stock");
        studio.finish();
        CHECK(studio.app.recorded() == Has(R"(]},"fragile":true)"));
        CHECK(studio.reprise({"test"}).out == Has("1 passed"));
    }

    TEST_CASE("in Qt Quick, a seek bar keeps its point, a row with a box is clicked, and a swipe is a step" *
              doctest::skip(!withQuick)) {
        const Studio studio({built("quick-cases"), "dragging"});
        const Hands& hands = studio.inApp;
        hands.awaitFocus("Quick cases");
        hands.click(R"({"id":"seek"})", {"1"}, 90);
        hands.click(R"({"id":"chores","item":"Sweep"})", {"1"}, 20);
        const Box page = hands.find(R"({"name":"Page one"})");
        hands.drag(R"({"name":"Page one"})", page.x - 150, page.y + page.height / 2);
        awaitEvent(studio, "seek 9\nSweep\nswiped\n");
        studio.finish();
        CHECK(actionsOf(studio) == "click click swipe");
        studio.app.call("run_recorded_test", R"({"name":"t"})");
        CHECK(studio.app.events() == "seek 9\nSweep\nswiped\n");
    }

    TEST_CASE("in Qt Quick, a drop on a DropArea, a slider, a hover and the wheel are one step each" *
              doctest::skip(!withQuick)) {
        for (const char* how : {"alone", "embedded"}) {
            CAPTURE(how);
            const Studio studio({built("quick-cases"), "dragging", how});
            const Hands& hands = studio.inApp;
            hands.awaitFocus("Quick cases");
            hands.drag(R"({"name":"Token"})", R"({"id":"bin"})");
            const Box level = hands.find(R"({"id":"level"})");
            hands.drag(R"({"id":"level"})", level.x + level.width + 20, level.y + level.height / 2);
            hands.click(R"({"id":"map"})", {"--repeat", "2", "5"});
            hands.point(R"({"name":"Message"})");
            hands.clickNamed("Archive");
            awaitEvent(studio, "dropped\nlevel 10\nwheel -120\nwheel -120\narchived\n");
            requireSameReplay(studio, "drag type wheel hover click");
        }
    }
}

TEST_SUITE("wayland") {
    TEST_CASE("the palette is an ordinary window, and replays what an agent has recorded") {
        const Studio studio({built("order-desk")});
        CHECK(textAt(objectAt(studio.app.must("session"), "app"), "platform") == "wayland");
        studio.app.steps(R"([{"action":"click","target":{"name":"Products","row":{"Product":"Stapler"}}},
                             {"action":"click","target":{"name":"Add to cart"},"checks":[{"target":{"name":"Total"},"text":"8.82"}]}])");
        studio.palette.click("Done");
        studio.inPalette.see("Saved uitest/t.json");
        CHECK(studio.reprise({"test"}).out == Has("1 passed"));
    }
}
