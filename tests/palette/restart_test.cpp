#include "tests/palette/recording.h"

using namespace reprise;
using namespace reprise::testing;

TEST_SUITE("palette") {

    TEST_CASE("the person's recording goes on after the Restart button, and after the app restarts itself" *
              doctest::skip(!withSystemQt)) {
        const Studio studio(pythonApp("fixtures/pyqt/life.py"));
        int starts = 0;
        const auto awaitStart = [&] {
            const std::string number = std::to_string(++starts);
            eventually("the app starts", [&] { return studio.app.events() == Has("start " + number); });
            studio.app.must("read", R"({"target":{"id":"starts"}})");
            studio.inApp.awaitFocus("Life");
        };
        awaitStart();
        studio.inApp.click(R"({"id":"memo"})");
        studio.inApp.type("kept");
        studio.inPalette.see("Type 'kept'");
        Words steps{R"({"action":"type","target":{"role":"text","id":"memo"},"text":"kept"})",
                    R"({"action":"restart"})"};
        studio.press("Restart");
        awaitStart();
        studio.recorded(steps);
        for (const char* button : {"Exec", "Detach", "New application"}) {
            studio.inApp.clickNamed(button);
            awaitStart();
            steps.push_back(clickOn(button));
        }
        studio.inApp.clickNamed("Quit");
        studio.inPalette.see("The app exited with code 0");
        studio.press("Restart");
        awaitStart();
        studio.inApp.clickNamed("Go");
        steps.insert(steps.end(), {clickOn("Quit"), R"({"action":"restart"})", clickOn("Go")});
        studio.recorded(steps);
        studio.app.must("expect", R"({"target":{"id":"memo"},"text":"kept"})");
        CHECK(studio.app.events().ends_with("start 6\ngo 6\n"));
        studio.finish();
        CHECK(studio.reprise({"test"}).code == 0);
    }
}
