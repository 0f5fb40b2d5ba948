#include "tests/support/live_demonstration.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

std::string pointerIsOver(const std::string& what) {
    return R"({"target":{"id":"under"},"text":"over )" + what + "\"}";
}

} // namespace

TEST_SUITE("driving") {

    TEST_CASE("PyQt: QCursor::pos tells where a step's pointer is" * doctest::skip(!withSystemQt)) {
        const Sandbox sandbox;
        const Launched app(sandbox, pythonApp("fixtures/pyqt/cursor.py"));
        app.must("hover", R"({"target":{"name":"Warp"}})");
        app.must("expect", pointerIsOver("Warp"));
        app.must("menu", R"({"target":{"name":"More"},"path":["Copy"]})");
        app.must("drag", R"({"target":{"name":"Board"},"by":[60,-20]})");
        CHECK(app.events() == "menu on its button: True\ndragged 60 -20\n");
    }
}

TEST_SUITE("demonstrations") {

    TEST_CASE("PyQt: steps leave the real pointer alone, and it counts again once it moves" *
              doctest::skip(!withSystemQt)) {
        const Sandbox sandbox;
        const Launched app(sandbox, pythonApp("fixtures/pyqt/cursor.py"));
        const Hands hands(sandbox, app);
        hands.xdotool({"mousemove", "900", "700"});
        app.click("Warp");
        app.must("expect", pointerIsOver("More"));
        CHECK(sandbox.run({"xdotool", "getmouselocation"}).out == Has("x:900 y:700"));
        hands.xdotool({"mousemove", "910", "700"});
        app.must("expect", pointerIsOver("no button"));
        hands.point(R"({"name":"Warp"})");
        app.must("expect", pointerIsOver("Warp"));
    }
}
