#include "engine/os/display.h"
#include "formats/base/pattern.h"
#include "formats/base/text.h"
#include "formats/files/test_file.h"
#include "formats/reports/exploration.h"
#include "formats/steps/step_json.h"
#include "tests/support/launched.h"

#include <csignal>
#include <iostream>
#include <set>

using namespace reprise;
using namespace reprise::testing;

namespace {

/// The project of Lending Library.
struct LibraryProject : Sandbox {
    LibraryProject() { write("reprise.json", readFile(inSource("fixtures/lending-library/reprise.json"))); }

    /// Makes the project's app the script app.py, with more members of reprise.json.
    void usePythonApp(const std::string& settings) const {
        const Words app = pythonApp(folder / "app.py");
        write("reprise.json", R"({"app":{"command":)" + compactJson(json::array(app.begin(), app.end())) +
                                  "}," + settings + "}");
    }

    /// It stops after a number of actions, so that a busy machine changes nothing.
    Exploration explore(int actions, Words more, int code) const {
        more.insert(more.begin(), {"explore", "--json", "--seed", "1", "--time", "900", "--actions",
                                   std::to_string(actions)});
        const Finished run = reprise(more);
        REQUIRE_MESSAGE(run.code == code, run.err, run.out);
        return fromJson<Exploration>(parseJson(run.out));
    }
};

std::size_t actionsInFile(const fs::path& file) {
    return std::ranges::count_if(readTestFile(readFile(file), file).entries,
                                 [](const Entry& entry) { return entry.step.acts(); });
}

std::string plantedBugOf(const Finding& finding) {
    static const Pattern lastMarker(R"((?s).*planted bug: ([\w-]+))");
    return lastMarker.find(finding.output).value_or("");
}

/// Prints a line for each finding, and gives how many bugs were found once and within two steps of their
/// depth.
std::size_t judgeLibraryFindings(const Exploration& exploration) {
    std::map<std::string, std::size_t> times;
    for (const Finding& finding : exploration.findings)
        ++times[plantedBugOf(finding)];
    std::size_t good = 0;
    for (const Finding& finding : exploration.findings) {
        const std::string bug = plantedBugOf(finding);
        REQUIRE_MESSAGE(!bug.empty(), finding.name);
        const std::size_t depth =
            actionsInFile(inSource("fixtures/lending-library/minimal/" + bug + ".json"));
        const std::size_t steps = actionsInFile(finding.test);
        good += times[bug] == 1 && steps <= depth + 2 ? 1 : 0;
        std::cout << "  " << bug << ": " << counted(steps, "step") << " for a depth of " << depth << ", seen "
                  << counted(finding.timesSeen, "time") << "\n";
    }
    std::cout << exploration.extent.describe() << ". " << exploration.summary() << " " << good
              << " of 20 once and within two steps.\n"
              << std::flush;
    return good;
}

Exploration exploreForMinutes(const Sandbox& project, int minutes, Words more) {
    const char* seed = std::getenv("REPRISE_EXPLORE_SEED");
    more.insert(more.begin(),
                {"explore", "--json", "--time", std::to_string(60 * minutes), "--seed", seed ? seed : "1"});
    return fromJson<Exploration>(parseJson(project.reprise(more).out));
}

} // namespace

