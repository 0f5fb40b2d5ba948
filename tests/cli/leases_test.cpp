#include "engine/mcp/transports.h"
#include "formats/base/text.h"
#include "tests/support/launched.h"

#include <csignal>
#include <list>
#include <random>
#include <unistd.h>

using namespace reprise;
using namespace reprise::testing;

namespace {

/// With no host on its port, so that the tool runs by itself.
json::object alone(const Sandbox& box, const std::string& arguments) {
    const Finished run = box.reprise({"--port", "0", "resource", arguments});
    return parse(run.out + run.err);
}

void awaitListing(const Sandbox& box, const std::string& text) {
    eventually("the listing has " + text, [&] { return box.reprise({"resources"}).out == Has(text); });
}

/// Runs a script under a lease. In the script, $0 is Reprise.
Words leasedScript(const std::string& resource, const std::string& script) {
    return {built("reprise"), "lease", "run", resource, "--", "sh", "-c", script, built("reprise")};
}

/// Starts a daemon with no parent, session or environment of ours, which locks `referee` while it lives.
std::string daemonScript(const std::string& onTerm) {
    return "(env -i setsid sh -c 'exec 9>referee; flock 9; trap \"" + onTerm +
           "\" TERM; sleep 600 & echo > up; wait' &); until [ -e up ]; do :; done; ";
}

Words refereeUnderLease() {
    return leasedScript("db", "flock -n referee true");
}

Words inNewPidNamespace(Words command) {
    command.insert(command.begin(), {"unshare", "--map-root-user", "--pid", "--kill-child", "--mount-proc"});
    return command;
}

bool mayUnsharePids(const Sandbox& box) {
    const Finished trial = box.run(inNewPidNamespace({"true"}));
    if (trial.code != 0)
        MESSAGE("NOT TESTED, because this system allows no new PID namespace: " << trial.err);
    return trial.code == 0;
}

} // namespace

