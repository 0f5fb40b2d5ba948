#include "engine/os/process_id.h"
#include "tests/support/life_project.h"

#include <sstream>

using namespace reprise;
using namespace reprise::testing;

namespace {

/// A project whose app is fixtures/pyqt/family.py, with its children driven.
struct FamilyProject : LifeProject {
    FamilyProject() : LifeProject("fixtures/pyqt/family.py") { configure({}, R"("children":true,)"); }

    static std::string in(const std::string& title, const std::string& members) {
        return R"({"window":")" + (title == "main" ? title : "window:" + title) + "\"," + members + "}";
    }
    static std::string clickIn(const std::string& title, const std::string& button,
                               const std::string& checks = {}) {
        return R"({"action":"click","target":)" + in(title, R"("name":")" + button + "\"") +
               R"(,"checks":[)" + checks + "]}";
    }
    static std::string statusIs(const std::string& title, const std::string& text) {
        return R"({"target":)" + in(title, R"("id":"status")") + R"(,"text":")" + text + "\"}";
    }
    static std::string absent(const std::string& target, const std::string& more = {}) {
        return R"({"target":)" + target + R"(,"shown":false)" + more + "}";
    }

    void requireViewersEnded(std::size_t count) const {
        std::istringstream text(read("pids.txt"));
        const std::vector<int> pids{std::istream_iterator<int>(text), {}};
        CHECK(pids.size() == count);
        for (const int pid : pids)
            eventually("a viewer ends", [pid] { return processId(pid).empty(); });
    }

    const std::string save = R"({"action":"press","keys":"Ctrl+S"})";
    const std::string done = R"({"name":"Done"})";
};

} // namespace

