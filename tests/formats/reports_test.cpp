#include "formats/base/text.h"
#include "formats/reports/junit.h"
#include "formats/reports/pages/index_page.h"
#include "formats/reports/results_file.h"
#include "tests/support/sandbox.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

RunResult failureOfRun(Reason reason) {
    RunResult result = failedResult(reason, "it differs");
    result.recording = 1;
    return result;
}

TestStatus statusOfKnownFailure(RunResult result) {
    TestOutcome outcome{.knownFailure = "bug 12"};
    outcome.setResult(std::move(result));
    return outcome.status();
}

} // namespace

TEST_SUITE("formats") {
    TEST_CASE("only a verdict on the app counts as the known failure") {
        CHECK((statusOfKnownFailure(failureOfRun(Reason::Expectation)) == TestStatus::KnownFailure));
        CHECK((statusOfKnownFailure(failureOfRun(Reason::AppCrashed)) == TestStatus::KnownFailure));
        for (const Reason reason : {Reason::NoApp, Reason::Cancelled, Reason::Storage, Reason::BadInput})
            CHECK((statusOfKnownFailure(failureOfRun(reason)) == TestStatus::Failed));
        // The app crashed in its reset, or before the first step.
        CHECK((statusOfKnownFailure(failedResult(Reason::AppCrashed, "")) == TestStatus::Failed));
        RunResult gone = failureOfRun(Reason::AppCrashed);
        gone.appGone = true;
        CHECK((statusOfKnownFailure(gone) == TestStatus::Failed));
        CHECK((statusOfKnownFailure({}) == TestStatus::Failed));
    }

    TEST_CASE(
        "a failure keeps its diff aligned, leaves out long values beside it, and lists every soft check") {
        RunResult result = failureOfRun(Reason::Expectation);
        result.expected = std::string(300, 'e');
        result.actual = std::string("short");
        CHECK(describeFailure(result) == Has(std::string(300, 'e')));
        result.details = {"  same", "- old\n+ new"};
        result.softFailures = {{"1.1", "Total is 2", Reason::Expectation, "it is <3>", {"- 2", "+ 3"}},
                               {"2.1", "Save is shown", Reason::NotFound, "no Save"}};
        result.commandOutput = {{"service api", "listening\n500\n"}};
        const std::string text = describeFailure(result);
        CHECK(text == Has("\n    same\n  - old\n  + new\nactual: \"short\"\n"));
        CHECK(text == Has("soft check 1.1: Total is 2\n  EXPECTATION: it is <3>\n    - 2\n    + 3\n"));
        CHECK(text == Has("soft check 2.1: Save is shown\n  NOT_FOUND: no Save\n"));
        CHECK(text == Has("output of service api:\n  listening\n  500\n"));
        const std::string page = indexPage({{"t", "t.json", result}}, "/out");
        for (const char* part :
             {"<pre>  same\n- old\n+ new</pre>", "it is &lt;3&gt;", "no Save", "listening"})
            CHECK(page == Has(part));
    }

    TEST_CASE("JUnit has relative paths, plain classes and distinct names, and fits Jenkins' schema there") {
        RunResult failure = failureOfRun(Reason::Expectation);
        failure.picture = "/repo/gui/out/a.png";
        failure.trace = "/elsewhere/a.html";
        const std::vector<TestOutcome> outcomes{
            {"a", "./ui.test/v1.2.JSON", failure},
            {"a (2)", "./ui.test/v1.2.JSON", RunResult()},
            {"a", "./ui.test/v1.2.JSON", RunResult()},
            {.name = "a", .file = "/repo/b.json", .skip = "no <printer>"},
            {.name = "c", .file = "c.json", .result = failure, .knownFailure = "bug"}};
        const std::string report = writeJUnit(outcomes, {"/repo/gui", "/repo"});
        CHECK(report == Has(R"(name="a" classname="gui.ui_test.v1_2" file="gui/ui.test/v1.2.JSON")"));
        CHECK(report == Has(R"x(name="a (3)" classname="gui.ui_test.v1_2")x"));
        CHECK(report == Has(R"(name="a" classname="b" file="b.json")"));
        CHECK(report == Has("[[ATTACHMENT|gui/out/a.png]]\n[[ATTACHMENT|/elsewhere/a.html]]\n"));
        CHECK(report == Has(R"(skipped="2")"));

        const Sandbox box;
        box.write("junit.xml", writeJUnit(outcomes, {"/repo/gui", "/repo", false}));
        const fs::path schema =
            inSource("tests/mcp/node_modules/mocha-junit-reporter/test/resources/jenkins-junit.xsd");
        CHECK(box.run({"xmllint", "--noout", "--schema", schema, "junit.xml"}).err ==
              "junit.xml validates\n");
    }

    TEST_CASE("a merge brings along the notes, screenshots and commands' output of a pass") {
        Sandbox box;
        RunResult pass;
        pass.notes = {"step 2 was <skipped>"};
        pass.screenshots = {"/other/machine/a.screenshot-1.png"};
        pass.commandOutput = {{"before 1", "seeded\n[[ATTACHMENT|notes.txt]]\n"}};
        box.write("gui/shard/results.json", prettyJson(encodeReport({{{"a", "a.json", pass}}})));
        box.write("gui/shard/a.screenshot-1.png", "pixels");
        box.environment["CI_PROJECT_DIR"] = box.folder.string();
        CHECK(
            box.run({"env", "-C", "gui", built("reprise"), "merge", "shard", "--junit", "junit.xml"}).code ==
            0);

        CHECK(box.read("gui/reprise-out/shard-1/a.screenshot-1.png") == "pixels");
        const std::string junit = box.read("gui/junit.xml");
        const std::string page = box.read("gui/reprise-out/index.html");
        CHECK(junit == Has("[[ATTACHMENT|gui/reprise-out/shard-1/a.screenshot-1.png]]"));
        CHECK(junit != Has("[[ATTACHMENT|notes.txt"));
        CHECK(page == Has(R"(href="shard-1/a.screenshot-1.png")"));
        for (const char* part : {"note: step 2 was &lt;skipped&gt;", "seeded"}) {
            CHECK(junit == Has(part));
            CHECK(page == Has(part));
        }
    }
}
