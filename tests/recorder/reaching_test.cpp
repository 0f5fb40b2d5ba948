#include "tests/support/launched.h"

using namespace reprise;
using namespace reprise::testing;

TEST_SUITE("driving") {

    TEST_CASE("a click that enters exec returns with pending, and every level can be answered") {
        const Case app("dialogs");
        CHECK(member(app.click("Erase"), "pending") ==
              Has(R"("title":"Erase","message":"Erase everything?")"));
        CHECK(member(app.must("answer", R"({"button":"Yes"})"), "pending") == Has("This cannot be undone."));
        app.must("expect", R"({"target":{"role":"dialog"},"contains":"cannot be undone"})");
        CHECK(app.failure("expect", R"({"target":{"role":"dialog"},"contains":"everything","timeout":0})") ==
              Has("EXPECTATION"));
        CHECK(app.failure("answer", R"({"button":"Yes","timeout":0})") ==
              Has("has no button 'Yes' buttons: "));
        CHECK(!app.must("answer", R"({"button":"OK"})").contains("pending"));
        app.click("Erase");
        app.must("answer", R"({"button":"escape"})");
        CHECK(app.events() == "Erase\nfirst yes\nerased\nErase\nkept\n");
    }

    TEST_CASE("a dialog shown before the main loop can be answered") {
        const Case app("early-dialog");
        app.must("answer", R"({"button":"Yes"})");
        app.click("Begin");
        CHECK(app.events() == "agreed\nBegin\n");
    }

    TEST_CASE("nothing fires on a target that is out of reach, and the failure names what is in the way") {
        const Case app("obstacles");
        const auto obstacle = [&](const std::string& name) {
            return app.failure("click",
                               R"({"timeout":50,"target":{"role":"button","name":")" + name + "\"}}");
        };
        CHECK(obstacle("Hidden") == Has("NOT_ACTIONABLE: button 'Hidden' is hidden"));
        CHECK(obstacle("Disabled") == Has("NOT_ACTIONABLE: button 'Disabled' is disabled"));
        CHECK(obstacle("Covered") == Has("NOT_ACTIONABLE: button 'Covered' is covered by label 'Loading…'"));
        CHECK(obstacle("Elsewhere") == Has("hidden in tab 'Advanced'"));
        CHECK(obstacle("Plian") ==
              Has(R"(NOT_FOUND: found no button 'Plian' near: {"role":"button","name":"Plain"})"));
        app.click("Ask");
        CHECK(obstacle("Plain") ==
              Has("NOT_ACTIONABLE: button 'Plain' is behind dialog 'Notice' ('Read this first.')"));
        CHECK(app.events() == "Ask\n");
        CHECK(app.recorded() == R"({"action":"click","target":{"role":"button","name":"Ask"}})"
                                "\n");
    }

    TEST_CASE("input that had no effect is not a success") {
        const Case app("obstacles");
        CHECK(app.failure("click", R"({"timeout":0,"target":{"name":"Shy"}})") == Has("did not fire"));
        CHECK(app.failure("check", R"({"timeout":0,"target":{"name":"Stubborn"}})") ==
              Has("did not become checked"));
        CHECK(app.failure("type", R"({"target":{"name":"Digits"},"text":"1x2"})") == Has("it shows '12'"));
        CHECK(app.failure("type", R"({"timeout":0,"target":{"name":"Locked"},"text":"x"})") ==
              Has("read-only"));
        CHECK(app.failure("type", R"({"target":{"name":"Plain"},"text":"x"})") == Has("takes no text"));
        CHECK(app.events().empty());
        CHECK(app.recorded().empty());
    }

    TEST_CASE("a list of completions does not stand in the next step's way") {
        const Case app("obstacles");
        CHECK(member(app.must("type", R"({"target":{"name":"City"},"text":"Vi"})"), "changed") ==
              Has("+ list"));
        app.click("Plain");
        CHECK(app.events() == "Plain\n");
    }

    TEST_CASE("a target that is scrolled out, far down or in a closed branch is brought into view") {
        const Case app("far");
        app.click("Button 55");
        app.steps(R"([{"action":"click","target":{"role":"list","item":"Line 900"}},
                  {"action":"select","target":{"role":"tree"},"item":["Europe","Austria","Graz"]},
                  {"action":"click","target":{"role":"tree","item":["Asia","Japan"]}},
                  {"action":"scroll","target":{"name":"Lines"},"to":"top"}])");
        CHECK(app.events() == "Button 55\nLine 900\nGraz\nJapan\n");
        CHECK(app.text("snapshot", R"({"target":{"name":"Lines"}})") == Has("row \"Line 1\""));
        app.must("scroll", R"({"target":{"name":"Lines"},"to":{"name":"Lines","item":"Line 500"}})");
        CHECK(app.text("snapshot", R"({"target":{"name":"Lines"}})") == Has("row \"Line 500\""));
    }

    TEST_CASE("a twin clicked by ref is recorded with a target of its own, and a stale ref is refused") {
        const Case app("twins");
        CHECK(app.failure("click", R"({"timeout":0,"target":{"name":"Apply"}})") ==
              Has(R"("scope":["section:Right"])"));
        const std::string right = app.ref("section \"Right\" ");
        const std::string apply = textAt(app.must("read", R"({"target":{"name":"Apply","nth":2}})"), "ref");
        const json::object recorded =
            objectAt(app.must("click", R"({"target":{"ref":")" + apply + "\"}}"), "recorded");
        CHECK(member(recorded, "target") == R"({"role":"button","name":"Apply","scope":["section:Right"]})");
        app.must("do_action", "{\"action\":" + compactJson(recorded) + "}");
        const std::string once = R"({"target":{"ref":")" + app.ref("\"Once\"") + "\"}}";
        app.must("click", once);
        CHECK(app.failure("click", once) == Has("is stale"));
        CHECK(app.events() == "Apply\nRight\nApply\nRight\nOnce\n");
        CHECK(app.ref("section \"Right\" ") == right);
        CHECK(member(app.must("click", R"({"target":{"name":"Apply","nth":1}})"), "recorded") ==
              Has("\"fragile\":true"));
    }

    TEST_CASE("a cell behind a sort proxy is found by content, also when replay sees the reverse order") {
        Sandbox box;
        {
            const Launched app(box, hardCase("proxy"));
            const std::string apple = app.ref("row \"Apple");
            app.must("type", R"({"target":{"ref":")" + apple + R"(","column":"Count"},"text":"9"})");
            app.must("expect",
                     R"({"target":{"name":"Stock","column":"Fruit"},"values":["Pear","Plum","Apple"]})");
            CHECK(app.ref("row \"Apple") == apple);
            CHECK(app.recorded() == Has(R"("row":{"Fruit":"Apple"},"column":"Count")"));
            app.must("recording", R"({"op":"delete","n":"1.1"})");
            app.must("export_recorded_test", R"({"name":"edit"})");
        }
        box.environment["REVERSED"] = "1";
        const Launched app(box, hardCase("proxy"));
        app.must("run_recorded_test", R"({"name":"edit"})");
        CHECK(app.events() == "Apple=9\nApple=9\n");
    }

    TEST_CASE("a combo takes the exact item, and a temporary context menu opens once") {
        const Case app("dialogs");
        app.steps(R"([{"action":"select","target":{"name":"Colour"},"item":"Blue"},
                  {"action":"context_menu","target":{"name":"Canvas"},"path":["Arrange","To back"]}])");
        CHECK(app.events() == "Blue\nmenu opened\nTo back\n");
        CHECK(app.failure("select", R"({"timeout":0,"target":{"name":"Colour"},"item":"Blue gr"})") ==
              Has("near: 'Blue green', 'Blue grey'"));
        CHECK(app.failure("context_menu", R"({"timeout":0,"target":{"name":"Canvas"},"path":["Paste"]})") ==
              Has("'Paste' is disabled"));
        app.click("Save");
        CHECK(app.events() == "Blue\nmenu opened\nTo back\nmenu opened\nSave\n");
    }

    TEST_CASE("a table of 100,000 rows costs its visible rows, and a snapshot says what it left out") {
        const Case app("huge");
        const std::string first = app.text("snapshot");
        CHECK(first.size() <= 8000);
        CHECK(first == Has("100000 rows"));
        CHECK(first == Has("more lines left out"));
        app.click("Count");
        CHECK(std::stoi(app.events().substr(6)) < 100);

        std::string all;
        for (std::string page = first;;
             page = app.text(
                 "snapshot",
                 "{\"offset\":" + std::to_string(std::stoi(page.substr(page.rfind("\"offset\":") + 9))) +
                     "}")) {
            all += page;
            if (page != Has("\"offset\":"))
                break;
        }
        for (int number = 1; number <= 600; ++number)
            REQUIRE(all == Has("\"Filler number " + std::to_string(number) + "\""));
        CHECK(app.text("snapshot", R"({"find":"r99999c2"})") == Has("row \"R99999C1 | R99999C2"));
        CHECK(member(app.must("read", R"({"target":{"name":"Huge"},"fromRow":70000,"maxRows":1})"),
                     "cells") == R"([["R70000C1","R70000C2","R70000C3"]])");
        app.must("click", R"({"target":{"name":"Huge","row":{"1":"R99999C1"},"column":3}})");
        CHECK(app.events() == Has("R99999C3\n"));
    }

    TEST_CASE("widgets in cells are read and recorded through their row") {
        const Case app("embedded");
        const std::string stop =
            textAt(app.must("read", R"({"target":{"role":"button","name":"Stop","nth":2}})"), "ref");
        CHECK(member(app.must("click", R"({"target":{"ref":")" + stop + "\"}}"), "recorded") ==
              Has(R"("row":{"Job":"job 1"},"column":"Action")"));
        app.must("click", R"({"target":{"name":"Jobs","row":{"Job":"job 28"},"column":"Action"}})");
        CHECK(app.events() == "stop 1\nstop 28\n");
        CHECK(
            app.failure("expect",
                        R"({"target":{"name":"Jobs","column":"Tries"},"sorted":"ascending","timeout":0})") ==
            Has("it lists '0, 1, 2, 0"));
        CHECK(app.text("snapshot") == Has("row \"job 28 | 1 | Stop\""));
    }

    TEST_CASE("what the app takes back is no success, and what is folded away is handled") {
        const Case app("embedded");
        CHECK(app.failure("select", R"({"target":{"name":"Stuck"},"item":"two","timeout":0})") ==
              Has("did not keep the item"));
        CHECK(app.failure("type",
                          R"({"target":{"name":"Fixed","row":1,"column":2},"text":"new","timeout":0})") ==
              Has("still shows 'old'"));
        CHECK(app.failure("expect", R"({"target":{"name":"Shut pane"},"timeout":0})") ==
              Has("in a collapsed pane"));
        CHECK(member(app.must("read", R"({"target":{"role":"list"}})"), "target") ==
              R"({"role":"list","id":"orders"})");
        app.click("Tool 29");
        app.steps(
            R"([{"action":"click","target":{"id":"status"}},{"action":"click","target":{"name":"Help"}}])");
        CHECK(app.events() == "tool 29\nhelp\n");
    }

    TEST_CASE("what changes out of sight, or with no event at all, is still seen") {
        const Case app("silent");
        app.click("Top");
        CHECK(member(app.click("Change"), "changed") == Has(R"(~ checkbox \"Far\" checked)"));
        app.steps(R"([{"action":"expect","target":{"name":"Old"},"shown":false,"timeout":0},
  {"action":"type","target":{"name":"New"},"text":"a","timeout":0},
  {"action":"type","target":{"role":"text","name":"Town"},"text":"b","timeout":0}])");
        CHECK(app.failure("click", R"({"target":{"name":"Top"},"timeout":0})") == Has("AMBIGUOUS"));
    }

    TEST_CASE("a PyQt6 script is driven like any app" * doctest::skip(!withSystemQt)) {
        const Sandbox box;
        const Launched app(box, pythonApp("fixtures/pyqt/greeter.py"));
        app.must("type", R"({"target":{"role":"text","name":"Name"},"text":"Zoë"})");
        app.click("Greet");
        CHECK(app.events() == "Hello, Zoë\n");
    }

    TEST_CASE("the real pointer stays put, and an app is driven while another covers it") {
        const Case app("gallery");
        const Case cover("gallery");
        const std::string before = screen().empty() ? "" : app.run({"xdotool", "getmouselocation"}).out;
        app.steps(
            R"([{"action":"type","target":{"name":"Name"},"text":"under"},{"action":"press","keys":"Ctrl+B"},
                  {"action":"menu","path":["View","Zoom","50%"]}])");
        CHECK(app.file("state.txt") == Has("Name=under\n"));
        CHECK(app.events() == "Bumps 1\nZoom 50%\n");
        CHECK(cover.events().empty());
        if (!screen().empty())
            CHECK(app.run({"xdotool", "getmouselocation"}).out.substr(0, 12) == before.substr(0, 12));
    }
}
