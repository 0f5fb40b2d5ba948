#include "engine/base/scope_guard.h"
#include "engine/os/display.h"
#include "engine/os/process_id.h"
#include "engine/os/server_process.h"
#include "tests/support/sandbox.h"

#include <doctest/doctest.h>

#include <set>

using namespace reprise;
using namespace std::chrono_literals;

TEST_SUITE("engine") {

    TEST_CASE("a child's last output is passed on before its exit is") {
        std::string output;
        std::string outputAtExit;
        const ChildProcess child({.command = {"sh", "-c", "printf said; exit 3"},
                                  .onOutput = [&](OutputStream, std::string_view bytes) { output += bytes; },
                                  .onExit = [&](Exit) { outputAtExit = output; }});
        CHECK(child.wait().describe() == "exited with code 3");
        CHECK(outputAtExit == "said");
        CHECK_THROWS_AS(ChildProcess({.command = {"/no/such/program"}}), std::system_error);
    }

    TEST_CASE("a suspended child runs nothing until it is resumed") {
        const TemporaryFolder folder;
        const auto touch = [&](const char* name) {
            return ProcessOptions{
                .command = {"touch", name}, .workingFolder = folder.path(), .suspended = true};
        };
        std::string abandoned;
        {
            const ChildProcess child(touch("abandoned"));
            abandoned = processId(child.pid());
            CHECK(isRunning(abandoned));
        }
        CHECK_FALSE(isRunning(abandoned));
        ChildProcess child(touch("resumed"));
        child.resume();
        CHECK(child.wait().code == 0);
        CHECK(fs::exists(folder.path() / "resumed"));
        CHECK_FALSE(fs::exists(folder.path() / "abandoned"));
    }

    TEST_CASE("killing a child with its descendants reaches one that has left its process group") {
        ServerProcess parent({.command = {"sh", "-c", "setsid sh -c 'echo $$; while :; do :; done' & wait"},
                              .lifetime = ProcessOptions::Lifetime::OwnedWithDescendants},
                             Pattern("([0-9]+)\n"));
        const std::string descendant = processId(std::stoi(parent.awaitReady(60s).value_or("0")));
        REQUIRE(isRunning(descendant));
        parent.child().kill();
        testing::eventually("the descendant has gone", [&] { return !isRunning(descendant); });
    }

    TEST_CASE("an independent child can write more than a pipe holds after its ChildProcess has gone") {
        const testing::Sandbox box;
        box.run({"mkfifo", "go"});
        {
            const ChildProcess child(
                {.command = {"sh", "-ec", "read line < go; seq 200000; seq 200000 >&2; echo > done"},
                 .workingFolder = box.folder,
                 .lifetime = ProcessOptions::Lifetime::Independent,
                 .onOutput = [](OutputStream, std::string_view) {}});
        }
        box.write("go", "now\n");
        testing::eventually("it has written all", [&] { return fs::exists(box / "done"); });
    }

    TEST_CASE("a private screen's server does not inherit secrets") {
        const testing::Sandbox box;
        box.write("Xvfb", "#!/bin/sh\nenv >\"$0.env\"\necho 77\nexec sleep 60\n");
        fs::permissions(box / "Xvfb", fs::perms::owner_all);
        const std::string path = environmentVariable("PATH");
        const ScopeGuard restore([&] {
            setenv("PATH", path.c_str(), 1);
            unsetenv("REPRISE_SECRET_SCREEN");
        });
        setenv("PATH", (box.folder.string() + ":" + path).c_str(), 1);
        setenv("REPRISE_SECRET_SCREEN", "hunter2", 1);

        CHECK(PrivateScreen().variables().at("DISPLAY") == ":77");
        CHECK(box.read("Xvfb.env") == testing::Has("PATH="));
        CHECK(box.read("Xvfb.env").find("hunter2") == std::string::npos);
    }

    TEST_CASE("a spare screen goes to one app only, and only if it has the size of that app's world") {
        SpareScreens spares(3);
        std::vector<std::unique_ptr<PrivateScreen>> screens;
        std::set<std::string> displays;
        for (const int width : {640, 640, 800}) {
            const World world{.screen = WorldScreen::X11, .size = {width, 480}};
            testing::Sandbox box;
            box.environment.merge(screens.emplace_back(spares.take(world))->variables());
            displays.insert(box.environment.at("DISPLAY"));
            CHECK(box.run({"xdotool", "getdisplaygeometry"}).out == std::to_string(width) + " 480\n");
        }
        CHECK(displays.size() == 3);
    }
}
