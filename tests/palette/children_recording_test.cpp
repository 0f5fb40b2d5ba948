#include "tests/palette/recording.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

/// The person records fixtures/pyqt/family.py, whose windows have many namesakes.
struct FamilyStudio : Studio {
    FamilyStudio() : Studio(pythonApp("fixtures/pyqt/family.py"), {"record", "t", "--children"}) {
        inApp.awaitFocus("Family");
    }

    static std::string in(const std::string& window, const std::string& name) {
        return R"({"window":")" + window + R"(","name":")" + name + "\"}";
    }

    void awaitEvents(const std::string& expected) const {
        std::string noted;
        INFO("the app had noted:\n" << noted);
        eventually("the app notes:\n" + expected, [&] { return (noted = app.events()) == expected; });
    }

    /// Ends the recording. Its export must make the app note the same in each run.
    void replays(const std::string& expected) {
        awaitEvents(expected);
        finish();
        INFO(read("uitest/t.json"));
        environment["EVENTS"] = folder / "events.txt";
        CHECK(reprise({"test", "--repeat", soakRuns()}).out == Has("\n" + soakRuns() + " passed, 0 failed"));
        std::string ofAllRuns;
        for (int run = 0; run < std::stoi(soakRuns()); ++run)
            ofAllRuns += expected;
        CHECK(read("events.txt") == ofAllRuns);
    }

    const std::string viewer = "window:Viewer";
};

} // namespace

TEST_SUITE("children-recording" * doctest::skip(!withSystemQt)) {

    TEST_CASE_FIXTURE(FamilyStudio,
                      "a demonstration that crosses into a child process replays, and is proved") {
        inApp.clickNamed("Open");
        inApp.awaitFocus("Viewer");
        // Each text is still a draft when the person goes on in the other process.
        inApp.click(R"({"id":"memo","window":"window:Viewer"})");
        inApp.type("child");
        inApp.click(R"({"id":"memo","window":"main"})");
        inApp.awaitFocus("Family");
        inApp.type("parent");
        inApp.click(in(viewer, "Apply"));
        inApp.click(in("main", "Apply"));
        inApp.click(in(viewer, "File"));
        inApp.click(in("popup", "Save"));
        inApp.click(in("main", "File"));
        inApp.click(in("popup", "Save"));
        inApp.click(in(viewer, "Ask"));
        inApp.awaitFocus("Sure");
        inApp.clickNamed("Yes");
        inApp.awaitFocus("Viewer");
        inApp.keys({"ctrl+s"});
        check(R"({"id":"memo","window":"window:Viewer"})", "shows 'child'");
        inApp.clickNamed("Done");
        inApp.see("Viewer ended with 0");
        inApp.clickNamed("Apply");
        replays("Viewer: apply child\nFamily: apply parent\nViewer: save\nFamily: save\nViewer: yes\nViewer: "
                "save\n"
                "Family: apply parent\n");
        const Finished proof = reprise({"prove", "--budget", "0"});
        INFO(proof.out << proof.err);
        CHECK(proof.code == 0);
    }

    TEST_CASE_FIXTURE(FamilyStudio, "a demonstration in a child that the app waits for keeps its order") {
        inApp.clickNamed("Open and wait");
        inApp.awaitFocus("Viewer");
        inApp.clickNamed("Apply");
        inApp.clickNamed("Done");
        inApp.see("Viewer ended with 0");
        inApp.clickNamed("Apply");
        replays("Viewer: apply\nFamily: apply\n");
    }
}
