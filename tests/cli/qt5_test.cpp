#include "formats/base/text.h"
#include "tests/support/launched.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

/// One of the PyQt6 fixtures, as a PyQt5 app in the sandbox.
Words portedToPyQt5(const Sandbox& box, const std::string& fixture, const Words& arguments = {}) {
    box.write(fixture, replaced(readFile(inSource("fixtures/pyqt/" + fixture)), "PyQt6", "PyQt5"));
    return pythonApp(box / fixture, arguments);
}

} // namespace

TEST_SUITE("qt5" * doctest::skip(!withQt5)) {

    TEST_CASE("the test files of Order Desk pass on its build for Qt 5, with no option") {
        const Sandbox box;
        const std::string desk = built("qt5/order-desk");
        CHECK(box.reprise({"doctor", "--", desk}).out == Has("the probe runs in Qt 5.15"));
        const Finished run = box.reprise({"test", "--jobs", "2", inSource("fixtures/uitest"), "--", desk});
        CHECK(run.out == Has("32 passed, 0 failed"));
    }

    TEST_CASE("neither Qt complains of the other's probe") {
        for (const char* desk : {"order-desk", "qt5/order-desk"}) {
            const Sandbox box;
            const Launched app(box, {built(desk)});
            CHECK(app.host.err() != Has("incompatible"));
            CHECK(app.host.err() != Has("libreprise"));
        }
    }

    TEST_CASE("a Qt 5 app of the system is driven") {
        const Sandbox box;
        const Launched app(box, {"qt5ct"});
        app.must("select", R"({"target":{"role":"tab","name":"Fonts"}})");
        CHECK(app.text("snapshot") == Has("tabs = \"Fonts\""));
    }

    TEST_CASE("a PyQt5 app is driven") {
        const Sandbox box;
        const Launched app(box, portedToPyQt5(box, "greeter.py"));
        app.must("type", R"({"target":{"role":"text","name":"Name"},"text":"Åse 😀"})");
        app.click("Greet");
        CHECK(app.events() == "Hello, Åse 😀\n");
    }

    TEST_CASE("an exception in a PyQt5 app fails the test, although the app's hook swallows it") {
        const Sandbox box;
        box.write("app.py", R"(import sys
from PyQt5.QtWidgets import QApplication, QPushButton
sys.excepthook = lambda *_: None
application = QApplication(["app"])
button = QPushButton("Divide")
button.clicked.connect(lambda: 1 / 0)
button.show()
application.exec()
)");
        box.write("uitest/t.json",
                  R"({"version":2,"steps":[{"action":"click","target":{"name":"Divide"}}]})");
        const Finished run = box.reprise({"test", "--", "/usr/bin/python3", "app.py"});
        CHECK(run.code == 4);
        CHECK(run.out == Has("ZeroDivisionError"));
    }

    TEST_CASE("offscreen, a Qt 5 app has the screen that a Qt 6 app has, and a maximized window fills it") {
        const Sandbox box;
        box.write("app.py", R"(from PyQt5.QtWidgets import QApplication, QWidget
application = QApplication(["app"])
window = QWidget(windowTitle=f"{application.primaryScreen().availableSize().width()} wide")
window.showMaximized()
application.exec()
)");
        const Launched app(box, pythonApp(box / "app.py"));
        CHECK(app.text("snapshot") == Has("1920 wide"));
        // Offscreen, a window has a frame of two pixels.
        CHECK(member(app.must("read", R"({"target":{"role":"window"}})"), "bounds") == "[2,2,1916,1076]");
    }

    TEST_CASE("a plugin's build for Qt 5 is chosen, and a plugin that has none is refused") {
        Sandbox box;
        box.environment["REPRISE_SECRET_CLERK"] = "rubberband";
        const auto launch = [&](const std::string& plugin) {
            return Launched(box, {built("qt5/order-desk")}, {"--fresh", "--plugin", plugin});
        };
        const Launched fitting = launch("order-desk-plugin.so");
        fitting.must("session", R"({"op":"login","alias":"clerk"})");
        CHECK(fitting.text("snapshot") == Has("Logged in as clerk"));

        const Launched other = launch("faulty-plugin.so");
        CHECK(other.host.err() == Has("it was built for Qt 6."));
        CHECK(other.text("snapshot") == Has("window \"Order Desk\""));
    }

    TEST_CASE("a Reprise that was built without Qt 5 says so") {
        const Sandbox box;
        REQUIRE(
            box.run({"sh", "-ec",
                     R"(mkdir bin; cp "$0" bin/reprise; cp -rs "$1" lib; find lib -name '*-qt5.so' -delete)",
                     built("reprise"), fs::canonical(built("../lib"))})
                .code == 0);
        fs::remove(box / "lib/reprise/libreprise-probe-loader.so");
        fs::copy(built("../lib/reprise/libreprise-probe-loader.so"), box / "lib/reprise");
        const Finished doctor = box.run({"bin/reprise", "doctor", "--", built("qt5/order-desk")});
        CHECK(doctor.code == 3);
        CHECK(doctor.out == Has("this Reprise was built without Qt 5"));
    }
}
