#include "formats/base/text.h"
#include "tests/support/launched.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

/// Tests `a` and `c` pass, and `b` fails at its second step.
struct Project : Sandbox {
    Project() {
        // Only for Jenkins does the JUnit file keep to Jenkins' schema.
        environment["JENKINS_URL"] = "set";
        write("reprise.json",
              R"({"app":{"command":["hard-cases","life"]},"junit":"junit.xml","stepTimeout":200})");
        add("a", R"("tags":["smoke"],)", "Idle");
        add("b", R"("tags":["smoke","slow"],)", "<img src=x>");
        add("c", "", "Idle");
    }
    void add(const std::string& name, const std::string& header, const std::string& status) const {
        write("uitest/" + name + ".json", R"({"version":1,)" + header +
                                              R"("steps":[{"action":"click","target":{"name":"Print"}},
            {"action":"click","target":{"name":"Plain"},"checks":[{"target":{"id":"status"},"text":")" +
                                              status + "\"}]}]}");
    }
    /// The first letter of each test that the options choose.
    std::string chosen(Words options) const {
        options.insert(options.begin(), {"test", "--list", "--json"});
        std::string names;
        const json::value tests = parseJson(reprise(options).out);
        for (const auto& test : tests.as_array())
            names += textAt(test.as_object(), "name");
        return names;
    }
    void requireValidJUnit() const {
        const Finished run = this->run(
            {"xmllint", "--noout", "--schema",
             inSource("tests/mcp/node_modules/mocha-junit-reporter/test/resources/jenkins-junit.xsd"),
             "junit.xml"});
        CHECK(run.err == "junit.xml validates\n");
    }
};

} // namespace

TEST_SUITE("runner") {
    TEST_CASE("tests are chosen by name, tag, shard and last failure, and choosing none is an error") {
        const Project project;
        CHECK(project.chosen({"--tag", "smoke"}) == "ab");
        CHECK(project.chosen({"--tag", "smoke", "--skip-tag", "slow"}) == "a");
        CHECK(project.chosen({"--name", "C"}) == "c");
        CHECK(project.chosen({"--shard", "1/2", "--repeat", "2"}) == "acac");
        CHECK(project.reprise({"test", "--tag", "smok"}).code == 2);

        CHECK(project.reprise({"test", "--fail-fast"}).out == Has("1 passed, 1 failed, 1 skipped"));
        project.requireValidJUnit();
        CHECK(project.chosen({"--last-failed"}) == "b");
        CHECK(member(parse(project.reprise({"test", "--json", "--jobs", "3"}).out), "passed") == "2");

        project.write("reprise.json", "{\n\"job\":2}");
        CHECK(project.reprise({"test"}).err ==
              Has("reprise.json:2: unknown field 'job'. Did you mean 'jobs'?"));
    }

    TEST_CASE("a run that is refused leaves no earlier report, and removes no other file") {
        const Project project;
        REQUIRE(project.reprise({"test", "--name", "a"}).code == 0);
        std::map<std::string, std::string> reports;
        for (const char* file : {"reprise-out/results.json", "reprise-out/index.html", "junit.xml"})
            reports[file] = project.read(file);
        const auto leftAfter = [&](const Words& command) {
            for (const auto& [file, content] : reports)
                project.write(file, content);
            CHECK(project.reprise(command).code == 2);
            return std::ranges::count_if(
                reports, [&](const auto& report) { return fs::exists(project / report.first); });
        };
        project.write("faulty.json", "{");
        for (const char* fault : {"faulty.json", "missing", "--nonsense", "--jobs=0", "--last-failed"})
            CHECK(leftAfter({"test", fault}) == 0);
        CHECK(leftAfter({"merge", "missing"}) == 0);
        CHECK(leftAfter({"test", "--list", "missing"}) == 3);
        project.write("reprise.json", R"({"junit": "junit.xml",)");
        CHECK(leftAfter({"test"}) == 0);
        CHECK(project.reprise({"merge", "reprise-out"}).code == 2);

        for (auto& report : reports)
            report.second = R"({"shards": "of my own"})";
        CHECK(leftAfter({"test"}) == 3);
    }

    TEST_CASE("a pass on retry is flaky, and never clean") {
        const Project project;
        const Words flaky{"--name",
                          "a",
                          "--retries",
                          "2",
                          "--",
                          "sh",
                          "-c",
                          "cd " + project.folder.string() +
                              "; [ -e tried ] && kind=life || kind=twins; touch tried; exec " +
                              built("hard-cases") + " $kind"};
        for (const auto& [options, code] :
             {std::pair(Words{"test"}, 0), {Words{"test", "--fail-on-flaky"}, 4}}) {
            Words words = options;
            words.insert(words.end(), flaky.begin(), flaky.end());
            fs::remove(project / "tried");
            const Finished run = project.reprise(words);
            CHECK(run.out == Has("0 passed, 0 failed, 1 flaky"));
            CHECK(run.code == code);
        }
        CHECK(project.read("junit.xml") == Has("<flakyFailure"));
        CHECK(project.reprise({"test", "--name", "b", "--retries", "1"}).out == Has("0 passed, 1 failed"));
        CHECK(project.read("junit.xml") == Has("<rerunFailure"));
    }

    TEST_CASE(
        "a test has a time limit, a terminal gets a live line, and an app may have an Xvfb of its own") {
        Project project;
        project.add("d", R"("timeout":300,)", "Never");
        CHECK(project.reprise({"test", "--name", "d", "--step-timeout", "600000"}).out == Has("TIMEOUT"));

        const Words onTerminal{
            "env",      "-u", "CI", "TERM=xterm", "script", "-qec", built("reprise") + " test --name a",
            "/dev/null"};
        CHECK(project.run(onTerminal).out == Has("[0/1] a"));
        CHECK(project.reprise({"test", "--name", "a"}).out != Has("\x1b"));

        const Words app{"--", "sh", "-c",
                        "echo $DISPLAY >> " + (project / "displays").string() + "; exec " +
                            built("hard-cases") + " life"};
        Words words{"test", "--name", "a", "--screen", "xvfb"};
        words.insert(words.end(), app.begin(), app.end());
        CHECK(project.reprise(words).code == 0);
        CHECK(project.read("displays").starts_with(":"));
        CHECK(fs::is_empty(project / "tmp"));
    }

    TEST_CASE("the reports of shards merge, and a missing shard is a failure") {
        const Project project;
        project.reprise({"test", "--shard", "1/2", "--out-dir", "shards/1"});
        CHECK(project.reprise({"merge", "shards"}).code == 4);
        project.reprise({"test", "--shard", "2/2", "--out-dir", "shards/2"});
        CHECK(project.reprise({"merge", "shards"}).out == Has("2 passed, 1 failed"));
        project.requireValidJUnit();
        CHECK(project.read("reprise-out/index.html") == Has("href=\"shard-2/b.html\""));
        CHECK(fs::exists(project / "reprise-out/shard-2/b.html"));

        // Without the failing test, this shard alone would make the whole look green.
        project.reprise({"test", "--shard", "2/2", "--skip-tag", "slow", "--out-dir", "shards/2"});
        const Finished mixed = project.reprise({"merge", "shards"});
        CHECK(mixed.code == 2);
        CHECK(mixed.err == Has("a shard of other tests than the rest"));
    }

    TEST_CASE("a test that passes without a plugin that it was given says so") {
        const Finished run = Project().reprise({"test", "--name", "a", "--plugin", "missing.so"});
        CHECK(run.code == 0);
        CHECK(run.out == Has("warning: the plugin"));
        CHECK(run.out == Has("missing.so did not load"));
    }

    TEST_CASE("a failure has a trace that opens offline, and the log gives it again") {
        const Project project;
        project.reprise({"test"});
        CHECK(!fs::exists(project / "reprise-out/a.html"));
        const std::string page = project.browse("file://" + (project / "reprise-out/b.html").string());
        for (const std::string part :
             {"failed at step 2", "<h3>expected</h3><pre>&lt;img src=x&gt;</pre>",
              "<h3>actual</h3><pre>Idle</pre>", "data:image/png;base64,",
              "<i style=\"left:", "<h3>Waited</h3>", "<h3>What changed</h3>", "button \"Plain\"", "printed"})
            CHECK((page.find(part) != std::string::npos ? part : "nothing") == part);
        CHECK(page.find("http") == page.find("http-equiv"));
        CHECK(project.reprise({"trace", "--failed", "--out", "again.html"}).code == 0);
        CHECK((project.read("again.html") == project.read("reprise-out/b.html")));

        project.reprise({"test", "--trace", "on"});
        CHECK(fs::exists(project / "reprise-out/a.html"));
        project.reprise({"test", "--trace", "off"});
        CHECK(!fs::exists(project / "reprise-out/b.html"));
    }
}