TEST_SUITE("leases") {

    TEST_CASE("a leased app acts only for the token, reads for everyone, and the token is kept nowhere") {
        const Case app("life");
        const std::string port = std::to_string(app.port);
        const json::object lease = app.must("session", R"({"op":"lease","owner":"nightly"})");
        const std::string token = textAt(lease, "token");
        CHECK(numberAt(lease, "ttlMs") == 120'000);
        const std::string click = R"({"target":{"name":"Plain"}})";
        const Finished refused = app.reprise({"--port", port, "click", click});
        CHECK(refused.code == 1);
        CHECK(textAt(parse(refused.err), "message") ==
              "BUSY: leased by nightly since " + textAt(lease, "since").substr(11, 8));
        CHECK(app.reprise({"--port", port, "--lease", token, "click", click}).code == 0);
        for (const auto& [tool, arguments] :
             Environment{{"batch", R"({"steps":[{"action":"press","keys":"A"}]})"},
                         {"session", R"({"op":"reset"})"},
                         {"recording", R"({"op":"undo"})"}})
            CHECK(app.failure(tool, arguments) == Has("BUSY"));
        CHECK(!app.must("expect", click).contains("recorded"));
        CHECK(app.text("snapshot") == Has("Plain"));
        CHECK(app.events() == "Plain\n");
        CHECK(member(app.must("session"), "lease") == Has("nightly"));
        const std::string shown =
            app.text("session") + app.text("list_resources") + app.text("recording", R"({"op":"history"})");
        app.must("session", R"({"op":"release","token":")" + token + "\"}");
        app.click("Plain");
        CHECK((shown + app.read("state/log.sqlite") + app.read("state/log.sqlite-wal") +
               app.read("state/leases/leases.json"))
                  .find(token) == std::string::npos);
        CHECK(app.reprise({"log", "leases"}).out == Has("app  nightly  released"));
    }

    TEST_CASE("resources are shared by hosts and commands, and need no app") {
        Sandbox box;
        box.write("bin/firefox", "");
        fs::permissions(box / "bin/firefox", fs::perms::owner_all);
        box.write("home/.android/avd/Pixel.ini", "");
        box.environment["PATH"] = (box / "bin").string() + ":" + std::getenv("PATH");
        CHECK(
            box.reprise({"resources", "declare", "build", "--holders", "2", "--about", "Before make"}).code ==
            0);
        CHECK(flagAt(alone(box, R"({"op":"acquire","name":"screen","owner":"ann"})"), "granted"));
        std::string name;
        {
            const Launched app(box, hardCase("life"));
            name = "app:" + std::to_string(app.port);
            for (const std::string& known :
                 Words{"screen", "browser:firefox", "emulator:Pixel", "build", name})
                CHECK(app.text("list_resources") == Has("\"name\":\"" + known + "\""));
            CHECK(member(app.must("resource", R"({"op":"acquire","name":"screen","owner":"bo","waitMs":0})"),
                         "position") == "1");
            CHECK(member(app.must("session"), "owners") ==
                  R"({"ann":{"holds":["screen"],"awaits":[]},"bo":{"holds":[],"awaits":["screen"]}})");
            CHECK(app.failure("resource", R"({"op":"release","name":"screen","owner":"bo"})") ==
                  Has("does not hold"));
        }
        CHECK(box.reprise({"resources", "--json"}).out != Has(name));
        CHECK(box.reprise({"mcp", "--port", "0"},
                          R"({"jsonrpc":"2.0","id":1,"method":"initialize","params":{}})")
                  .out == Has("'build' (Before make)"));

        Child watch({built("reprise"), "resources", "--watch"}, box.environment, box.folder);
        Child waiter({built("reprise"), "lease", "wait", "screen", "--owner", "bo"}, box.environment,
                     box.folder);
        eventually("both wait",
                   [&] { return waiter.err() == Has("number 1 in line") && watch.out() == Has("1. bo"); });
        CHECK(box.reprise({"resources", "end", "screen", "--owner", "ann"}).code == 0);
        CHECK(waiter.wait() == 0);
        eventually("the watch shows it", [&] { return watch.out() == Has("bo holds it"); });
        CHECK(textAt(alone(box, R"({"op":"extend","name":"screen","owner":"ann"})"), "message") ==
              Has("the person ended it"));

        Child dropped({built("reprise"), "lease", "wait", "screen", "--owner", "cy"}, box.environment,
                      box.folder);
        awaitListing(box, "1. cy");
        box.reprise({"resources", "drop", "screen", "--owner", "cy"});
        CHECK(dropped.wait() == 1);
        CHECK(dropped.err() == Has("took you out of the line"));
    }

    TEST_CASE(
        "lease run extends its lease, gives its command's exit code, and is not interrupted by losing it") {
        const Sandbox box;
        box.run({"mkfifo", "go"});
        Child job({built("reprise"), "lease", "run", "db", "--owner", "ann", "--ttl-ms", "1500", "--", "sh",
                   "-c", "read line < go; exit 5"},
                  box.environment, box.folder);
        eventually("it extends", [&] { return box.reprise({"log", "leases"}).out == Has("extended"); });
        box.reprise({"resources", "end", "db"});
        eventually("it is told", [&] { return job.err() == Has("the person ended it"); });
        box.write("go", "now\n");
        CHECK(job.wait() == 5);
        CHECK(box.reprise({"lease", "run", "db", "--", "no-such-command"}).code == 127);
        CHECK(box.reprise({"resources"}).out != Has("db"));
    }

    TEST_CASE("lease run asks a daemon that its command has left to end, and waits for that") {
        const Sandbox box;
        CHECK(box.run(leasedScript("db", daemonScript("echo > asked; exit") + "exit 7")).code == 7);
        CHECK(fs::exists(box / "asked"));
        CHECK(box.run(refereeUnderLease()).code == 0);
    }

    TEST_CASE("however lease run is ended, its lease passes on only after a stubborn daemon has gone") {
        int signal = SIGKILL;
        bool toGroup = false;
        SUBCASE("SIGTERM") {
            signal = SIGTERM;
        }
        SUBCASE("SIGKILL") {}
        SUBCASE("SIGKILL to its process group") {
            toGroup = true;
        }
        const Sandbox box;
        Child job(leasedScript("db", daemonScript("") + "exec sleep 600"), box.environment, box.folder);
        eventually("the daemon is up", [&] { return fs::exists(box / "up"); });
        Child next(refereeUnderLease(), box.environment, box.folder);
        awaitListing(box, "1 waiting");
        kill(toGroup ? -job.pid() : job.pid(), signal);
        CHECK(job.wait() == 128 + signal);
        CHECK(next.wait() == 0);
    }

    TEST_CASE("lease run ends the tree itself if its keeper is killed") {
        const Sandbox box;
        CHECK(box.run(leasedScript("db", daemonScript("exit") + "kill -KILL $PPID; exec sleep 600")).code ==
              137);
        CHECK(box.run(refereeUnderLease()).code == 0);
    }

    TEST_CASE("the command of lease run reads from the terminal") {
        const Sandbox box;
        Words command = leasedScript("db", "read line < /dev/tty; echo got $line");
        command.insert(command.begin(),
                       {"/usr/bin/python3", "-c", "import pty, sys; pty.spawn(sys.argv[1:])"});
        CHECK(box.run(command, "hello\n").out == Has("got hello"));
    }

    TEST_CASE("a wait inside the lease run that holds the resource is refused") {
        const Sandbox box;
        for (const char* script : {"$0 lease run db -- true", "$0 lease wait db --owner ann",
                                   "$0 lease run other -- $0 lease run db -- true",
                                   "env -u REPRISE_INSIDE_RUNS setsid $0 lease run db -- true"}) {
            INFO(std::string(script));
            Child job(leasedScript("db", script), box.environment, box.folder);
            eventually("it is refused", [&] { return !job.running(); });
            CHECK(job.wait() == 1);
            CHECK(job.err() == Has("waiting for itself: this is inside the `lease run` of sh"));
        }
    }

    TEST_CASE("lease run does not wait for the lease that its owner has acquired") {
        const Sandbox box;
        box.reprise({"lease", "wait", "db", "--owner", "ann", "--ttl-ms", "30000"});
        CHECK(box.reprise({"lease", "run", "db", "--owner", "ann", "--", "true"}).err ==
              Has("ann holds it already"));
    }

    TEST_CASE("a nested run waits for a place that another holder can free") {
        const Sandbox box;
        box.reprise({"resources", "declare", "db", "--holders", "2"});
        box.reprise({"lease", "wait", "db", "--owner", "ann"});
        Child job(leasedScript("db", "$0 lease run db -- echo ran"), box.environment, box.folder);
        awaitListing(box, "1 waiting");
        box.reprise({"lease", "release", "db", "--owner", "ann"});
        CHECK(job.wait() == 0);
        CHECK(job.out() == "ran\n");
    }

    TEST_CASE("of two runs that nest two resources in opposite orders, the later is refused") {
        const Sandbox box;
        box.run({"mkfifo", "go"});
        Child later(leasedScript("a", "read line < go; $0 lease run b -- true"), box.environment, box.folder);
        awaitListing(box, " holds ");
        Child earlier(leasedScript("b", "$0 lease run a -- true"), box.environment, box.folder);
        awaitListing(box, "1 waiting");
        box.write("go", "now\n");
        eventually("it is refused", [&] { return !later.running(); });
        CHECK(later.err() == Has("in the same order"));
        CHECK(earlier.wait() == 0);
    }

    TEST_CASE("a holder in another PID namespace keeps its lease until it dies") {
        const Sandbox box;
        if (!mayUnsharePids(box))
            return;
        Child contained(inNewPidNamespace(leasedScript("db", "echo > up; exec sleep 600")), box.environment,
                        box.folder);
        eventually("it holds", [&] { return fs::exists(box / "up"); });
        Child next(leasedScript("db", "true"), box.environment, box.folder);
        eventually("the next waits", [&] { return next.err() == Has("number 1 in line"); });
        kill(contained.pid(), SIGKILL);
        eventually("it passes on", [&] { return !next.running(); });
        CHECK(next.wait() == 0);
    }

    TEST_CASE("a run in a new PID namespace does not wait for the run around it") {
        const Sandbox box;
        if (!mayUnsharePids(box))
            return;
        Child job(leasedScript("db", joined(inNewPidNamespace({"$0 lease run db -- true"}), " ")),
                  box.environment, box.folder);
        eventually("it is refused", [&] { return !job.running(); });
        CHECK(job.err() == Has("waiting for itself"));
    }

    TEST_CASE("a lease that is tied to a process passes on when that dies") {
        const Sandbox box;
        Child agent({"sleep", "600"}, {}, box.folder);
        CHECK(box.reprise({"lease", "wait", "db", "--owner", "ann", "--pid", std::to_string(agent.pid())})
                  .code == 0);
        Child waiter({built("reprise"), "lease", "wait", "db", "--owner", "bo"}, box.environment, box.folder);
        awaitListing(box, "1. bo");
        kill(agent.pid(), SIGKILL);
        CHECK(waiter.wait() == 0);
    }

    TEST_CASE("32 processes that contend, some killed at random, never overlap and never wedge") {
        const Sandbox box;
        // The kernel's own lock is the referee: it fails if two are ever inside, and is freed by a death.
        const std::string turn = "exec 9>referee; flock -n 9 || echo $0 >> overlaps; echo $0 >> entered; "
                                 "i=0; while [ $i -lt 20000 ]; do i=$((i+1)); done";
        Child gate({built("reprise"), "lease", "run", "one", "--owner", "gate", "--", "sleep", "600"},
                   box.environment, box.folder);
        awaitListing(box, "gate holds");
        std::list<Child> rivals;
        for (int number = 0; number < 32; ++number)
            rivals.emplace_back(Words{built("reprise"), "lease", "run", "one", "--", "sh", "-c", turn,
                                      std::to_string(number)},
                                box.environment, box.folder);
        awaitListing(box, "32 waiting");
        kill(gate.pid(), SIGKILL);
        std::mt19937 random(1);
        int kills = 0;
        for (std::size_t seen = 0; kills < 12; ++kills) {
            std::string entered;
            eventually("another gets its turn", [&] {
                return (entered = box.read("entered")).size() > seen && entered.ends_with('\n');
            });
            seen = entered.size();
            const int holder = std::stoi(entered.substr(entered.rfind('\n', entered.size() - 2) + 1));
            kill(std::next(rivals.begin(), kills % 2 == 0 ? holder : static_cast<int>(random() % 32))->pid(),
                 SIGKILL);
            if (box.reprise({"resources"}).out != Has("waiting"))
                break;
        }
        int finished = 0;
        for (auto& rival : rivals) {
            eventually("it ends", [&] { return !rival.running(); });
            finished += rival.wait() == 0 ? 1 : 0;
        }
        CHECK(box.read("overlaps").empty());
        CHECK(finished >= 20);
        CHECK(box.reprise({"log", "leases"}).out == Has(")  orphaned"));
        CHECK(box.reprise({"resources"}).out != Has("one ("));
    }

    TEST_CASE("the page shows holders and line in a browser, keeps markup as text, and only reads") {
        const Sandbox box;
        alone(box, R"({"op":"acquire","name":"db","owner":"<img src=x onerror=alert(1)><b>ann"})");
        alone(box, R"({"op":"acquire","name":"db","owner":"bo","waitMs":0})");
        Child server({built("reprise"), "resources", "serve", "--port", "0"}, box.environment, box.folder);
        eventually("it serves", [&] { return server.out().ends_with("/\n"); });
        const int port = std::stoi(server.out().substr(server.out().rfind(':') + 1));
        const std::string page = box.browse("http://127.0.0.1:" + std::to_string(port) + "/");
        CHECK(page == Has("<ul><li><b>&lt;img src=x onerror=alert(1)&gt;&lt;b&gt;ann</b>"));
        CHECK(page == Has("<ol><li><b>bo</b>"));
        CHECK(page != Has("<img"));
        CHECK(fetch(port, {"POST", "/"}).status == 405);
        CHECK(fetch(port, {"GET", "/", {{"Host", "evil.example"}}}).status == 403);
        CHECK(box.reprise({"resources", "serve", "--bind", "0.0.0.0"}).code == 1);
    }
}
