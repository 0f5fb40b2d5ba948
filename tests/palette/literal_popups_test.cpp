#include "tests/support/live_demonstration.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

Spot openMenuEntry(const LiveDemonstration& shown, const std::string& name) {
    return shown.middleOf(R"({"role":"menuitem","window":"popup","name":")" + name + "\"}");
}

Spot openListItem(const LiveDemonstration& shown, const std::string& item) {
    return shown.middleOf(R"({"role":"list","window":"popup","item":")" + item + "\"}");
}

} // namespace

TEST_SUITE("literal") {

    TEST_CASE("a check box in a menu is ticked" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("menu-widget");
        const Spot report = shown.named("Report");
        shown.perform(Motion().click(shown.named("Options")));
        const Spot box = shown.cornerOf(R"({"role":"checkbox","window":"popup"})").moved(8, 10);
        shown.perform(Motion().click(box).key("Escape").click(report));
        shown.replaysTo("wrap True\n");
    }

    TEST_CASE("a row is chosen in a list that is a tooltip's kind of window" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("results-list");
        const Spot report = shown.named("Report");
        shown.perform(Motion().click(shown.named("Find")).type("ma"));
        shown.perform(Motion().click(openListItem(shown, "main.h")).type("p").click(report));
        shown.replaysTo("opened main.h\nmap\n");
        CHECK(shown.steps() == Has(R"("window":"popup","item":"main.h")"));
    }

    TEST_CASE("a click that a new filter of the whole app swallows is a step" *
              doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("whats-this");
        const Spot erase = shown.named("Erase");
        shown.perform(Motion().click(shown.named("Explain")).click(erase));
        shown.awaitEvent("explained");
        shown.perform(Motion().key("Escape").click(erase));
        shown.replaysTo("explained\nerased\n");
    }

    TEST_CASE("a click or a key that only leaves What's This mode is no part of the typing" *
              doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("whats-this-field");
        const Spot name = shown.named("Name");
        const Spot explain = shown.named("Explain");
        const Spot report = shown.named("Report");
        shown.perform(Motion().click(explain).type("xmap").click(report));
        shown.perform(Motion().click(explain).click(name).key("ctrl+a").type("plan").click(report));
        shown.replaysTo("map\nplan\n");
    }

    TEST_CASE("an entry is chosen in the second of two submenus of one name" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("twin-submenus");
        shown.perform(Motion().click(shown.named("Window")));
        shown.perform(Motion().click(shown.middleOf(R"({"role":"menuitem","name":"Untitled","nth":2})")));
        shown.perform(Motion().click(openMenuEntry(shown, "Raise")));
        shown.replaysTo("second\n");
    }

    TEST_CASE("a menu that is opened and left is a step only if it changes the app" *
              doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("refreshing-menu");
        const Spot report = shown.named("Report");
        for (const Spot menu : {shown.named("Help"), shown.named("File")})
            shown.perform(Motion().click(menu).react().key("Escape").key("Escape").click(report));
        shown.replaysTo("Save all\nSave\n");
        CHECK(shown.actions() == "click click press press click");
    }

    TEST_CASE("a key that is held for a menu entry is held in the replay" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("shifted-entry");
        shown.perform(Motion().click(shown.named("Edit")));
        shown.perform(Motion().keyDown("shift").click(openMenuEntry(shown, "Delete")).keyUp("shift"));
        shown.replaysTo("for good\n");
    }

    TEST_CASE("a menu that stays open takes several choices" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("lasting-menu");
        const Spot report = shown.named("Report");
        shown.perform(Motion().click(shown.named("Columns")));
        shown.perform(Motion()
                          .click(openMenuEntry(shown, "Size"))
                          .click(openMenuEntry(shown, "Date"))
                          .key("Escape")
                          .click(report));
        shown.replaysTo("Size Date\n");
    }

    TEST_CASE("a combo's list that stays open takes several choices" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("lasting-combo");
        const Spot report = shown.named("Report");
        shown.perform(Motion().click(shown.named("Toppings")));
        shown.perform(Motion()
                          .click(openListItem(shown, "Capers"))
                          .click(openListItem(shown, "Olives"))
                          .key("Escape")
                          .click(report));
        shown.replaysTo("Olives Capers\n");
    }

    TEST_CASE("a combo that retranslates the app and itself replays" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("language");
        const Spot save = shown.named("Save");
        shown.perform(Motion().click(shown.named("Language")));
        shown.perform(Motion().click(openListItem(shown, "German")).click(save));
        shown.replaysTo("saved in Deutsch\n");
    }

    TEST_CASE("a key that makes a combo retranslate itself stays a key" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("language");
        const Spot save = shown.named("Save");
        shown.perform(Motion().key("Tab").key("Down").click(save));
        shown.replaysTo("saved in Deutsch\n");
    }

    TEST_CASE("the overflow of a toolbar outside a main window fires its action once" *
              doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("overflow");
        const Spot report = shown.named("Report");
        const Box bar = shown.hands.find(R"({"role":"toolbar"})");
        shown.perform(Motion().click({bar.x + bar.width - 6, bar.y + bar.height / 2}));
        shown.perform(Motion().click(openMenuEntry(shown, "Print")).click(report));
        shown.replaysTo("Print\nreported\n");
    }

    TEST_CASE("a file dialog's type filter is chosen" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("file-type");
        shown.perform(Motion().click(shown.named("Export")));
        shown.hands.awaitFocus("Export");
        const Spot name = shown.middleOf(R"({"id":"fileNameEdit"})");
        shown.perform(Motion().click(shown.middleOf(R"({"id":"fileTypeCombo"})")));
        shown.perform(Motion().click(openListItem(shown, "Drawing (*.svg)")).click(name).type("plan\n"));
        shown.replaysTo("plan as Drawing (*.svg)\n");
        CHECK(shown.actions() == "click choose_file");
    }

    TEST_CASE("an entry of a menu bar that has no menu is clicked" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("bar-command");
        shown.perform(Motion().click(shown.named("Run")));
        shown.replaysTo("ran\n");
    }

    TEST_CASE("a menu bar that hides itself gets its hover" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("hiding-menu-bar");
        const Spot corner = shown.cornerOf(R"({"id":"page"})");
        shown.perform(Motion().to(corner.moved(200, 200)).to(corner.moved(200, 34)));
        shown.perform(Motion().click(shown.middleOf(R"({"role":"menu","name":"Book"})")));
        shown.perform(Motion().click(openMenuEntry(shown, "Bookmark")));
        shown.replaysTo("bookmarked\n");
        CHECK(shown.actions() == "hover menu");
    }
}