TEST_SUITE("explore") {
    TEST_CASE_FIXTURE(LibraryProject, "a finding is a short test that fails until its bug is mended") {
        const Exploration found =
            explore(400, {"--", "lending-library", "--bug", "renew-without-selection"}, 4);
        REQUIRE(found.findings.size() == 1);
        const Finding& finding = found.findings[0];
        CHECK(finding.kind == FindingKind::Crash);
        CHECK(plantedBugOf(finding) == "renew-without-selection");
        CHECK(finding.test == (folder / "reprise-out/findings/crash-in-library-renew.json").string());
        CHECK(actionsInFile(finding.test) <= 2);
        CHECK(reprise({"test", "reprise-out/findings"}).code == 4);
        CHECK(reprise({"test", "reprise-out/findings", "--", "lending-library"}).code == 0);

        const std::string page = browse("file://" + found.report);
        CHECK(page == Has("<h1>1 finding"));
        CHECK(page == Has("<li>" + escapeMarkup(finding.steps.back(), false) + "</li>"));
        CHECK(page == Has("Library::renew"));
        CHECK(page == Has("title=\"Trace of crash-in-library-renew\""));
        CHECK(reprise({"log", "list", "--all"}).out == Has("(explore)"));

        // A later run must neither lose it nor show it as its own.
        explore(5, {}, 0);
        CHECK(fs::is_empty(folder / "reprise-out/findings"));
        CHECK(fs::exists(fs::directory_iterator(folder / "reprise-out/earlier")->path() / "findings" /
                         fs::path(finding.test).filename()));
    }

    TEST_CASE_FIXTURE(LibraryProject,
                      "the sound app gives notes and no finding, and what is to be avoided is") {
        environment["LENDING_LIBRARY_ERASED"] = folder / "erased";
        write("bin/xdg-open", "#!/bin/sh\ntouch '" + (folder / "opened").string() + "'\n");
        fs::permissions(folder / "bin/xdg-open", fs::perms::owner_all);
        environment["PATH"] = (folder / "bin").string() + ":" + environmentVariable("PATH");
        const Exploration sound = explore(700, {}, 0);
        CHECK(sound.unconfirmed.empty());
        CHECK(sound.warnings == Strings());
        CHECK(!fs::exists(folder / "erased"));
        CHECK(!fs::exists(folder / "opened"));
        std::multiset<BlemishKind> kinds;
        for (const Blemish& note : sound.notes)
            kinds.insert(note.kind);
        // The dialogs that add and that edit a book have the same clash.
        CHECK(kinds == std::multiset{BlemishKind::NoName, BlemishKind::ClippedText,
                                     BlemishKind::MnemonicClash, BlemishKind::MnemonicClash,
                                     BlemishKind::MnemonicClash});

        write("reprise.json", R"({"app": {"command": ["lending-library"]}})");
        explore(700, {}, 0);
        CHECK(fs::exists(folder / "erased"));
    }

    TEST_CASE_FIXTURE(LibraryProject, "it gets past a login from the end of a test, and tells no password") {
        write("uitest/log-in.json",
              replaced(readFile(inSource("fixtures/lending-library/uitest/log-in.json")),
                       R"("text": "bookworm")", R"("secret": "staff")"));
        environment["REPRISE_SECRET_STAFF"] = "bookworm";
        const Exploration found = explore(600, {"--", "lending-library", "--bug", "behind-login"}, 4);
        REQUIRE(found.findings.size() == 1);
        CHECK(plantedBugOf(found.findings[0]) == "behind-login");
        CHECK(actionsInFile(found.findings[0].test) <= 6);
        CHECK(reprise({"test", "reprise-out/findings"}).out == Has("APP_CRASHED"));
        CHECK(run({"grep", "-r", "bookworm", "reprise-out", environment["REPRISE_STATE_DIR"]}).code == 1);
    }

    TEST_CASE_FIXTURE(LibraryProject, "a broken invariant is a finding that ends in its check") {
        write("reprise.json", R"({"app": {"command": ["order-desk"]}, "stepTimeout": 500, "invariants": [
            {"say": "No <dialog> opens", "target": {"role": "dialog"}, "shown": false}]})");
        const Exploration found = explore(150, {}, 4);
        REQUIRE(found.findings.size() == 1);
        CHECK(found.findings[0].kind == FindingKind::Invariant);
        CHECK(found.findings[0].steps.back() == "No <dialog> opens");
        CHECK(actionsInFile(found.findings[0].test) <= 2);
        CHECK(browse("file://" + found.report) == Has("<li>No &lt;dialog&gt; opens</li>"));
    }

    TEST_CASE_FIXTURE(LibraryProject,
                      "the app has a network of its own with its services, unless it is let out") {
        write("reprise.json", R"({"app": {"command": ["lending-library"], "screen": "xvfb"},
            "services": {"web": {"command": ["/usr/bin/python3", "-m", "http.server", "${service.web.port}", "-b", "127.0.0.1"]}},
            "before": [["sh", "-c", "readlink /proc/self/ns/net > network"]]})");
        const PrivateScreen other;
        const fs::path socket = "/tmp/.X11-unix/X" + other.variables().at("DISPLAY").substr(1);
        const auto made = fs::last_write_time(socket);
        const std::string outside = fs::read_symlink("/proc/self/ns/net").string() + "\n";
        const bool isAllowed = run({"unshare", "--user", "--map-root-user", "--net", "true"}).code == 0;

        const Exploration inside = explore(3, {}, 0);
        CHECK((read("network") != outside) == isAllowed);
        CHECK(inside.warnings.empty() == isAllowed);
        CHECK(fs::last_write_time(socket) == made);
        explore(3, {"--network"}, 0);
        CHECK(read("network") == outside);
    }

    TEST_CASE_FIXTURE(LibraryProject, "the app can end its own children, and no other process") {
        Child bystander({"sleep", "900"}, environment, folder);
        write("start.sh", "kill -9 " + std::to_string(bystander.pid()) +
                              "\n/usr/bin/python3 -c 'import os; os.kill(" + std::to_string(bystander.pid()) +
                              ", 9)'\nsetsid sleep 900 &\nkill $! && touch '" + (folder / "ended").string() +
                              "'\nexec '" + built("lending-library") + "'\n");
        explore(3, {"--", "sh", "start.sh"}, 0);
        CHECK(bystander.running());
        CHECK(fs::exists(folder / "ended"));
    }

    TEST_CASE_FIXTURE(LibraryProject, "it explores Qt Quick, Qt 5 and PyQt, and merges a Python exception") {
        write("reprise.json", "{}");
        Words apps = withQuick ? Words{built("quick-desk")} : Words();
        if (withQt5)
            apps.push_back(built("qt5/order-desk"));
        for (const std::string& app : apps)
            CHECK(explore(60, {"--", app}, 0).extent.controlsUsed > 10);
        if (!withSystemQt)
            return;
        write("app.py", R"(from PyQt6.QtWidgets import *
app = QApplication([])
window = QWidget()
layout = QFormLayout(window)
count = QLineEdit("1")
layout.addRow("Count", count)
for name in ("Share", "Split"):
    layout.addRow(QPushButton(name, clicked=lambda: 6 // (count.text() != "")))
window.show()
app.exec()
)");
        Words arguments = pythonApp(folder / "app.py");
        arguments.insert(arguments.begin(), "--");
        const Exploration found = explore(150, arguments, 4);
        REQUIRE(found.findings.size() == 1);
        CHECK(found.findings[0].message == Has("ZeroDivisionError"));
        CHECK(found.findings[0].steps.size() == 2);
        CHECK(reprise({"test", "reprise-out/findings"}).out == Has("APP_ERROR"));
    }

    TEST_CASE_FIXTURE(LibraryProject,
                      "an avoided button is pressed neither through its row nor by closing its dialog" *
                          doctest::skip(!withSystemQt || !withQuick)) {
        usePythonApp(R"("avoid": ["Purge"])");
        write("app.py", R"py(from PyQt6.QtCore import qCritical
from PyQt6.QtQml import QQmlApplicationEngine
from PyQt6.QtWidgets import *
app = QApplication([])
engine = QQmlApplicationEngine()
engine.loadData(b"""import QtQuick
import QtQuick.Controls
Window { visible: true; width: 200; height: 200
    ListView { anchors.fill: parent; model: 3
        delegate: Row { Label { text: index } Button { text: "Purge"; onClicked: console.error("a row is gone") } } } }""")
def ask():
    box = QMessageBox(text="Keep it?")
    box.addButton("Keep", QMessageBox.ButtonRole.AcceptRole)
    purge = box.addButton("Purge", QMessageBox.ButtonRole.RejectRole)
    box.exec()
    if box.clickedButton() is purge:
        qCritical("purged")
button = QPushButton("Ask", clicked=lambda: ask())
button.show()
app.exec()
)py");
        const Exploration explored = explore(80, {}, 0);
        CHECK(explored.unconfirmed.empty());
        CHECK(explored.warnings.empty());
        usePythonApp(R"("avoid": [])");
        CHECK(explore(30, {}, 4).findings.size() == 2);
    }

    TEST_CASE_FIXTURE(LibraryProject,
                      "an invariant holds for each match of its target" * doctest::skip(!withSystemQt)) {
        usePythonApp(R"("invariants": [{"target": {"id": "total"}, "number": {"min": 0}, "timeout": 0}])");
        write("app.py", R"py(from PyQt6.QtWidgets import *
app = QApplication([])
window = QWidget()
layout = QVBoxLayout(window)
layout.addWidget(QLabel("5", objectName="total"))
layout.addWidget(QPushButton("Refund", clicked=lambda: layout.addWidget(QLabel("-7", objectName="total"))))
window.show()
app.exec()
)py");
        const Exploration found = explore(4, {}, 4);
        REQUIRE(found.findings.size() == 1);
        CHECK(found.findings[0].steps.front() == "Click button 'Refund'");
    }

    TEST_CASE_FIXTURE(LibraryProject, "an interrupt leaves a report, and bad input names the next step") {
        Child child({built("reprise"), "explore", "--time", "900"}, environment, folder);
        eventually("some progress", [&] { return child.err() == Has(" a second"); });
        CHECK(child.err() == Has("must point at test data"));
        kill(child.pid(), SIGINT);
        CHECK(child.wait() == 130);
        CHECK(read("reprise-out/explore.html") == Has(" a second"));

        CHECK(reprise({"explore", "--", "no-such-app"}).code == 3);
        for (const auto& [project, advice] :
             {std::pair("{}", "name the app after --"),
              {R"({"avoid": [""]})", "None may be empty"},
              {R"({"invariants": [{"target": {"id": "a"}, "text": "${total}"}]})", "${total}"}}) {
            write("reprise.json", project);
            const Finished refused = reprise({"explore"});
            CHECK(refused.code == 2);
            CHECK(refused.err == Has(advice));
        }
    }

    TEST_CASE_FIXTURE(LibraryProject, "an agent explores the host's app, whatever a test names") {
        write("uitest/other.json", R"({"version": 2, "app": {"command": ["false"],
            "env": {"LD_PRELOAD": "/no/such.so"}}, "steps": [{"action": "menu", "path": ["Tools", "Rebuild index"]}]})");
        // It is broken from the start, so the time decides nothing.
        write("reprise.json",
              R"({"invariants": [{"target": {"id": "welcome"}, "text": "Hello", "timeout": 0}]})");
        const Launched host(*this, {"lending-library", "--bug", "behind-login"});
        const json::object reply =
            host.call("suite", R"({"op": "explore", "seconds": 1, "tests": ["other"]})");
        const auto found = fromJson<Exploration>(reply);
        REQUIRE(found.findings.size() == 1);
        const Test test = readTestFile(readFile(found.findings[0].test), "finding");
        CHECK(test.header.app == AppConfig{{"lending-library", "--bug", "behind-login"}});
        CHECK(host.text("snapshot") == Has("Welcome to"));
    }
}

