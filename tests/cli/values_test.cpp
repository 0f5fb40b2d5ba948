#include "formats/base/text.h"
#include "tests/support/launched.h"
#include <set>

using namespace reprise;
using namespace reprise::testing;

namespace {

constexpr const char* placeOrder = R"([{"action":"select","target":{"role":"tab","name":"Shop"}},
    {"action":"click","target":{"name":"Products","row":{"Product":"Notebook"}}},
    {"action":"click","target":{"name":"Add to cart"}},{"action":"click","target":{"name":"Check out"}},
    {"action":"answer","button":"Next"},{"action":"answer","button":"Next"},
    {"action":"answer","button":"Place order","checks":[{"target":{"id":"status"},"contains":"Placed"}]},
    {"action":"select","target":{"role":"tab","name":"Orders"}}])";

} // namespace

TEST_SUITE("values") {
    TEST_CASE("place an order, then find its row: linked while recording, it passes twice on the same app") {
        const Sandbox box;
        const Launched app(box, {built("order-desk")});
        app.steps(placeOrder);
        CHECK(textAt(app.must(
                         "context_menu",
                         R"({"target":{"role":"table","row":{"Order":"A-1009"}},"path":["Mark as","Paid"]})"),
                     "linked") == Has("${order}"));
        CHECK(app.recorded() == Has(R"("row":{"Order":"${order}"})"));
        app.must("export_recorded_test", R"({"name":"t"})");
        app.must("export_test", R"({"name":"t"})");
        CHECK(box.read("uitest/t.cpp") == Has(R"(.row({{"Order", order}}))"));

        app.must("recording", R"({"op":"unlink","n":8})");
        CHECK(app.recorded() == Has(R"("row":{"Order":"A-1009"})"));
        CHECK(app.recorded() != Has("remember"));

        CHECK(box.reprise({"test", "--port", std::to_string(app.port), "--repeat", "2"}).out ==
              Has("2 passed, 0 failed"));
        CHECK(member(app.must("read", R"({"target":{"role":"table","column":"Status"},"fromRow":8})"),
                     "values") == R"(["Open","Paid","Paid","Paid"])");
    }

    TEST_CASE("a missing value fails its step, and the recorded one is never used") {
        const Sandbox box;
        const Launched app(box, {built("order-desk")});
        const auto run = [&](const std::string& steps) {
            return app.call("run_recorded_test", R"({"test":{"version":1,"steps":[)" + steps + "]}}");
        };
        const std::string use = R"({"checks":[{"target":{"id":"status"},"text":"${word}"}]})";
        const std::string remember =
            R"({"action":"remember","target":{"id":"status"},"name":"word","timeout":50,"recorded":"Ready")";
        CHECK(flagAt(run(remember + "}," + use), "passed"));
        CHECK(textAt(run(use), "message") == Has("has no value"));
        CHECK(member(run(remember + R"(,"matches":"A-\\d+"},)" + use), "step") == "1");
    }

    TEST_CASE("typed text is made unique to a run, also where later steps use it") {
        const Sandbox box;
        const Launched app(box, {built("order-desk")});
        app.steps(
            R"([{"action":"menu","path":["Customers","New customer"]},{"action":"type","target":{"role":"text"},"text":"Ann","commit":true}])");
        app.must("recording", R"({"op":"unique","n":2})");
        app.steps(
            R"([{"action":"select","target":{"role":"tab","name":"Customers"}},{"action":"select","target":{"role":"list","item":"Ann"}}])");
        for (int round = 0; round < 2; ++round)
            app.must("recording", R"({"op":"replay"})");
        const Words names = textsAt(app.must("read", R"({"target":{"role":"list"},"fromRow":6})"), "values");
        CHECK(std::set(names.begin(), names.end()).size() == 3);
        CHECK(member(app.must("read", R"({"target":{"role":"list","row":8}})"), "state") == Has("selected"));
    }

    TEST_CASE("a picture check has tolerance and masks, shows its difference, and names another scale") {
        Sandbox box;
        const auto write = [&](const std::string& text, const std::string& more = {}) {
            box.write("uitest/t.json", R"({"version":1,"app":{"command":["hard-cases","gestures"]},"steps":[
                {"action":"type","target":{"name":"Town"},"text":")" +
                                           text + R"("},{"action":"click","target":{"name":"One"},
                 "checks":[{"target":{"role":"window"},"picture":"form","timeout":600)" +
                                           more + "}]}]}");
        };
        write("Graz");
        CHECK(box.reprise({"test"}).out == Has("--update-pictures"));
        CHECK(box.reprise({"test", "--update-pictures"}).out == Has("uitest/pictures/form.png"));
        CHECK(box.reprise({"test"}).code == 0);
        const std::string stored = box.read("uitest/pictures/form.png");

        write("Linz");
        CHECK(box.reprise({"test"}).out == Has("% of the pixels differ"));
        CHECK(box.read("reprise-out/t.difference.png").starts_with("\x89PNG"));
        for (const std::string lenient : {R"(,"tolerance":1)", R"(,"mask":[{"name":"Town"}])"}) {
            write("Linz", lenient);
            CHECK(box.reprise({"test"}).code == 0);
        }
        write("Linz", R"(,"mask":[[0,0,9999,9999]])");
        CHECK(box.reprise({"test"}).out == Has("could never fail"));

        write("Graz");
        box.environment["QT_SCALE_FACTOR"] = "2";
        CHECK(box.reprise({"test"}).out == Has("taken at scale 1, and this run is at scale 2"));
        CHECK((box.read("uitest/pictures/form.png") == stored));
    }
}
