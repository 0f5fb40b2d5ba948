#pragma once

#include "tests/support/verdicts.h"

namespace reprise::testing {

/// A project whose app is fixtures/pyqt/life.py. That notes what happens in the project's `events.txt`.
struct LifeProject : Sandbox {
    explicit LifeProject(const std::string& script = "fixtures/pyqt/life.py") : app(pythonApp(script)) {
        environment["EVENTS"] = folder / "events.txt";
        configure({});
    }

    /// Writes reprise.json. Both are further members, each followed by a comma.
    void configure(const std::string& members, const std::string& ofApp = {}) const {
        write("reprise.json", "{" + members + R"("app":{)" + ofApp + R"("command":)" +
                                  compactJson(json::array(app.begin(), app.end())) + "}}");
    }

    void writeTest(const Words& steps, const std::string& header = {}) const {
        std::string list;
        for (const std::string& step : steps)
            list += (list.empty() ? "" : ",") + step;
        write("uitest/t.json", R"({"version":2,)" + header + R"("steps":[)" + list + "]}");
    }

    /// All that `reprise test` prints. `header` is further members of the test, each followed by a comma.
    std::string test(const Words& steps, const std::string& header = {}, Words options = {}) const {
        writeTest(steps, header);
        write("events.txt", "");
        options.insert(options.begin(), "test");
        const Finished finished = reprise(options);
        return finished.out + finished.err + "exit " + std::to_string(finished.code);
    }

    std::string events() const { return read("events.txt"); }

    static std::string shows(const std::string& id, const std::string& text) {
        return R"({"target":{"id":")" + id + R"("},"text":")" + text + "\"}";
    }

    const Words app;
    const std::string restart = R"({"action":"restart"})";
    const Has passes{"exit 0"};
};

} // namespace reprise::testing
