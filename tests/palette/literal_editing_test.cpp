#include "tests/support/live_demonstration.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

/// The place before a character of an editor that the app has laid out as a grid. Both count from 0.
Spot caretSpot(Spot corner, int line, int character) {
    return corner.moved(character * 12 + 1, line * 24 + 12);
}

} // namespace

TEST_SUITE("literal") {

    TEST_CASE("an editor indents once, and a console's output is not run" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("code");
        shown.perform(Motion()
                          .click(shown.named("Code"))
                          .type("if a:\nb()\nc(x")
                          .key("BackSpace")
                          .type(")")
                          .click(shown.named("Console"))
                          .type("ls\npwd\n")
                          .click(shown.named("Report")));
        shown.replaysTo("ran ls\nran pwd\nif a:|    b()|    c()\n");
        CHECK(shown.steps() == Has(R"("text":"if a:\nb()\nc()"));
        CHECK(shown.steps() == Has(R"("text":"ls\npwd\n")"));
    }

    TEST_CASE("formatting stays with the words that it was given to" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("rich-text");
        const Spot corner = shown.cornerOf(R"({"name":"Letter"})");
        shown.perform(Motion()
                          .click(caretSpot(corner, 0, 7), 2)
                          .click(shown.named("Bold"))
                          .key("End")
                          .type(" and ")
                          .key("ctrl+i")
                          .type("soft")
                          .click(shown.named("Report")));
        shown.replaysTo("make *this* loud and /soft/\n");
    }

    TEST_CASE("caret clicks and selections are anchored to the text" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("prose");
        const Spot corner = shown.cornerOf(R"({"name":"Prose"})");
        shown.perform(Motion()
                          .click(caretSpot(corner, 0, 3))
                          .type(",")
                          .drag({caretSpot(corner, 1, 5), caretSpot(corner, 1, 9)})
                          .type("5")
                          .click(caretSpot(corner, 2, 5))
                          .keyDown("shift")
                          .click(caretSpot(corner, 2, 11))
                          .keyUp("shift")
                          .key("Delete")
                          .click(shown.named("Report")));
        shown.replaysTo("one, two three|four 5 six|seven nine\n");
        CHECK(shown.steps() == Has(R"("caret":)"));
        CHECK(shown.steps() != Has(R"("point":)"));
        CHECK(shown.steps() != Has(R"("by":)"));
    }

    TEST_CASE("a choice in a completer is a choice, by pointer and by keys" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("completer");
        const Spot report = shown.named("Report");
        shown.perform(Motion().click(shown.named("Author")).type("Au"));
        shown.perform(Motion()
                          .click(shown.middleOf(R"({"role":"list","window":"popup","item":"Auster"})"))
                          .key("ctrl+a")
                          .type("B"));
        shown.hands.see("Bronte");
        shown.perform(Motion().key("Down").key("Down").key("Return").click(report));
        shown.replaysTo("chose Auster\nchose Bronte\nBronte\n");
    }

    TEST_CASE("a shortcut of one letter is replayed without Shift, and the keypad keeps its Enter" *
              doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("letter-shortcuts");
        shown.perform(Motion().key("b").key("shift+b").key("ctrl+k").key("l").key("KP_Enter").key("Return"));
        shown.replaysTo("B\nShift+B\nCtrl+K, L\nEnter\nReturn\n");
    }

    TEST_CASE("a click some time after a double click is no triple click" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("prose");
        const Spot word = shown.cornerOf(R"({"name":"Prose"})").moved(61, 12);
        const Spot report = shown.named("Report");
        shown.perform(Motion().click(word, 2).think().click(word).type("X").click(report));
        shown.replaysTo("one tXwo three|four five six|seven eight nine\n");
    }

    TEST_CASE("letters with a pause between them each start a search in a list" *
              doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("search-list");
        shown.perform(Motion().type("m").think().type("w"));
        shown.replaysTo("Main window\nWidget\n");
    }

    TEST_CASE("a spin box that takes typing late is stepped as it was" * doctest::skip(!withSystemQt)) {
        const char* app = nullptr;
        SUBCASE("with keyboardTracking off") {
            app = "untracked-spin";
        }
        SUBCASE("of the app's own kind") {
            app = "own-spin";
        }
        WidgetsDemonstration shown(app);
        const Box box = shown.hands.find(R"({"name":"Position"})");
        shown.perform(Motion().click({box.x + box.width - 6, box.y + 5}).key("Up").wheelDown());
        shown.replaysTo("at 1\nat 2\nat 1\n");
    }

    TEST_CASE("a key at the start of a field leaves its text incomplete" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("jump-size");
        const Spot report = shown.named("Report");
        shown.perform(Motion()
                          .click(shown.named("Jump"))
                          .key("Home")
                          .key("Delete")
                          .type("7")
                          .key("BackSpace")
                          .click(report));
        shown.replaysTo("0\n");
    }

    TEST_CASE("a shortcut that the app takes from a field is a step" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("prompt");
        const Spot report = shown.named("Report");
        shown.perform(
            Motion().click(shown.named("Command")).type("ab").key("ctrl+a").type("c").click(report));
        shown.replaysTo("output selected\nabc\n");
        CHECK(shown.actions() == "type press type click");
    }
}
