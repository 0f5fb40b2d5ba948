#include "tests/palette/recording.h"

using namespace reprise;
using namespace reprise::testing;

TEST_SUITE("palette") {

    TEST_CASE("an error of the app shows in the palette at once, and the export allows it") {
        const RecordingCase studio("bugs");
        studio.inApp.clickNamed("Critical");
        studio.inPalette.see("cannot write record 4711");
        studio.finish();
        CHECK(member(parse(studio.read("uitest/t.json")), "allow") == Has("cannot write record"));
        studio.app.must("run_recorded_test", R"({"name":"t"})");
    }

    TEST_CASE("a value that the app takes back on Enter is recorded so that it replays") {
        const RecordingCase studio("unwilling");
        studio.inApp.click(R"({"role":"text","name":"Locked"})");
        studio.inApp.type("er\n");
        studio.recorded(
            {R"({"action":"type","target":{"role":"text","name":"Locked"},"text":"older","commit":true,"waive":["typed-value"]})"});
        studio.finish();
        studio.app.must("run_recorded_test", R"({"name":"t"})");
    }

    TEST_CASE("typing into a widget of the app's own that hides its text is recorded as a secret") {
        const RecordingCase studio("keypad");
        studio.inApp.clickNamed("PIN");
        studio.inApp.type("zq7");
        studio.inApp.clickNamed("Unlock");
        eventually("the app has got the keys", [&] { return studio.app.events() == "Unlock\nzq7\n"; });
        eventually("the click is recorded", [&] { return studio.app.recorded() == Has("Unlock"); });
        CHECK(studio.app.recorded() == Has(R"("secret":)"));
        CHECK(studio.app.recorded() != Has(R"("press")"));
        CHECK(studio.app.text("recording", R"({"op":"history"})") != Has("zq7"));
    }
}
