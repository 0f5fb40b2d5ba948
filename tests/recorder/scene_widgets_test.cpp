#include "tests/support/black_picture.h"
#include "tests/support/live_demonstration.h"

using namespace reprise;
using namespace reprise::testing;

TEST_SUITE("driving") {

    TEST_CASE("PyQt: widgets in a scene that is zoomed, rotated and scrolled" *
              doctest::skip(!withSystemQt)) {
        for (const Words& view : {Words{"0.6", "0"}, Words{"1.5", "30"}}) {
            INFO(view[0] << " " << view[1]);
            Sandbox sandbox;
            sandbox.environment["REPRISE_SECRET_SCENE"] = "hunter22";
            const Launched app(sandbox, pythonApp("fixtures/pyqt/scene.py", view));
            app.steps(R"([{"action":"type","target":{"name":"User"},"text":"ann"},
                {"action":"type","target":{"role":"password"},"secret":"scene"},
                {"action":"click","target":{"name":"Far"}},
                {"action":"select","target":{"name":"Size"},"item":"Large"},
                {"action":"select","target":{"name":"Fruit"},"item":"Pear"},
                {"action":"context_menu","target":{"name":"Fruit"},"path":["Peel"]},
                {"action":"check","target":{"name":"Reveal"}},
                {"action":"click","target":{"name":"Send"},"checks":[{"target":{"name":"Size"},"text":"Large"}]}])");
            CHECK(app.failure("click", R"({"target":{"name":"Covered"},"timeout":300})") ==
                  Has("is covered by shape 'Lid'"));
            CHECK(app.events() == "far\nfruit Pear\npeeled\nsent ann 8 Large\n");

            const std::string outline = app.text("snapshot");
            CHECK(outline == Has(R"(text "User" = "ann")"));
            CHECK(outline != Has("hunter22"));
            app.must("hover", R"({"target":{"role":"password"}})");
            sandbox.reprise({"screenshot", R"({"target":{"role":"password"}})", "--port",
                             std::to_string(app.port), "--out", "field.png"});
            CHECK(isBlackPicture(sandbox / "field.png"));
        }
    }
}

TEST_SUITE("demonstrations") {

    TEST_CASE("PyQt: a person uses widgets in a zoomed and rotated scene" * doctest::skip(!withSystemQt)) {
        LiveDemonstration shown(pythonApp("fixtures/pyqt/scene.py", {"1.3", "15"}), "Scene");
        shown.environment["REPRISE_SECRET_PASSWORD"] = "hunter22";
        shown.perform(Motion().click(shown.named("User")).type("ann"));
        shown.perform(Motion().click(shown.middleOf(R"({"role":"password"})")).type("hunter22"));
        shown.perform(Motion().click(shown.named("Size")).think());
        shown.perform(Motion().click(shown.middleOf(R"({"role":"list","window":"popup","item":"Large"})")));
        shown.hands.click(R"({"name":"Fruit","item":"Pear"})", {"3"});
        shown.hands.menu({"Peel"}, true);
        shown.perform(Motion().click(shown.named("Send")));
        shown.replaysTo("fruit Pear\npeeled\nsent ann 8 Large\n");
        CHECK(shown.actions() == "type type select context_menu click");
        CHECK(shown.steps() != Has("hunter22"));
        CHECK(shown.steps() != Has("point"));
    }
}
