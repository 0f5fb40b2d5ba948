#include "tests/palette/recording.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

struct WithWindows : Studio {
    WithWindows() : Studio(pythonApp("fixtures/pyqt/windows.py")) { inApp.awaitFocus("Windows"); }

    Box paletteBox() const { return inPalette.find(R"({"role":"window"})"); }
    bool covers(const std::string& title) const {
        const Box bar = paletteBox();
        const Box window = inApp.find(R"({"role":"window","name":")" + title + "\"}");
        return bar.x < window.x + window.width && window.x < bar.x + bar.width &&
               bar.y < window.y + window.height && window.y < bar.y + bar.height;
    }
    void open(const std::string& title) const {
        inApp.click(R"({"role":"button","name":")" + title + "\"}");
        inApp.awaitFocus(title);
    }
    /// Only a palette that is on top gets the clicks.
    void showAndHideSteps() const {
        eventually("the palette is the topmost window", [&] {
            return run({"sh", "-c",
                        "xprop -id $(xprop -root _NET_CLIENT_LIST_STACKING | awk '{print $NF}') WM_NAME"})
                       .out == Has("\"Reprise\"");
        });
        press("Steps");
        inPalette.see("list \"Steps\"");
        press("Steps");
        eventually("the steps go", [&] { return palette.text("snapshot") != Has("list \"Steps\""); });
    }
};

} // namespace

// This suite runs under openbox and under xfwm4.
TEST_SUITE("literal") {

    TEST_CASE("the palette stays above a large modal dialog, and above a window that fills the screen" *
              doctest::skip(!withSystemQt)) {
        const WithWindows studio;
        studio.open("Large");
        REQUIRE(studio.covers("Large"));
        studio.showAndHideSteps();
        studio.inApp.clickNamed("Accept");
        studio.inApp.awaitFocus("Windows");
        studio.inApp.clickNamed("Fill the screen");
        eventually("it fills the screen",
                   [&] { return studio.inApp.find(R"({"role":"window"})").width == 1700; });
        studio.showAndHideSteps();
        studio.open("Large");
        studio.showAndHideSteps();
        CHECK(studio.app.events() == "Large\nAccept\nFill the screen\nLarge\n");
    }

    TEST_CASE("the palette makes way for a window and stays there, and no replay moves it" *
              doctest::skip(!withSystemQt)) {
        const WithWindows studio;
        studio.press("Steps");
        studio.inPalette.see("list \"Steps\"");
        const Box first = studio.paletteBox();
        studio.open("Beside");
        eventually("it makes way", [&] { return !studio.covers("Beside") && !studio.covers("Windows"); });
        const int left = studio.paletteBox().x;
        CHECK(left != first.x);
        studio.inApp.clickNamed("Close");
        studio.inApp.awaitFocus("Windows");
        studio.open("Beside");
        studio.inApp.clickNamed("Close");
        studio.inApp.awaitFocus("Windows");
        studio.inPalette.see("row \"Click button 'Close'\"");
        CHECK(studio.paletteBox().x == left);

        // Where it was at first, the second window will open under it.
        studio.inApp.xdotool({"getwindowfocus", "windowmove", "40", "40"});
        eventually("it goes along", [&] { return studio.paletteBox().x < left; });
        studio.press("Stepwise");
        studio.press("Replay");
        studio.inPalette.see("Paused before step 1.");
        const Box next = studio.inPalette.find(R"({"name":"Next"})");
        for (const char* step : {"2", "3", "4"}) {
            studio.inApp.clickAt(next.x + next.width / 2, next.y + next.height / 2);
            studio.inApp.xdotool({"mousemove", "1690", "990"});
            studio.inPalette.see(std::string("Paused before step ") + step);
            CHECK(studio.inPalette.find(R"({"name":"Next"})") == next);
        }
        CHECK(studio.covers("Beside"));
        CHECK(studio.app.events() == "Beside\nClose\nBeside\n");
    }
}
