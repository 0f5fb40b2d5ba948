#include "tests/support/live_demonstration.h"

using namespace reprise;
using namespace reprise::testing;

TEST_SUITE("literal") {

    TEST_CASE("the replay waits for the answer that the person waited for" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("game");
        const Spot undo = shown.named("Undo");
        shown.perform(Motion().click(shown.named("Play")));
        shown.awaitEvent("answered");
        shown.perform(Motion().click(undo));
        shown.replaysTo("answered\nundo when moved\n");
        CHECK(shown.actions() == "click wait click");
        CHECK(shown.steps() == Has(R"("while":["thinking"])"));
        CHECK(shown.steps() != Has("clock"));
        CHECK(shown.reprise({"log", "show", "1"}).out == Has(R"(~ label "moved" #status)"));
    }

    TEST_CASE("the replay waits for a progress dialog, also at its end" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("progress");
        const Spot report = shown.named("Report");
        const Spot start = shown.named("Import");
        shown.perform(Motion().click(start));
        shown.awaitEvent("imported");
        shown.hands.awaitFocus("Literal");
        shown.perform(Motion().click(report).click(start));
        shown.replaysTo("imported\nreported\nimported\n");
        CHECK(shown.actions() == "click wait click click wait");
    }

    TEST_CASE("a recording ends in a file dialog that has come late" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("late-file-dialog");
        shown.perform(Motion().click(shown.named("Start")));
        shown.awaitEvent("asking");
        shown.replaysTo("asking\n");
        CHECK(shown.actions() == "click wait");
    }

    TEST_CASE("the replay waits for work that shows no text" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("silent-game");
        const Spot undo = shown.named("Undo");
        shown.perform(Motion().click(shown.named("Play")));
        shown.awaitEvent("score 2");
        shown.perform(Motion().click(undo));
        shown.replaysTo("score 1\nscore 2\nundo at 2\n");
        CHECK(shown.actions() == "click wait click");
        CHECK(shown.steps() == Has(R"("until":"idle")"));
    }

    TEST_CASE("a step that blocks the app for long gets a timeout to match" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("slow-export");
        shown.perform(Motion().click(shown.named("Export")));
        shown.replaysTo("exported\n");
        CHECK(shown.steps() == Has(R"("timeout":)"));
    }

    TEST_CASE("what a menu changes as it opens is not waited for before it" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("pausing-menu");
        const Spot game = shown.named("Game");
        shown.perform(Motion().click(shown.named("Start")).think().click(game).think());
        shown.perform(Motion().click(shown.middleOf(R"({"name":"Hint","window":"popup"})")));
        shown.replaysTo("hint\n");
        CHECK(shown.actions() == "click menu");
    }

    TEST_CASE("a clock is never waited for" * doctest::skip(!withSystemQt)) {
        WidgetsDemonstration shown("ticking");
        for (const char* button : {"Start", "Lap"}) {
            shown.perform(Motion().click(shown.named(button)));
            for (int ticks = 0; ticks < 4; ++ticks) {
                const std::string before = shown.app.text("snapshot");
                eventually("the clock ticks", [&] { return shown.app.text("snapshot") != before; });
            }
        }
        shown.replaysTo("Start\nLap\n");
        INFO(shown.steps());
        CHECK(shown.actions() == "click click");
    }
}
