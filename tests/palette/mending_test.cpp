#include "tests/palette/recording.h"

using namespace reprise;
using namespace reprise::testing;

TEST_SUITE("palette") {

    TEST_CASE("steps are recorded into the middle, with their checks, and the later ones stay") {
        const RecordingCase studio("gestures");
        for (const char* name : {"One", "Deep"})
            studio.inApp.clickNamed(name);
        studio.press("Steps");
        studio.choose("Click label 'Deep'");
        studio.press("Insert here");
        studio.inPalette.see("Recording before step 2.");
        studio.inApp.awaitFocus("Hard cases");
        studio.inApp.clickNamed("Fill");
        studio.check(R"({"name":"Town","role":"text"})", "shows 'Graz'");
        studio.inApp.clickNamed("One");
        studio.inPalette.see("3. Click button 'One'");
        studio.finish();
        CHECK(studio.app.recorded().starts_with(
            clickOn("One") + "\n" +
            R"({"action":"click","target":{"role":"button","name":"Fill"},"checks":[{)"));
        CHECK(studio.app.text("recording", R"({"op":"history"})") == Has("saw after step 2: ~"));
        studio.app.must("run_recorded_test", R"({"name":"t"})");
        CHECK(studio.app.events() == "One\nFill\nOne\ndeep\n");
    }

    TEST_CASE("each kind of failed check accepts what the app shows, and that can be undone") {
        const Studio studio({built("order-desk")});
        studio.app.must("recording", R"({"op":"load","test":{"version":2,"steps":[
            {"action":"click","target":{"name":"Products","row":{"Product":"Notebook"}}},
            {"action":"click","target":{"name":"Add to cart"},"checks":[
                {"target":{"name":"Total"},"contains":"9.99","properties":{"wordWrap":true},"soft":true,"timeout":50},
                {"target":{"name":"Cart","role":"table"},"rows":5,"state":["disabled"],"table":[["x"]],"soft":true,"timeout":50},
                {"target":{"name":"Total"},"picture":"total","timeout":50}]}]}})");
        studio.app.must("expect", R"({"target":{"name":"Remove"},"picture":"total","update":true})");
        const std::string before = studio.app.recorded();
        const std::string oldPicture = studio.read("uitest/pictures/total.png");
        studio.press("Steps");
        for (const std::string check : {"2.1", "2.2", "2.3"}) {
            studio.press("Replay");
            studio.inPalette.see("Check " + check + " failed. Is the app right?");
            studio.press("Accept what it shows");
            studio.inPalette.see("Check " + check + " now expects");
        }
        studio.press("Replay");
        studio.inPalette.see("2 steps passed");
        const std::string after = studio.app.recorded();
        CHECK(after == Has(R"("text":"2.75","properties":{"wordWrap":"false"})"));
        CHECK(after == Has(R"("state":["!disabled"],"rows":1,"table":[["Notebook","1","2.75","2.75"]])"));
        CHECK(after == Has(R"("picture":"total-2")"));
        CHECK(studio.read("uitest/pictures/total.png") == oldPicture);
        for (int undone = 0; undone < 3; ++undone)
            studio.app.must("recording", R"({"op":"undo"})");
        CHECK(studio.app.recorded() == before);
    }

    TEST_CASE("what the app has shown only since a check failed is not accepted; a text gets more lines") {
        const RecordingCase studio("gestures");
        studio.app.must("recording", R"({"op":"load","test":{"version":2,"steps":[
            {"checks":[{"target":{"name":"Town","role":"text"},"text":"Li\u00a0nz\nWien","timeout":50}]}]}})");
        studio.press("Steps");
        studio.press("Replay");
        studio.inPalette.see("Is the app right?");
        studio.app.click("Fill");
        studio.press("Accept what it shows");
        studio.inPalette.see("no longer shows what check 1.1 saw");
        studio.inPalette.click(R"({"role":"list","row":1})");
        studio.press("Edit");
        studio.reply("\nGraz");
        studio.inPalette.keys({"BackSpace", "ctrl+Return"});
        eventually("it has three lines",
                   [&] { return studio.app.recorded() == Has("\"Li\u00a0nz\\nWien\\nGraz\""); });
    }

    TEST_CASE("tests are searched, show their last result whoever ran them, and open their trace") {
        // A real browser would take the focus from the next test.
        const RecordingCase studio("gestures", {"launch", "--fresh"}, {{"PATH", "bin:/usr/bin:/bin"}});
        studio.write("bin/xdg-open", "#!/bin/sh\ncp \"${1#file://}\" opened.html\n");
        fs::permissions(studio / "bin/xdg-open", fs::perms::owner_all);
        const auto writeTest = [&](const std::string& name, const std::string& town) {
            studio.write("uitest/" + name + ".json",
                         R"({"version":1,"steps":[{"action":"click","target":{"name":"Fill"},"checks":[
                             {"target":{"name":"Town","role":"text"},"timeout":50,"text":")" +
                             town + "\"}]}]}");
        };
        writeTest("graz", "Graz");
        writeTest("linz", "Linz");
        Words test{"test", "--"};
        std::ranges::copy(hardCase("gestures"), std::back_inserter(test));
        CHECK(studio.reprise(test).out == Has("1 passed, 1 failed"));
        writeTest("wien", "Wien");
        const auto search = [&](const std::string& words, const std::string& found) {
            INFO(words, " finds ", found);
            studio.inPalette.clickNamed("Search");
            studio.inPalette.awaitFocus("Reprise");
            studio.inPalette.keys({"ctrl+a"});
            studio.inPalette.type(words);
            studio.inPalette.see("\"" + words + "\"");
            studio.inPalette.see(found);
        };
        studio.press("Steps");
        studio.press("Tests");
        studio.inPalette.see("3 rows");
        for (const auto& [words, found] :
             {std::pair("passed", "graz"), {"not run", "wien"}, {"FAILED 1.1", "linz"}}) {
            search(words, std::string("row \"") + found);
            studio.inPalette.see("1 row");
        }
        studio.choose("linz");
        studio.press("Open trace");
        studio.inPalette.see("The trace is ");
        eventually("the trace is opened", [&] { return studio.read("opened.html") == Has("Linz"); });

        writeTest("linz", "Graz");
        studio.press("Back");
        studio.inApp.awaitFocus("Hard cases");
        studio.press("Tests");
        search("changed since", "row \"linz");
        studio.choose("linz");
        studio.press("Run");
        studio.inPalette.see("1 step passed");
        studio.inApp.awaitFocus("Hard cases");
        studio.press("Tests");
        search("passed", "2 rows");
    }
}