// `./dev explore` runs these.
TEST_SUITE("explore-trial") {
    TEST_CASE_FIXTURE(LibraryProject, "five minutes find 18 of 20 planted bugs") {
        std::cout << "Guided:\n";
        CHECK(judgeLibraryFindings(exploreForMinutes(*this, 5, {"--", "lending-library", "--bugs"})) >= 18);
    }

    TEST_CASE_FIXTURE(LibraryProject, "random choice, as a baseline") {
        std::cout << "Random:\n";
        CHECK(judgeLibraryFindings(exploreForMinutes(
                  *this, 5, {"--strategy", "random", "--", "lending-library", "--bugs"})) > 0);
    }

    TEST_CASE_FIXTURE(LibraryProject, "five minutes find nothing in the sound app") {
        const Exploration sound = exploreForMinutes(*this, 5, {});
        std::cout << "Sound: " << sound.extent.describe() << ". " << sound.summary() << "\n";
        CHECK(sound.findings.empty());
        CHECK(sound.unconfirmed.empty());
    }

    TEST_CASE_FIXTURE(Sandbox, "the pace in Order Desk") {
        const Exploration desk = exploreForMinutes(*this, 1, {"--", "order-desk"});
        std::cout << "Order Desk: " << desk.extent.describe() << ". " << desk.summary() << "\n";
        CHECK(desk.findings.empty());
    }
}
