#include "tests/support/launched.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

/// A project with one test, which expects these texts of the labels of fixtures/pyqt/world.py.
struct WorldProject : Sandbox {
    void expect(int version, const std::string& world, const Environment& labels,
                const Words& arguments = {}) const {
        Words command = pythonApp("fixtures/pyqt/world.py", arguments);
        json::array checks;
        for (const auto& [id, text] : labels)
            checks.push_back(json::object{{"target", json::object{{"id", id}}}, {"text", text}});
        json::object test{{"version", version},
                          {"app", json::object{{"command", json::array(command.begin(), command.end())}}}};
        if (!world.empty())
            test["world"] = parse(world);
        test["steps"] = json::array{json::object{{"checks", checks}}};
        write("uitest/world.json", compactJson(test));
    }

    std::string output(Words options = {}) const {
        options.insert(options.begin(), "test");
        const Finished finished = reprise(options);
        return finished.out + finished.err;
    }
};

} // namespace

TEST_SUITE("running") {

    TEST_CASE_FIXTURE(WorldProject, "PyQt: a test runs in the world that it was recorded in" *
                                        doctest::skip(!withSystemQt)) {
        environment["QT_STYLE_OVERRIDE"] = "windows";
        expect(2, R"({"screen":"x11","size":[900,600],"scale":2,"locale":"de_DE","timezone":"Asia/Tokyo"})",
               {{"screen", "xcb 900x600 at 2.0"},
                {"opengl", "yes"},
                {"locale", "de_DE"},
                {"timezone", "Asia/Tokyo"},
                {"style", "none"}});
        CHECK(output() == Has("1 passed, 0 failed"));
        CHECK(output({"--screen", "offscreen"}) == Has("but it shows 'no'"));
    }

    TEST_CASE_FIXTURE(WorldProject,
                      "PyQt: a version 1 test keeps the desktop's bus and style, and so can a later one" *
                          doctest::skip(!withSystemQt)) {
        const std::string bus = "unix:path=" + (folder / "no-bus").string();
        environment["QT_STYLE_OVERRIDE"] = "windows";
        environment["DBUS_SESSION_BUS_ADDRESS"] = bus;
        expect(1, "", {{"style", "windows"}, {"bus", bus}});
        CHECK(output() == Has("1 passed, 0 failed"));
        expect(2, R"({"session":"desktop"})", {{"style", "windows"}, {"bus", bus}});
        CHECK(output() == Has("1 passed, 0 failed"));
    }

    TEST_CASE_FIXTURE(WorldProject, "PyQt: an app that allows one instance passes in parallel and in a row" *
                                        doctest::skip(!withSystemQt)) {
        expect(2, "", {{"instance", "alone"}});
        CHECK(output({"--repeat", "4", "--jobs", "2"}) == Has("4 passed, 0 failed"));
    }

    TEST_CASE_FIXTURE(WorldProject,
                      "PyQt: a URL that the app opens is in the results" * doctest::skip(!withSystemQt)) {
        expect(2, "", {{"instance", "alone"}});
        json::object test = parse(read("uitest/world.json"));
        test["steps"].as_array().push_back(parse(R"({"action":"click","target":{"name":"Help"}})"));
        write("uitest/world.json", compactJson(test));
        CHECK(output({"--json"}) == Has("https://example.org/help"));
    }

    TEST_CASE_FIXTURE(WorldProject, "PyQt: a test that lacks a display is told how to get one" *
                                        doctest::skip(!withSystemQt)) {
        expect(1, "", {{"opengl", "yes"}}, {"needs-opengl"});
        CHECK(output() == Has("--screen xvfb"));
        CHECK(output({"--screen", "xvfb"}) == Has("1 passed, 0 failed"));
        expect(2, R"({"screen":"x11"})", {{"opengl", "yes"}});
        environment["PATH"] = folder;
        CHECK(output() == Has("Install the package xvfb"));
    }
}
