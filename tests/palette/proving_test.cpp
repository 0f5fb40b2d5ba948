#include "tests/palette/recording.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

struct ShownCart : Studio {
    explicit ShownCart(const Words& command = {"record", "t"},
                       const Words& appCommand = {built("order-desk")})
        : Studio(appCommand, command) {
        inApp.awaitFocus("Order Desk");
        inApp.click(R"({"name":"Products","row":{"Product":"Notebook"}})");
        inPalette.see("1. Click");
        inApp.clickNamed("Add to cart");
        inPalette.see("shows '2.75'");
    }
    std::size_t exportedChecks() const {
        std::size_t count = 0;
        const json::value test = parseJson(read("uitest/t.json"));
        for (const json::value& step : test.at("steps").as_array())
            count += step.as_object().contains("checks") ? step.at("checks").as_array().size() : 0;
        return count;
    }
};

} // namespace

TEST_SUITE("palette") {

    TEST_CASE("Done offers a proof, whose checks are accepted one by one or all at once, and exported") {
        const ShownCart studio;
        studio.finish();
        studio.inPalette.see("The recording is saved.");
        CHECK(studio.app.text("recording", R"({"op":"history"})") != Has("proof"));
        studio.press("Prove");
        studio.inPalette.see("label \"Proved\"");
        studio.inPalette.see("The test passed without step 2");
        CHECK(studio.exportedChecks() == 0);
        studio.press("'Total' shows '2.75'");
        studio.inPalette.see("Saved uitest/t.json");
        CHECK(studio.exportedChecks() == 1);
        studio.press("Accept all");
        eventually("the others are exported", [&] { return studio.exportedChecks() > 2; });
        CHECK(studio.reprise({"test"}).code == 0);
    }

    TEST_CASE("record --prove shows the first step that differs, also on the terminal, and a proof can be "
              "stopped") {
        // Once `hold` is there the app never comes up, so the proof cannot end before Stop is pressed.
        const TemporaryFolder shared;
        const fs::path hold = shared.path() / "hold";
        const ShownCart studio(
            {"record", "t", "--prove"},
            {"sh", "-c", R"([ -e "$1" ] && exec tail -f /dev/null; exec "$0")", built("order-desk"), hold});
        studio.app.must(
            "recording",
            R"({"op":"edit","n":2,"step":{"target":{"name":"Products","row":{"Product":"Stapler"}}}})");
        studio.press("Done");
        studio.inPalette.see("Step 2 differs");
        for (const char* part :
             {"label \"Shown\"", "label \"Replayed\"", "Notebook", "Stapler", "Open both sides"})
            studio.inPalette.see(part);
        CHECK(studio.palette.text("snapshot") != Has("No picture"));
        CHECK(studio.palette.host.err() == Has("reprise: DIFFERS\n  step 2: "));
        fs::create_directory(hold);
        studio.press("Prove as it is now");
        studio.press("Stop");
        studio.inPalette.see("The proof was stopped.");
        CHECK(studio.palette.host.err() != Has("PROVED"));
    }

    TEST_CASE("a step that a proof heals is shown and exported, although the app has gone" *
              doctest::skip(!withSystemQt)) {
        const Studio studio(pythonApp("fixtures/pyqt/edits.py"), {"record", "t", "--prove"});
        studio.inApp.awaitFocus("Edits");
        studio.inApp.click(R"({"role":"text"})");
        studio.inApp.keys({"a", "b", "BackSpace", "c"});
        studio.inApp.clickNamed("Count");
        studio.inPalette.see("shows '4 edits'");
        studio.press("Done");
        studio.inPalette.see("Proving…");
        REQUIRE(studio.run({"sh", "-c", "kill " + std::to_string(studio.app.appPid())}).code == 0);
        studio.inPalette.see("Step 1 was healed.");
        CHECK(studio.read("uitest/t.json") == Has(R"("action": "keys")"));
        CHECK(studio.palette.host.err() == Has("reprise: HEALED"));
    }
}
