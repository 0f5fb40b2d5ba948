#include "tests/support/person.h"

#include <regex>

using namespace reprise;
using namespace reprise::testing;

namespace {

constexpr const char* trayIcon = R"({"role":"tray"})";
constexpr const char* trayMessage = R"({"role":"popup","name":"Backup finished"})";

/// Records fixtures/pyqt/tray.py, on a desktop that the test has set up before.
struct TrayDemonstration {
    TrayDemonstration(const Sandbox& project, const Words& arguments)
        : sandbox(project), app(project, pythonApp("fixtures/pyqt/tray.py", arguments), {}, {"record", "t"}) {
        eventually("the palette shows", [&] {
            return sandbox.run({"xwininfo", "-name", "Reprise"}).out == Has("IsViewable");
        });
    }

    void awaitEvent(const std::string& text) const {
        eventually("the app notes " + text, [&] { return app.events() == Has(text); });
    }

    void awaitWindow(const std::string& title) const {
        eventually(title + " shows", [&] {
            return sandbox.run({"xwininfo", "-name", title}).out == Has("IsViewable");
        });
    }

    /// The replay has a screen and a session of its own, with no tray.
    void replaysTo(const std::string& events, bool findsTray) const {
        eventually("the app notes\n" + events, [&] { return app.events().size() >= events.size(); });
        CHECK(app.events() == events);
        app.must("expect", compactJson(json::object{{"file", "events.txt"}, {"text", events}}));
        app.must("recording", R"({"op":"stop"})");
        app.must("export_recorded_test", R"({"name":"t"})");
        const std::string exported = sandbox.read("uitest/t.json");
        CHECK(parse(exported).at("world").at("tray").as_bool() == findsTray);
        const Finished replay = sandbox.reprise({"test", "--repeat", soakRuns()});
        INFO(exported << replay.out << replay.err);
        CHECK(replay.code == 0);
    }

    const Sandbox& sandbox;
    Launched app;
    Hands hands{sandbox, app};
};

/// A session bus on which a desktop takes tray icons, as KDE Plasma does.
struct StatusNotifierDesktop : Sandbox {
    StatusNotifierDesktop() {
        eventually("the bus listens", [&] { return fs::exists(folder / "bus"); });
        environment["DBUS_SESSION_BUS_ADDRESS"] = address;
        desktop.emplace(pythonApp("fixtures/pyqt/status_notifier.py"), environment, folder);
        eventually("the desktop is ready", [&] { return desktop->out() == Has("ready"); });
    }

    std::string call(const std::string& service, const Words& arguments) const {
        Words command{"dbus-send", "--session", "--print-reply", "--dest=" + service};
        std::ranges::copy(arguments, std::back_inserter(command));
        const Finished sent = run(command);
        REQUIRE_MESSAGE(sent.code == 0, sent.err);
        return sent.out;
    }

    std::string item() const {
        std::string listed;
        std::smatch match;
        eventually("the app registers its icon", [&] {
            return std::regex_search(listed = desktop->out(), match, std::regex("item (.+)\n"));
        });
        return match[1];
    }

    void clickIcon(const std::string& method) const {
        call(item(), {"/StatusNotifierItem", "org.kde.StatusNotifierItem." + method, "int32:0", "int32:0"});
    }

    void choose(const std::string& label) const {
        const std::string layout = call(
            item(), {"/MenuBar", "com.canonical.dbusmenu.GetLayout", "int32:0", "int32:-1", "array:string:"});
        const std::size_t id = layout.rfind("int32 ", layout.find(label + "\""));
        call(item(), {"/MenuBar", "com.canonical.dbusmenu.Event",
                      "int32:" + std::to_string(std::stoi(layout.substr(id + 6))), "string:clicked",
                      "variant:int32:0", "uint32:0"});
    }

    std::string address = "unix:path=" + (folder / "bus").string();
    Child bus{{"dbus-daemon", "--session", "--nofork", "--address=" + address}, environment, folder};
    std::optional<Child> desktop;
};

} // namespace

TEST_SUITE("demonstrations") {

    TEST_CASE_FIXTURE(Sandbox, "PyQt: a person uses the tray icon on a display that has no tray" *
                                   doctest::skip(!withSystemQt)) {
        const TrayDemonstration shown(*this, {});
        shown.awaitWindow("Tray icon");
        shown.hands.click(trayIcon, {"3"});
        shown.hands.menu({"Back up now"}, true);
        shown.awaitWindow("Tray message");
        shown.hands.click(trayMessage);
        shown.awaitEvent("message clicked");
        shown.hands.click(trayIcon, quickClicks(2));
        shown.replaysTo("backed up\nmessage clicked\nTrigger\nDoubleClick\n", false);
    }

    TEST_CASE_FIXTURE(Sandbox,
                      "PyQt: a person uses the icon in a tray on X11" * doctest::skip(!withSystemQt)) {
        const Child tray({"trayer", "--edge", "bottom", "--align", "left", "--widthtype", "pixel", "--width",
                          "200", "--SetPartialStrut", "false"},
                         environment, folder);
        eventually("the tray shows", [&] {
            return run({"xwininfo", "-name", "panel"}).out == Has("IsViewable");
        });
        const TrayDemonstration shown(*this, {"polite"});
        eventually("the tray has taken the icon", [&] {
            const Box box = shown.hands.find(trayIcon);
            return box.x < 200 && box.y > 200;
        });
        shown.hands.click(trayIcon, {"3"});
        shown.hands.menu({"Schedule", "Daily"}, true);
        shown.awaitEvent("schedule");
        shown.hands.clickNamed("Start");
        shown.hands.click(trayMessage);
        shown.awaitEvent("message clicked");
        shown.hands.click(trayIcon);
        shown.replaysTo("tray True\nschedule Daily\nbacked up\nmessage clicked\nTrigger\n", true);
    }

    TEST_CASE_FIXTURE(StatusNotifierDesktop,
                      "PyQt: a person uses a tray that the desktop draws" * doctest::skip(!withSystemQt)) {
        const TrayDemonstration shown(*this, {"polite"});
        clickIcon("Activate");
        choose("Daily");
        shown.awaitEvent("schedule");
        // The button triggers an action of the tray's menu, which must not count as a choice in that menu.
        shown.hands.clickNamed("Start");
        shown.awaitEvent("backed up");
        call("org.kde.StatusNotifierWatcher",
             {"/StatusNotifierWatcher", "org.kde.StatusNotifierWatcher.ClickNotification"});
        shown.awaitEvent("message clicked");
        clickIcon("SecondaryActivate");
        shown.replaysTo("tray True\nTrigger\nschedule Daily\nbacked up\nmessage clicked\nMiddleClick\n",
                        true);
    }

    TEST_CASE_FIXTURE(StatusNotifierDesktop,
                      "PyQt: a test that was recorded without a tray finds none on any desktop" *
                          doctest::skip(!withSystemQt)) {
        const Words command = pythonApp("fixtures/pyqt/tray.py", {"polite"});
        json::object test = parse(R"({"version":2,"world":{"session":"desktop"},
            "steps":[{"checks":[{"file":"events.txt","contains":"tray False","timeout":0}]}]})");
        test["app"] = json::object{{"command", json::array(command.begin(), command.end())}};
        write("uitest/t.json", compactJson(test));
        CHECK(reprise({"test", "--headed"}).out == Has("tray True"));
        test["world"].as_object()["tray"] = false;
        write("uitest/t.json", compactJson(test));
        CHECK(reprise({"test", "--headed"}).code == 0);
    }
}
