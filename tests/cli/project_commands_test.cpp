#include "engine/os/process_id.h"
#include "engine/os/tcp_ports.h"
#include "tests/support/life_project.h"

#include <csignal>

using namespace reprise;
using namespace reprise::testing;

namespace {

/// A web server for the project's folder, which also leaves a daemon and notes that one's pid.
constexpr const char* webService = R"("services":{"web":{"ready":"port","command":
    "setsid sleep 600 >/dev/null 2>&1 & echo $! >>daemons; /usr/bin/python3 -m http.server -b 127.0.0.1 ${service.web.port}"}},)";

struct ServedProject : LifeProject {
    bool daemonsHaveGone() const {
        std::istringstream pids(read("daemons"));
        REQUIRE(!pids.str().empty());
        return std::all_of(std::istream_iterator<int>(pids), {},
                           [](int pid) { return processId(pid).empty(); });
    }
};

} // namespace

TEST_SUITE("running" * doctest::skip(!withSystemQt)) {

    TEST_CASE_FIXTURE(ServedProject,
                      "commands: each test has its own service, which lives through a restart") {
        configure(std::string(webService) + R"("before":"echo ${service.web.port} >page-${run.id}",)",
                  R"("env":{"SERVER":"http://127.0.0.1:${service.web.port}/page-${run.id}"},)");
        const std::string fetch =
            clicking("Fetch", R"({"target":{"id":"status"},"contains":"${service.web.port}"})");
        CHECK(test({fetch, restart, fetch}, {}, {"--repeat", "2", "--jobs", "2"}) ==
              Has("2 passed, 0 failed"));
        CHECK(read("reprise-out/results.json") == Has("GET /page-"));
        CHECK(daemonsHaveGone());
    }

    TEST_CASE_FIXTURE(ServedProject, "commands: a recording names a service's port") {
        configure(webService);
        const Launched host(*this, app, {"--fresh", "--palette", "off"});
        host.must("type", R"({"target":{"id":"memo"},"text":"${service.web.port}"})");
        const std::string port = textAt(host.must("read", R"({"target":{"id":"memo"}})"), "text");
        host.must("type", R"({"target":{"id":"memo"},"text":"http://127.0.0.1:)" + port + "/\"}");
        CHECK(host.recorded() == Has("http://127.0.0.1:${service.web.port}/"));
    }

    TEST_CASE_FIXTURE(ServedProject, "commands: tests take turns on a service's fixed port") {
        const std::string port = std::to_string(freeTcpPort());
        configure(R"("services":[{"command":["/usr/bin/python3","-m","http.server","-b","127.0.0.1",")" +
                  port + R"("],"ready":)" + port + "}],");
        CHECK(test({clicking("Go")}, {}, {"--repeat", "2", "--jobs", "2"}) == Has("2 passed, 0 failed"));
    }

    TEST_CASE_FIXTURE(ServedProject,
                      "commands: after runs whatever has failed, and a failing command fails") {
        const std::string after = R"("after":["echo after >>events.txt"],)";
        configure(after + R"("before":[["sh","-c","echo before >>events.txt"]],)");
        CHECK(test({clicking("Go")}) == passes);
        CHECK(events() == "before\nstart 1\ngo 1\nafter\n");
        CHECK(test({clicking("Crash")}) == Has("exit 4"));
        CHECK(events() == "before\nstart 1\nafter\n");

        environment["REPRISE_SECRET_DB"] = "hunter2";
        configure(after + R"("before":"echo no login with $REPRISE_SECRET_DB; exit 3",)");
        const std::string output = test({clicking("Go")});
        CHECK(output == Has("exited with code 3"));
        CHECK(output == Has("no login with •••"));
        CHECK(output == Has("exit 4"));
        CHECK(events() == "after\n");

        configure(R"("after":["echo left $((6 * 7)) rows; false","echo after >>events.txt"],)");
        CHECK(test({clicking("Go")}) == Has("left 42 rows"));
        CHECK(read("reprise-out/results.json") == Has("FAILED"));
        CHECK(events() == "start 1\ngo 1\nafter\n");
    }

    TEST_CASE_FIXTURE(ServedProject, "commands: a service that dies or is never ready fails the test") {
        configure(R"("services":{"db":{"command":"echo no $((6 * 7)); exit 2","ready":"accepting"}},)");
        const std::string output = test({clicking("Go")});
        CHECK(output == Has("exited with code 2 before it was ready"));
        CHECK(output == Has("no 42"));
        configure(R"("services":{"db":{"command":"sleep 600","ready":"accepting","timeout":100}},)");
        CHECK(test({clicking("Go")}) == Has("has printed no line with 'accepting' after 100 ms"));
        CHECK(events().empty());
        configure(R"("services":{"db":{"command":"echo accepting now; sleep 600","ready":"accepting"}},)");
        CHECK(test({clicking("Go")}) == passes);
    }

    TEST_CASE_FIXTURE(ServedProject, "commands: Ctrl-C runs after, and not even a kill leaves a service") {
        configure(std::string(webService) + R"("after":"echo after >>events.txt",)");
        writeTest({clicking("Go"), checksOf(R"({"target":{"name":"Never"},"timeout":60000})")});
        for (const int signal : {SIGINT, SIGKILL}) {
            write("events.txt", "");
            Child runner({built("reprise"), "test"}, environment, folder);
            eventually("the test runs", [&] { return events() == "start 1\ngo 1\n"; });
            kill(runner.pid(), signal);
            runner.wait();
            eventually("the daemon has gone", [&] { return daemonsHaveGone(); });
            CHECK(events().ends_with("after\n") == (signal == SIGINT));
        }
    }

    TEST_CASE_FIXTURE(ServedProject,
                      "commands: they run around each reset of a fresh app, and no tool writes one") {
        configure(R"("before":"echo before >>events.txt","after":"echo after >>events.txt",)");
        Launched host(*this, app, {"--fresh", "--palette", "off", "--tests-dir", "sub"});
        host.must("session", R"({"op":"reset"})");
        host.click("Go");
        CHECK(host.failure("export_recorded_test", R"({"name":"reprise"})") ==
              Has("no file named reprise.json"));
        CHECK(host.failure("screenshot", R"({"path":"sub/reprise.json"})") ==
              Has("no file named reprise.json"));
        CHECK(host.failure("run_recorded_test", R"({"test":{"version":2,"before":"true","steps":[)" +
                                                    restart + "]}}") == Has("only in reprise.json"));
        host.click("Quit");
        CHECK(host.host.wait() == 0);
        CHECK(events() == "before\nstart 1\nafter\nbefore\nstart 1\ngo 1\nafter\n");
    }
}
