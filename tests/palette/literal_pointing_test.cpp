#include "tests/support/live_demonstration.h"

using namespace reprise;
using namespace reprise::testing;

TEST_SUITE("literal") {

    TEST_CASE("clicks on a filtered frame and on a painted viewport keep their points" *
              doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("unknown-widgets");
        const Spot swatch = shown.cornerOf(R"({"id":"swatch"})");
        const Spot board = shown.cornerOf(R"({"id":"board"})");
        shown.perform(Motion()
                          .click(swatch.moved(350, 20))
                          .click(board.moved(60, 20))
                          .click(swatch.moved(50, 20))
                          .click(board.moved(260, 20)));
        shown.replaysTo("shade 3\nsquare 1\nshade 0\nsquare 6\n");
    }

    TEST_CASE("a click on a button that a delegate paints keeps its point" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("painted-buttons");
        const auto fromRight = [&](const std::string& item, int distance) {
            const Box row = shown.hands.find(R"({"role":"list","item":")" + item + "\"}");
            return Spot{row.x + row.width - distance, row.y + row.height / 2};
        };
        shown.perform(Motion()
                          .click(fromRight("Advert", 15))
                          .click(fromRight("Invoice", 45))
                          .click(fromRight("Postcard", 300)));
        shown.replaysTo("bin Advert\nstar Invoice\nopen Postcard\n");
    }

    TEST_CASE("a widget with no name is told by what is in it, and not by a number" *
              doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("cards");
        // This is beside the label, on the card itself.
        shown.perform(Motion().click(shown.named("Autumn").moved(200, 0)));
        shown.replaysTo("card Autumn\n");
        CHECK(shown.steps() == Has("Autumn"));
        CHECK(shown.steps() != Has(R"("nth":)"));
    }

    TEST_CASE("a window with no title is told by its class, and not by a number" *
              doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("splash-screen");
        shown.perform(Motion()
                          .click(shown.middleOf(R"({"role":"window","class":"QSplashScreen"})"))
                          .click(shown.named("Report")));
        shown.replaysTo("splash gone\n");
        CHECK(shown.steps() == Has("QSplashScreen"));
        CHECK(shown.steps() != Has(R"("nth":)"));
    }

    TEST_CASE("links in a label and in a document are targets" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("links");
        const std::string inLabel = R"({"role":"link","name":"privacy notice"})";
        const std::string inDocument = R"({"role":"link","name":"index"})";
        shown.perform(Motion().click(shown.middleOf(inLabel)).click(shown.middleOf(inDocument)));
        shown.replaysTo("label privacy\ndocument index\n");
        CHECK(shown.steps() == Has(inLabel));
        CHECK(shown.steps() == Has(inDocument));
    }

    TEST_CASE("a click on a row's header selects the row" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("row-headers");
        const Spot cell = shown.cornerOf(R"({"role":"table","row":{"Fruit":"Cherry"},"column":"Fruit"})");
        shown.perform(Motion().click(cell.moved(-7, 14)).click(shown.named("Report")));
        shown.replaysTo("Cherry red\n");
        CHECK(shown.steps() == Has(R"("row":{"Fruit":"Cherry"},"part":"header")"));
    }

    TEST_CASE("a long press is held, and a short one is not" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("long-press");
        const Spot shutter = shown.named("Shutter");
        const Spot back = shown.named("Back");
        shown.perform(Motion().down(shutter));
        shown.awaitEvent("burst");
        shown.perform(Motion().react().up().click(shutter).down(back));
        shown.awaitEvent("history");
        shown.perform(Motion().to(shown.middleOf(R"({"role":"menuitem","window":"popup"})")).up());
        shown.replaysTo("burst\nphoto\nhistory\nstart page\n");
    }

    TEST_CASE("a button that is held repeats as often as it did" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("auto-repeat");
        const Spot report = shown.named("Report");
        shown.perform(Motion().down(shown.named("Nudge")));
        shown.awaitEvent("nudged\nnudged\nnudged\nnudged\n");
        shown.perform(Motion().up().click(report));
        shown.awaitEvent("reported\n");
        shown.replaysTo(shown.events());
        CHECK(shown.actions() == "click click");
    }

    TEST_CASE("a key that is held during a click is held in the replay" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("canvas");
        const Spot corner = shown.cornerOf(R"({"name":"Canvas"})");
        shown.perform(Motion()
                          .keyDown("space")
                          .click(corner.moved(50, 50))
                          .keyUp("space")
                          .click(corner.moved(150, 50))
                          .keyDown("shift")
                          .click(corner.moved(250, 50))
                          .keyUp("shift"));
        shown.replaysTo("pan a1\npen b1\npen with Shift c1\n");
    }

    TEST_CASE("a drag follows its path, also back to where it began" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("canvas");
        const Spot start = shown.cornerOf(R"({"name":"Canvas"})").moved(50, 50);
        shown.perform(Motion()
                          .drag({start, start.moved(0, 200), start.moved(200, 200), start.moved(200, 0)})
                          .drag({start, start.moved(100, 0), start}));
        shown.replaysTo("pen a1 a2 a3 b3 c3 c2 c1\npen a1 b1 a1\n");
        CHECK(shown.actions() == "drag drag");
    }

    TEST_CASE("a dock is widened, and then floated by its button" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("docks");
        const Spot report = shown.named("Report");
        const Box dock = shown.hands.find(R"({"role":"dock"})");
        const Spot separator{dock.x + dock.width + 2, dock.y + 100};
        shown.perform(Motion().drag({separator, separator.moved(80, 0)}).click(report));
        shown.awaitEvent("left");
        shown.perform(Motion().click({dock.x + dock.width + 80 - 27, dock.y + 10}).click(report));
        shown.replaysTo("left 230\nfloating\n");
        CHECK(shown.actions() == "resize click click click");
    }

    TEST_CASE("a dock is dragged to the other side, and then off the window" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("docks");
        const Spot report = shown.named("Report").moved(-80, 0);
        const Spot title = shown.cornerOf(R"({"role":"dock"})").moved(60, 10);
        shown.perform(Motion().drag({title, title.moved(250, 150), title.moved(570, 150)}).click(report));
        shown.awaitEvent("\n");
        const Spot moved = shown.cornerOf(R"({"role":"dock"})").moved(60, 10);
        shown.perform(Motion().drag({moved, moved.moved(-250, 150), moved.moved(-250, 550)}).click(report));
        shown.replaysTo("right 150\nfloating\n");
        CHECK(shown.actions() == "drag click drag click");
    }

    TEST_CASE("the app's own button that closes a dock is one step" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("docks");
        shown.perform(Motion().click(shown.named("Dismiss")).click(shown.named("Report")));
        shown.replaysTo("closed\n");
        CHECK(shown.actions() == "click click");
    }

    TEST_CASE("recording a click in a long Quick list does not scroll it" * doctest::skip(!withQuick)) {
        QuickDemonstration shown("feed");
        // Asking Reprise where a row is may scroll the list.
        const Spot corner = shown.cornerOf(R"({"role":"window"})");
        shown.perform(Motion().click(corner.moved(40, 75)).click(corner.moved(40, 165)));
        shown.replaysTo("read Story 114\nread Story 135\n");
    }

    TEST_CASE("a plain Quick item over a MouseArea is clicked" * doctest::skip(!withQuick)) {
        QuickDemonstration shown("board");
        const Spot corner = shown.cornerOf(R"({"role":"window"})");
        shown.perform(Motion().click(corner.moved(450, 50)).click(corner.moved(100, 260)));
        shown.replaysTo("tile 4\nrules\n");
        CHECK(shown.steps() == Has(R"("role":"button","name":"Rules")"));
    }

    TEST_CASE("a Quick drag that starts fast ends where it ended" * doctest::skip(!withQuick)) {
        QuickDemonstration shown("board");
        const Spot piece = shown.cornerOf(R"({"role":"window"})").moved(30, 180);
        Motion flick;
        flick.down(piece);
        // Quick moves the item only from the move that begins the drag, so the first long move is lost to it.
        for (const int distance : {120, 240, 330, 400, 450})
            flick.to(piece.moved(distance, 0));
        shown.perform(flick.up());
        shown.awaitEvent(", 150\n");
        CHECK(shown.events() != "piece at 0, 150\n");
        shown.replaysTo(shown.events());
        CHECK(shown.actions() == "drag");
    }

    TEST_CASE("gestures on a control that ends at its old value are steps" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("springy-controls");
        const Spot symbols = shown.named("Symbols");
        const Spot jog = shown.named("Jog");
        shown.perform(Motion().to(symbols).wheelDown().wheelDown());
        shown.perform(Motion().drag({jog, jog.moved(40, 0), jog.moved(80, 0)}));
        shown.perform(Motion().click(symbols).think().key("Return"));
        shown.replaysTo("degree\ndegree\nforward\nInsert\n");
    }

    TEST_CASE("a cover gives way to the pointer in the replay too" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("covered-menu-bar");
        shown.perform(Motion().click(shown.named("Book")));
        shown.perform(Motion().click(shown.middleOf(R"({"name":"Bookmark","window":"popup"})")));
        shown.replaysTo("bookmarked\n");
    }

    TEST_CASE("a click whose change of focus opens a dialog is a step" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("validated-field");
        const Spot charge = shown.named("Charge");
        shown.perform(
            Motion().click(shown.middleOf(R"({"role":"text","name":"Formula"})")).type("x").click(charge));
        shown.hands.awaitFocus("Formula");
        shown.perform(Motion().click(shown.named("OK")));
        shown.replaysTo("told\n");
        CHECK(shown.actions() == "type click answer");
    }

    TEST_CASE("quick clicks beside a check box and on it are no double click" *
              doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("narrow-check-box");
        const Spot report = shown.named("Report");
        const Box box = shown.hands.find(R"({"role":"checkbox"})");
        const Spot on{box.x + box.width / 2, box.y + box.height / 2};
        shown.perform(Motion().click({on.x + 3, on.y}).click(on).click(report));
        shown.replaysTo("True\n");
    }

    TEST_CASE("a plain button dismisses an error box in the replay too" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("error-message");
        shown.perform(Motion().click(shown.named("Warn")));
        shown.hands.awaitFocus("Disk");
        shown.perform(Motion().click(shown.named("OK")));
        shown.replaysTo("read\n");
    }

    TEST_CASE("a scroll bar gives a list the focus and no current row" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("long-list");
        const Box list = shown.hands.find(R"({"role":"list"})");
        shown.perform(Motion().click({list.x + list.width + 6, list.y + 6}).key("Down"));
        shown.replaysTo("row 1\n");
        CHECK(shown.actions() == "click press");
    }

    TEST_CASE("a disabled row takes a click and gives its menu" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("disabled-row");
        const Spot paused = shown.middleOf(R"({"role":"list","item":"Paused"})");
        shown.perform(Motion().click(paused));
        shown.hands.xdotool({"click", "3"});
        shown.perform(Motion().click(shown.named("Resume")));
        shown.replaysTo("clicked Paused\nresumed Paused\n");
    }

    TEST_CASE("a dialog ends the status tip of the button that has opened it" *
              doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("status-tip");
        const Spot about = shown.named("About");
        shown.perform(Motion().click(about.moved(0, 100)).jump(about).down(about).up());
        shown.replaysTo("Tells of the app\nno tip\n");
    }

    TEST_CASE("a status tip that is still shown gets its hover" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("status-tip");
        shown.perform(Motion().jump(shown.named("Cut")));
        shown.replaysTo("Cuts the selection\n");
        CHECK(shown.actions() == "hover");
    }
}
