#include "engine/mcp/http/server.h"
#include "engine/os/display.h"
#include "tests/support/launched.h"

#include <csignal>

using namespace reprise;
using namespace reprise::testing;

namespace {

/// A project whose tests pass, fail as is known, fail with a dialog open, and pass again.
struct FailingProject : Sandbox {
    FailingProject() {
        const std::string absent = R"({"action":"click","target":{"name":"Absent"},"timeout":0})";
        const std::string passes =
            R"({"version":1,"steps":[{"checks":[{"target":{"id":"status"},"text":"Ready"}]}]})";
        environment["REPRISE_PORT"] = "0";
        environment["REPRISE_SECRET_MANAGER"] = "paperclip";
        write("reprise.json", R"({"jobs":2,"retries":1,"after":["touch","cleaned"]})");
        write("uitest/a.json", passes);
        write("uitest/b.json", R"({"version":1,"knownFailure":"a bug","steps":[)" + absent + "]}");
        write("uitest/c.json",
              R"({"version":1,"steps":[{"action":"remember","target":{"id":"status"},"name":"first"},
            {"action":"menu","path":["Account","Log in"]},
            {"action":"type","target":{"name":"Password"},"secret":"manager"},)" +
                  absent + "]}");
        write("uitest/d.json", passes);
    }
};

struct HeldRun : Tools {
    HeldRun(const Sandbox& box, Words options)
        : run(commandWith(std::move(options)), box.environment, box.folder) {
        eventually("the app is held", [&] { return !portsIn(run.out()).empty() || !run.running(); });
        INFO(run.out() << run.err());
        REQUIRE(!portsIn(run.out()).empty());
        port = portsIn(run.out()).front();
    }
    static Words commandWith(Words options) {
        options.insert(options.begin(), {built("reprise"), "test", "--hold"});
        options.insert(options.end(), {"--", built("order-desk")});
        return options;
    }

    Child run;
};

} // namespace

TEST_SUITE("running") {

    TEST_CASE_FIXTURE(FailingProject, "--hold serves the app at the first failure, and the verdict stays") {
        const HttpServer other("127.0.0.1", 0);
        environment["REPRISE_PORT"] = std::to_string(other.port());
        HeldRun held(*this, {"--junit", "report.xml"});
        CHECK(held.port != other.port());
        CHECK(held.run.out() == Has("KNOWN b"));
        CHECK(held.run.out() == Has("FAIL c"));
        CHECK(held.run.out() == Has("NOT_FOUND"));
        CHECK(held.run.out() == Has("No person can see the app"));
        fs::remove(folder / "cleaned");

        CHECK(held.text("snapshot") == Has(R"(dialog "Log in")"));
        CHECK(member(held.must("session"), "values") == R"({"first":"Ready"})");
        held.must("type", R"({"target":{"name":"User"},"text":"is it paperclip"})");
        CHECK(held.text("snapshot") == Has("is it "));
        CHECK(held.text("snapshot") != Has("paperclip"));
        CHECK(!fs::exists(folder / "cleaned"));

        kill(held.run.pid(), SIGINT);
        CHECK(held.run.wait() == 4);
        CHECK(held.run.out() != Has("PASS d"));
        CHECK(read("report.xml") == Has(R"(<failure type="NOT_FOUND")"));
        CHECK(read("reprise-out/results.json") == Has("NOT_FOUND"));
        CHECK(fs::exists(folder / "cleaned"));
    }

    TEST_CASE_FIXTURE(FailingProject, "a held app has the palette with --headed, and its end ends the hold") {
        const PrivateScreen display;
        for (const auto& [name, value] : display.variables())
            environment[name] = value;
        HeldRun held(*this, {"--headed", "uitest/c.json"});
        CHECK(flagAt(held.must("session"), "palette"));
        CHECK(held.run.out() != Has("No person"));
        held.must("answer", R"({"button":"Cancel"})");
        held.must("close", R"({"target":{"role":"window"}})");
        CHECK(held.run.wait() == 4);
        CHECK(read("reprise-out/results.json") == Has("NOT_FOUND"));
    }

    TEST_CASE_FIXTURE(FailingProject, "--hold holds nothing after a pass or without an app") {
        CHECK(run(HeldRun::commandWith({"uitest/a.json"})).code == 0);
        const Finished missing = reprise({"test", "--hold", "--", "./absent"});
        CHECK(missing.code == 3);
        CHECK(missing.out == Has("nothing to hold"));
        CHECK(run(HeldRun::commandWith({"--jobs", "2"})).err == Has("takes no --jobs"));
        CHECK(reprise({"test", "--hold", "--port", "0"}).err == Has("Use --fail-fast"));
    }
}
