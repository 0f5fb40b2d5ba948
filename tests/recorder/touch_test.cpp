#include "tests/support/launched.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

struct TouchPage : Sandbox, Launched {
    explicit TouchPage(const std::string& page, const std::string& how = "alone")
        : Launched(*this, {built("quick-cases"), page, how}) {}
};

} // namespace

TEST_SUITE("quick") {

    TEST_CASE("taps, swipes and pinches reach Quick's controls and handlers") {
        const TouchPage app("touch");
        app.steps(R"([{"action":"tap","target":{"name":"Start"}},
                      {"action":"click","target":{"id":"pad"}},
                      {"action":"tap","target":{"id":"pad"},"count":2},
                      {"action":"tap","target":{"id":"pad"},"hold":500},
                      {"action":"swipe","target":{"id":"fingers"},"direction":"right","fingers":3},
                      {"action":"swipe","target":{"id":"pages"},"direction":"left"},
                      {"action":"swipe","target":{"id":"chores","item":"Cook"},"direction":"left"},
                      {"action":"pinch","target":{"id":"photo"},"scale":2,"degrees":30},
                      {"action":"pinch","target":{"id":"chart"},"scale":0.5}])");
        CHECK(app.events() ==
              "start\ntap 1\ntap 2\nlong press\n3 fingers\npage 2\ndone Cook\nphoto 2.0 30\nchart 0.5\n");
    }

    TEST_CASE("touches reach a QQuickWidget") {
        const TouchPage app("touch", "embedded");
        app.steps(R"([{"action":"tap","target":{"name":"Start"}},
                      {"action":"swipe","target":{"id":"fingers"},"direction":"right","fingers":3},
                      {"action":"swipe","target":{"id":"pages"},"direction":"left"},
                      {"action":"pinch","target":{"id":"chart"},"scale":0.5}])");
        CHECK(app.events() == "start\n3 fingers\npage 2\nchart 0.5\n");
    }

    TEST_CASE("a swipe pulls a drawer out, and a flick ends at the same place in an app that stutters") {
        const auto flick = [](const TouchPage& app) {
            app.must("swipe", R"({"target":{"id":"feed"},"by":[0,-150],"speed":1500})");
            return app.file("state.txt");
        };
        const TouchPage app("touch");
        const std::string place = flick(app);
        CHECK(std::stoi(place) > 150);
        app.steps(R"([{"action":"swipe","target":{"id":"feed"},"by":[0,100],"speed":0},
                      {"action":"swipe","target":{"role":"window"},"direction":"right"},
                      {"action":"swipe","target":{"role":"popup"},"direction":"left"}])");
        CHECK(std::stoi(app.file("state.txt")) < std::stoi(place));
        CHECK(app.events() == "flick\ndrawer opened\ndrawer closed\n");

        const TouchPage slow("touch");
        slow.click("Stutter");
        CHECK(flick(slow) == place);
    }

    TEST_CASE("a Tumbler and a RangeSlider have a name and a value, and are set") {
        const TouchPage app("pickers");
        const std::string outline = app.text("snapshot");
        CHECK(outline == Has(R"(spin "Hour" = "00")"));
        CHECK(outline == Has(R"(slider "Price" = "20 to 40")"));
        app.steps(R"([{"action":"select","target":{"name":"Hour"},"item":"09",
                       "checks":[{"target":{"name":"Hour"},"text":"09"},
                                 {"target":{"name":"Size"},"values":["Small","Medium","Large"]}]},
                      {"action":"type","target":{"name":"Size"},"text":"Large"},
                      {"action":"type","target":{"name":"Price"},"text":"60 to 90"},
                      {"action":"type","target":{"name":"Price"},"text":"60 to 90"},
                      {"action":"click","target":{"name":"Order"}}])");
        CHECK(app.failure("select", R"({"target":{"name":"Hour"},"item":"9","timeout":100})") ==
              Has("has no item '9'"));
        CHECK(app.failure("type", R"({"target":{"name":"Price"},"text":"90 to 60"})") ==
              Has("two numbers in order"));
        CHECK(app.failure("type", R"({"target":{"name":"Price"},"text":"0 to 200","timeout":100})") ==
              Has("0 to 100"));
        CHECK(app.events() == "hour 9\nto 90\nfrom 60\norder Large\n");
    }
}

TEST_SUITE("driving") {

    TEST_CASE("in PyQt, touches reach widgets, QGesture and QScroller, or become clicks" *
              doctest::skip(!withSystemQt)) {
        const Sandbox box;
        const Launched app(box, pythonApp("fixtures/pyqt/touch.py", {}));
        app.steps(R"([{"action":"tap","target":{"name":"Start"}},
                      {"action":"tap","target":{"id":"pad"}},
                      {"action":"pinch","target":{"id":"photo"},"scale":3}])");
        const std::string before = app.events();
        CHECK(before == "start\ntouched\npinched 3.0\n");

        const auto flick = [&] {
            const std::size_t known = app.events().size();
            app.steps(R"([{"action":"scroll","target":{"id":"feed"},"to":"top"},
                      {"action":"swipe","target":{"id":"feed"},"by":[0,-100],"speed":400}])");
            return app.events().substr(known);
        };
        const std::string stop = flick();
        REQUIRE(stop.starts_with("scrolled "));
        CHECK(std::stoi(stop.substr(stop.find(' '))) > 100);
        app.click("Stutter");
        CHECK(flick() == stop);
    }
}