TEST_SUITE("children" * doctest::skip(!withSystemQt)) {

    TEST_CASE_FIXTURE(FamilyProject,
                      "children: each way of starting one is followed, and all end with the test") {
        Words steps{clickIn("main", "Run workers")};
        // The keys name no window, so they must wait for the child.
        for (const char* way : {"Open", "Open detached", "Open by shell", "Open by subprocess", "Open bare"})
            steps.insert(steps.end(), {clickIn("main", way), save});
        steps.insert(steps.end(), {clickIn("Viewer", "Details"), clickIn("Details", "Apply"),
                                   clickIn("main", "Open itself"), clickIn("Second", "Apply"),
                                   clickIn("main", "Apply"), save});
        CHECK(test(steps) == passes);
        CHECK(events() == "workers\nViewer: save\nDetached: save\nShell: save\nSubprocess: save\nBare: save\n"
                          "Details: apply\nSecond: apply\nFamily: apply\nFamily: save\n");
        requireViewersEnded(6);
    }

    TEST_CASE_FIXTURE(FamilyProject,
                      "children: without the option they are untouched, and a failure names it") {
        configure({});
        const Launched host(*this, app);
        host.click("Open detached");
        eventually("the viewer shows", [&] { return !read("pids.txt").empty(); });
        const int pid = std::stoi(read("pids.txt"));
        CHECK(host.failure("click", R"({"timeout":0,"target":)" + done + "}") == Has("use --children"));
        CHECK(run({"grep", "-c", "reprise", "/proc/" + std::to_string(pid) + "/maps"}).out == "0\n");
        CHECK(run({"kill", std::to_string(pid)}).code == 0);
        CHECK(test({clicking("Open"), clicking("Done")}, {}, {"--children"}) == passes);
    }

    TEST_CASE_FIXTURE(FamilyProject, "children: reads, refs, steps and checks see one app") {
        const Launched host(*this, app, {"--fresh", "--children", "--palette", "off"});
        const std::int64_t alone = host.must("screenshot", R"({"path":"alone.png"})").at("width").as_int64();
        CHECK(compactJson(host.click("Open").at("changed")) == Has(R"(+ window \"Viewer\")"));
        const std::string outline = host.text("snapshot");
        CHECK(outline.starts_with(R"(window "Viewer")"));
        CHECK(outline == Has("\nwindow \"Family\""));
        CHECK(host.text("snapshot", R"({"find":"Vanish"})") != Has("Nothing matches"));
        CHECK(host.text("snapshot", R"({"find":"Absent"})") == "Nothing matches 'Absent'.\n");
        CHECK(host.text("snapshot", R"({"maxBytes":500})") == Has("Next page"));
        CHECK(host.must("screenshot", R"({"path":"both.png"})").at("width").as_int64() > alone);

        const std::string twice = host.failure("click", R"({"timeout":0,"target":{"name":"Apply"}})");
        CHECK(twice == Has("AMBIGUOUS: 2 elements match"));
        CHECK(twice == Has(R"("window":"main")"));
        CHECK(twice == Has(R"("window":"window:Viewer")"));
        host.must("type", R"({"target":{"id":"memo","nth":2},"text":"second"})");
        host.must("click", R"({"target":{"ref":")" + host.ref("\"Apply\"") + "\"}}");
        CHECK(host.recorded() == Has(R"("name":"Apply","window":"window:Viewer")"));
        host.must("menu", R"({"path":["File","Save"]})");
        host.must("menu", R"({"path":["File","Save"],"target":{"role":"menubar","window":"main"}})");
        CHECK(textAt(objectAt(host.must("click", R"({"target":{"name":"Ask","nth":2}})"), "pending"),
                     "message") == "Go on?");
        // The other button of that name is behind the dialog.
        CHECK(textAt(objectAt(host.click("Apply"), "pending"), "message") == "Go on?");
        host.must("answer", R"({"button":"Yes"})");
        CHECK(events() == "Viewer: apply second\nViewer: save\nFamily: save\nFamily: apply\nViewer: yes\n");

        CHECK(host.failure("expect", absent(done, R"(,"timeout":0)")) == Has("not to be shown"));
        CHECK(host.failure("click", R"({"timeout":0,"target":{"name":"Vanis"}})") == Has("Vanish"));
        const std::string stale = host.ref("\"Done\"");
        host.steps("[" +
                   clicking("Done", absent(in("Viewer", R"("name":"Done")")) + "," +
                                        statusIs("main", "Viewer ended with 0")) +
                   "]");
        CHECK(host.recorded() != Has("waive"));
        CHECK(host.failure("click", R"({"target":{"ref":")" + stale + "\"}}") == Has("stale"));
        CHECK(member(host.must("expect", absent(in("Veiwer", R"("name":"Done")"))), "warnings") ==
              Has("there has been no window"));

        host.must("export_recorded_test", R"({"name":"shown"})");
        CHECK(member(objectAt(parse(read("uitest/shown.json")), "app"), "children") == "true");
        host.must("export_test", R"({"name":"shown","language":"python"})");
        CHECK(read("uitest/test_shown.py") == Has("children=True"));
        host.must("export_test", R"({"name":"shown"})");
        CHECK(read("uitest/shown.cpp") == Has(" --children "));
        configure({});
        CHECK(reprise({"test", "uitest/shown.json"}).out == Has("1 passed"));
    }

    TEST_CASE_FIXTURE(FamilyProject, "children: a check does not pass because a child comes late") {
        CHECK(test({clicking("Open", absent(done, R"(,"timeout":0)"))}) == Has("not to be shown"));
        CHECK(test({clicking("Open late", absent(done, R"(,"stays":20000)"))}) == Has("not to be shown"));
        CHECK(test({clicking("Open late", absent(done) + R"(,{"timeout":8000,"target":)" + done + "}")}) ==
              Has("an earlier check of the step no longer holds"));
    }

    TEST_CASE_FIXTURE(FamilyProject, "children: a crash or an error of a child fails the test") {
        const std::string open = clicking("Open");
        const Has crashes("the child process 'viewer' crashed with SIGSEGV");
        CHECK(test({open, clicking("Crash")}) == crashes);
        CHECK(test({open, clicking("Crash on closing")}) == crashes);
        CHECK(test({open, clicking("Crash on closing"), clicking("Done")}) == crashes);
        CHECK(test({clicking("Open broken")}) == Has("SIGSEGV"));
        CHECK(test({open, clicking("Vanish")}) == Has("has ended without quitting"));
        CHECK(test({open, clicking("Complain")}) == Has("APP_ERROR"));
        CHECK(test({open, clickIn("Viewer", "Ask")}) == Has("an unexpected dialog is open at the end"));
        CHECK(test({open, clicking("Kill", absent(done))}) == passes);
    }

    TEST_CASE_FIXTURE(FamilyProject, "children: a handler answers a child's dialog") {
        const std::string handler =
            R"("handlers":[{"when":{"role":"dialog","name":"Sure"},"steps":[{"action":"answer","button":"No"}]}],)";
        CHECK(test({clicking("Open"), clickIn("Viewer", "Ask"), clickIn("main", "Apply")}, handler) ==
              passes);
        CHECK(events() == "Viewer: no\nFamily: apply\n");
    }

    TEST_CASE_FIXTURE(FamilyProject, "children: the app may wait for its child, quit before it, or restart") {
        CHECK(test({clicking("Open and wait"), clicking("Apply"),
                    clicking("Done", statusIs("main", "Viewer ended with 0")), clicking("Restart"),
                    clickIn("main", "Apply"), clicking("Open"), restart, checksOf(absent(done)),
                    clicking("Hand over", statusIs("main", "Ready")), clickIn("main", "Apply")}) == passes);
        CHECK(events() == "Viewer: apply\nAgain: apply\nViewer: apply\n");
        requireViewersEnded(3);
    }
}
