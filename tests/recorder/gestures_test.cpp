#include "tests/support/launched.h"

using namespace reprise;
using namespace reprise::testing;

TEST_SUITE("driving") {

    TEST_CASE("drags move rows, splitters, sliders and column borders, and files are dropped") {
        const Case app("dragging");
        app.write("a.txt", "a");
        app.steps(R"([
            {"action":"resize","target":{"role":"window"},"width":500},
            {"action":"drag","target":{"name":"Backlog","item":"Build"},"to":{"name":"Sprint"}},
            {"action":"drag","target":{"name":"Backlog","item":"Ship"},"to":{"name":"Sprint","item":"Build"},"side":"before"},
            {"action":"drag","target":{"name":"Order","item":"One"},"to":{"name":"Order","item":"Two"},"side":"after"},
            {"action":"drag","target":{"role":"splitter"},"by":[90,0]},
            {"action":"resize","target":{"name":"Sizes","column":"Name"},"width":160},
            {"action":"drag","target":{"name":"Level"},"by":[600,0]},
            {"action":"drop","target":{"name":"Inbox"},"path":"${run.dir}/a.txt"},
            {"action":"click","target":{"name":"Report"}}])");
        CHECK(app.events() ==
              "file a.txt\nReport\nPlan|Ship,Build|Two,One,Three|pane wide|column 160|level 10|width 500\n");
    }

    TEST_CASE("a drop that nothing takes fails, and leaves the row where it was") {
        const Case app("dragging");
        CHECK(app.failure("drag", R"({"target":{"name":"Backlog","item":"Plan"},"to":{"name":"Inbox"}})") ==
              Has("label 'Inbox' did not take the drop"));
        CHECK(app.failure("drop", R"({"timeout":0,"target":{"name":"Inbox"},"path":"/no/such"})") ==
              Has("does not exist"));
        app.click("Report");
        CHECK(app.events() == Has("Plan,Build,Ship||"));
    }

    TEST_CASE("a hover shows a hidden control, and a tooltip") {
        const Case app("dragging");
        CHECK(app.failure("click", R"({"timeout":0,"target":{"name":"Archive"}})") == Has("hidden"));
        CHECK(app.failure("expect", R"({"timeout":0,"target":{"role":"tooltip"}})") == Has("NOT_FOUND"));
        app.steps(R"([{"action":"hover","target":{"name":"Message"}},
                      {"action":"click","target":{"name":"Archive"}},
                      {"action":"hover","target":{"name":"Report"},
                       "checks":[{"target":{"role":"tooltip"},"text":"Writes it all down"}]}])");
        CHECK(app.events() == "Archive\n");
    }

    TEST_CASE("the items of a graphics scene are hit under zoom and rotation, and not through a cover") {
        const Case app("scene");
        CHECK(app.failure("click", R"({"timeout":0,"target":{"name":"Under"}})") ==
              Has("covered by shape 'Lid'"));
        app.steps(R"([{"action":"drag","target":{"role":"shape","name":"Start"},"by":[50,-30]},
                      {"action":"wheel","target":{"name":"Diagram"},"notches":2},
                      {"action":"click","target":{"name":"Turn"}},
                      {"action":"select","target":{"name":"Far"},"checks":[{"target":{"name":"Start"},"state":["!selected"]}]},
                      {"action":"click","target":{"name":"Start"}}])");
        CHECK(app.events() == "Start at 50,-30\nzoom in\nzoom in\nTurn\nFar at 1100,300\nStart at 50,-30\n");
    }

    TEST_CASE("the same files pass at scale 1.5 and 2, and from right to left") {
        for (const std::string& app : orderDesks()) {
            for (const std::string scale : {"1.5", "2", "mirrored"}) {
                CAPTURE(app);
                CAPTURE(scale);
                Sandbox box;
                Words command{"test",
                              inSource("fixtures/uitest/place-order.json"),
                              inSource("fixtures/uitest/orders/sort.json"),
                              inSource("fixtures/uitest/catalogue/filter-leaf.json"),
                              "--",
                              built(app)};
                if (scale == "mirrored")
                    command.emplace_back("-reverse");
                else
                    box.environment["QT_SCALE_FACTOR"] = scale;
                CHECK(box.reprise(command).out == Has("\n3 passed, 0 failed"));
            }
        }
    }
}
