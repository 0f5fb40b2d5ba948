#include "tests/support/live_demonstration.h"

using namespace reprise;
using namespace reprise::testing;

TEST_SUITE("quick") {

    TEST_CASE("PyQt: the dialogs, menus and tray icon of Qt.labs.platform" * doctest::skip(!withSystemQt)) {
        const Sandbox sandbox;
        const Launched app(sandbox, pythonApp("fixtures/pyqt/labs.py"), {"--palette", "off", "--tray"});
        sandbox.write("papers/a.txt", "");
        app.steps(R"([{"action":"click","target":{"name":"Open file"}},
            {"action":"choose_file","path":"${run.dir}/papers/a.txt"},
            {"action":"click","target":{"name":"Open folder"}},
            {"action":"choose_file","path":"${run.dir}/papers"},
            {"action":"click","target":{"name":"Ask"},"checks":[{"target":{"role":"dialog"},"contains":"Go on?"}]},
            {"action":"answer","button":"No"},
            {"action":"click","target":{"name":"Colour"}},
            {"action":"type","target":{"name":"HTML"},"text":"#112233"},
            {"action":"answer","button":"OK"},
            {"action":"click","target":{"name":"Font"}},
            {"action":"type","target":{"role":"text","name":"Size"},"text":"20"},
            {"action":"answer","button":"OK"},
            {"action":"menu","target":{"name":"More"},"path":["Sort","By name"]},
            {"action":"context_menu","target":{"name":"Paper"},"path":["Cut"]},
            {"action":"menu","path":["File","Save"]},
            {"action":"menu","path":["View","Zoom","Fit"]},
            {"action":"click","target":{"role":"tray","name":"Labs"}},
            {"action":"menu","target":{"role":"tray"},"path":["Greet"]},
            {"action":"click","target":{"role":"popup","name":"Greeting"}}])");
        CHECK(app.failure("menu", R"({"path":["File","Print"],"timeout":300})") == Has("is disabled"));
        CHECK(app.text("snapshot") == Has(R"(menubar not drawn, with the menus ["File","View"])"));
        CHECK(app.events() == "file a.txt\nfolder papers\nno\ncolour #112233\nfont 20\nby name\ncut\nsaved\n"
                              "fit true\nactivated\nmessage clicked\n");
    }
}

TEST_SUITE("demonstrations") {

    TEST_CASE("PyQt: a person uses the dialogs and menus of Qt.labs.platform" *
              doctest::skip(!withSystemQt || !withQuick)) {
        LiveDemonstration shown(pythonApp("fixtures/pyqt/labs.py"), "Labs");
        shown.hands.clickNamed("More");
        shown.hands.menu({"Sort", "By name"}, true);
        shown.hands.click(R"({"name":"Paper"})", {"3"});
        shown.hands.menu({"Cut"}, true);
        shown.hands.clickNamed("Ask");
        shown.hands.awaitFocus("Question");
        shown.hands.clickNamed("Yes");
        shown.awaitEvent("yes");
        shown.hands.clickNamed("Open file");
        shown.hands.awaitFocus("Pick a file");
        shown.perform(Motion().type("events.txt\n"));
        shown.replaysTo("by name\ncut\nyes\nfile events.txt\n");
        CHECK(shown.actions() == Has("context_menu click answer click choose_file"));
    }
}
