#include "engine/os/process_id.h"
#include "tests/support/life_project.h"

#include <csignal>

using namespace reprise;
using namespace reprise::testing;

TEST_SUITE("running" * doctest::skip(!withSystemQt)) {

    TEST_CASE_FIXTURE(LifeProject, "life: a restart keeps the home, the folder, the values and the URLs") {
        const std::string output =
            test({R"({"action":"type","target":{"id":"memo"},"text":"${run.id} ${run.dir}"})",
                  R"({"action":"remember","name":"first","target":{"id":"starts"}})", clicking("Help"),
                  R"({"action":"restart","checks":[)" + shows("memo", "${run.id} ${run.dir}") + "]}",
                  clicking("Help"), clicking("Quit"), restart,
                  R"({"action":"type","target":{"id":"memo"},"text":"${first}"})",
                  checksOf(shows("memo", "1") + "," + shows("starts", "3"))},
                 {}, {"--json"});
        CHECK(output == passes);
        CHECK(output == Has("https://example.org/1"));
        CHECK(output == Has("https://example.org/2"));
        CHECK(events() == "start 1\nstart 2\nstart 3\n");
    }

    TEST_CASE_FIXTURE(LifeProject, "life: a restart hides no crash, error or message box") {
        CHECK(test({clicking("Crash on closing"), restart}) ==
              Has("SIGSEGV (Segmentation fault) while exiting"));
        CHECK(test({clicking("Complain on closing"), restart}) == Has("APP_ERROR"));
        CHECK(test({clicking("Damage settings"), restart}) == Has("the settings are damaged"));
        CHECK(test({clicking("Warn"), restart}) == Has("a message box is open: 'The disk is full.'"));
    }

    TEST_CASE_FIXTURE(LifeProject, "life: an agent's restart is recorded, and makes its refs stale") {
        const Launched host(*this, app, {"--fresh", "--palette", "off"});
        for (const char* button : {"", "Exec", "New application"}) {
            const std::string ref = host.ref("\"Go\"");
            *button ? host.click(button) : host.must("restart");
            CHECK(host.ref("\"Go\"") != ref);
            CHECK(host.failure("click", R"({"target":{"ref":")" + ref + "\"}}") == Has("stale"));
        }
        host.must("export_recorded_test", R"({"name":"t"})");
        CHECK(host.recorded() == Has(restart));
        write("events.txt", "");
        CHECK(reprise({"test"}).code == 0);
        CHECK(events() == "start 1\nstart 2\nstart 3\nstart 4\n");
    }

    TEST_CASE_FIXTURE(LifeProject, "life: an app that restarts itself is driven on") {
        Words steps;
        std::string expected = "start 1\n";
        int starts = 1;
        for (const char* button :
             {"Exec", "Detach", "New application", "Detach and linger", "Exec", "Spawn at exit"}) {
            const std::string number = std::to_string(++starts);
            steps.insert(steps.end(), {clicking(button, shows("starts", number)), clicking("Go")});
            expected.append("start ").append(number).append("\ngo ").append(number).append("\n");
        }
        steps.insert(steps.end(), {restart, clicking("Detach"), clicking("Go")});
        CHECK(test(steps) == passes);
        CHECK(events() == expected + "start 8\nstart 9\ngo 9\n");
    }

    TEST_CASE_FIXTURE(LifeProject, "life: what goes wrong as an app restarts itself, or afterwards, fails") {
        CHECK(test({clicking("Detach"), clicking("Crash")}) == Has("SIGSEGV"));
        CHECK(test({clicking("New application"), clicking("Crash")}) == Has("SIGSEGV"));
        CHECK(test({clicking("Crash on closing"), clicking("Detach"), clicking("Go")}) == Has("SIGSEGV"));
        CHECK(test({clicking("Damage settings"), clicking("Detach and linger")}) ==
              Has("the settings are damaged"));
        CHECK(test({clicking("New application"), clicking("Complain")}) == Has("a complaint"));
    }

    TEST_CASE_FIXTURE(LifeProject, "life: neither a helper nor a second instance is taken for a successor") {
        Launched host(*this, app, {"--fresh", "--palette", "off"});
        host.click("Helper");
        eventually("the helper runs", [&] { return !host.file("helper.txt").empty(); });
        CHECK(host.file("helper.txt") == "False\n");
        host.click("Second instance");
        eventually("the second instance runs", [&] { return events() == "start 1\nstart 2\n"; });
        host.click("Go");
        CHECK(member(host.click("Quit"), "exited") == "0");
        CHECK(host.host.wait() == 0);
        CHECK(events() == "start 1\nstart 2\ngo 1\n");
    }

    TEST_CASE_FIXTURE(LifeProject, "life: a fresh app's successor goes with a host that is killed") {
        const Launched host(*this, app, {"--fresh", "--palette", "off"});
        const int first = host.appPid();
        host.click("Detach");
        host.click("Go");
        const std::string successor = processId(host.appPid());
        CHECK(host.appPid() != first);
        REQUIRE(isRunning(successor));
        kill(host.host.pid(), SIGKILL);
        eventually("the successor has gone", [&] { return !isRunning(successor); });
    }

    TEST_CASE_FIXTURE(LifeProject, "life: a home is seeded by the project, by a test and by --home") {
        write("usual/.config/Reprise/life.conf", "[General]\nmemo=usual\n");
        write("uitest/own/.config/Reprise/life.conf", "[General]\nmemo=own\n");
        write("uitest/own/settings.json", "{}");
        configure({}, R"("home":"usual",)");
        CHECK(test({checksOf(shows("memo", "own"))}, R"("app":{"home":"own"},)") == passes);
        CHECK(read("uitest/own/.config/Reprise/life.conf") == "[General]\nmemo=own\n");
        fs::remove(folder / "uitest/own/settings.json");
        CHECK(test({checksOf(shows("memo", "usual"))}) == passes);
        CHECK(test({restart}, R"("app":{"home":"none"},)") == Has("none does not exist"));

        const Launched host(*this, app, {"--fresh", "--home", "usual", "--palette", "off"});
        host.must("expect", shows("memo", "usual"));
        host.must("export_recorded_test", R"({"name":"exported"})");
        CHECK(textAt(parse(read("uitest/exported.json")).at("app").as_object(), "home") == "../usual");
        const auto testWith = [](const std::string& home) {
            return R"({"test":{"version":2,"app":{"home":")" + home + R"("},"steps":[)" +
                   checksOf(shows("memo", "own")) + "]}}";
        };
        host.must("run_recorded_test", testWith("own"));
        CHECK(host.failure("run_recorded_test", testWith("../..")) == Has("outside the project"));
    }

    TEST_CASE_FIXTURE(LifeProject, "life: the clock starts in the app's time zone, and waits stay real") {
        const std::string world = R"("world":{"timezone":"Asia/Tokyo","clock":"2031-03-14T09:00:00"},)";
        CHECK(test({checksOf(shows("clock", "2031-03-14 09:00 JST")), clicking("Note time"),
                    clicking("Wait", shows("status", "waited True")), restart, clicking("Note time")},
                   world) == passes);
        // Each is the wall clock less the monotonic one, which a clock that was set back would change.
        const auto lead = [&](std::size_t at) { return std::stod(events().substr(at + 5)); };
        CHECK(std::abs(lead(events().find("time ")) - lead(events().rfind("time "))) < 0.2);

        CHECK(test({restart}, R"("world":{"timezone":"Europe/Berlin","clock":"2026-03-29T02:30"},)") ==
              Has("summer time"));
        environment["REPRISE_LIBFAKETIME"] = folder / "none";
        CHECK(test({restart}, world) == Has("Install the package libfaketime"));
    }

    TEST_CASE_FIXTURE(LifeProject, "life: --clock is exported, and holds in a successor") {
        const Launched host(*this, app, {"--fresh", "--clock", "2001-02-03T04:05", "--palette", "off"});
        host.click("Detach");
        host.must("expect", R"({"target":{"id":"clock"},"contains":"2001-02-03 04:05"})");
        host.must("export_recorded_test", R"({"name":"t"})");
        CHECK(reprise({"test"}).code == 0);
        CHECK(reprise({"launch", "--clock", "noon"}).err == Has("such as 2026-03-14T09:00:00"));
    }
}
