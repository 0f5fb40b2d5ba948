#include "formats/base/text.h"
#include "formats/files/test_file.h"
#include "tests/support/launched.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

constexpr const char* rightCase = R"({"name":"да","product":"Notebook","total":2.75})";
/// Its name gives the same stem for evidence as the others'.
constexpr const char* wrongCase = R"({"name":"нет","product":"Stapler","total":"1.00"})";
constexpr const char* otherRightCase = R"({"name":"ещё","product":"Stapler","total":"8.82"})";

struct CartProject : Sandbox {
    CartProject() {
        write("reprise.json", R"({"app":{"command":["order-desk"]},"junit":"junit.xml"})");
        add("cart", {rightCase, wrongCase, otherRightCase});
    }
    void add(const std::string& name, const Words& cases, const std::string& header = {}) const {
        write("uitest/" + name + ".json",
              R"({"version":1,)" + header + R"("cases":[)" + joined(cases, ",") + R"(],
            "steps":[
              {"action":"click","target":{"role":"table","name":"Products","row":{"Product":"${case.product}"}}},
              {"action":"click","target":{"role":"button","name":"Add to cart"},
               "checks":[{"target":{"role":"label","name":"Total"},"text":"${case.total}","timeout":200}]}]})");
    }
    std::string listed(Words options) const {
        options.insert(options.begin(), {"test", "--list", "--json"});
        Words names;
        const json::value tests = parseJson(reprise(options).out);
        for (const auto& test : tests.as_array())
            names.push_back(textAt(test.as_object(), "name"));
        return joined(names, " ");
    }
    /// "NAME STATUS" of each test in results.json.
    std::string statuses() const { return statusesIn(parse(read("reprise-out/results.json")).at("tests")); }
    static std::string statusesIn(const json::value& tests) {
        Words all;
        for (const auto& test : tests.as_array())
            all.push_back(textAt(test.as_object(), "name") + " " + textAt(test.as_object(), "status"));
        return joined(all, ", ");
    }
};

} // namespace

TEST_SUITE("runner") {
    TEST_CASE("each case is listed, run, retried and reported by itself") {
        const CartProject project;
        CHECK(project.listed({"--shard", "1/2"}) == "cart[да] cart[ещё]");
        CHECK(project.listed({"--name", "t[нет]"}) == "cart[нет]");
        CHECK(project.listed({"--case", "да"}) == "cart[да]");
        CHECK(project.reprise({"test", "--case", "д"}).code == 2);

        const Finished run = project.reprise({"test", "--jobs", "2", "--retries", "1", "--trace", "on"});
        CHECK(run.code == 4);
        CHECK(project.statuses() == "cart[да] passed, cart[нет] failed, cart[ещё] passed");
        CHECK(run.out == Has("actual: \"8.82\""));
        CHECK(project.read("reprise-out/cart.html") == Has("cart[да]"));
        CHECK(project.read("reprise-out/cart.2.try2.html") == Has("cart[нет]"));
        CHECK(project.read("reprise-out/cart.3.html") == Has("cart[ещё]"));
        CHECK(project.read("junit.xml") == Has(R"(name="cart[нет]" classname="uitest.cart")"));
        CHECK(project.read("junit.xml") == Has("[[ATTACHMENT|reprise-out/cart.2.try2.png]]"));
        CHECK(project.listed({"--last-failed"}) == "cart[нет]");
        CHECK(project.reprise({"trace", "cart[да]", "--out", "again.html"}).code == 0);
        CHECK(project.read("again.html") == Has("cart[да]"));

        // The run knows only its own case.
        const std::string before = project.read("uitest/cart.json");
        CHECK(project.reprise({"export", "cart", "--recording", "1"}).err ==
              Has("has cases that this recording lacks"));
        CHECK(project.read("uitest/cart.json") == before);
    }

    TEST_CASE("a case's values reach the app's command and environment") {
        const CartProject project;
        const std::string script =
            R"(echo $0 ${WHAT} >> )" + (project / "seen").string() + "; exec " + built("order-desk");
        project.add("cart", {rightCase, otherRightCase},
                    R"("app":{"command":["sh","-c",")" + script +
                        R"(","${case.total}"],"env":{"WHAT":"a-${case.product}"}},)");
        CHECK(project.reprise({"test"}).code == 0);
        CHECK(project.read("seen") == "2.75 a-Notebook\n8.82 a-Stapler\n");
        CHECK(project.reprise({"test", "--", "order-desk", "${case.colour}"}).err ==
              Has("uses ${case.colour}"));
    }

    TEST_CASE("a skipped test and a known failure leave the suite green, also through a merge") {
        const CartProject project;
        project.add("cart", {wrongCase}, R"("knownFailure":"bug <12>",)");
        project.add("print", {wrongCase}, R"("skip":"no <printer>","app":{"command":["no-such-app"]},)");
        const Finished run = project.reprise({"test", "--retries", "2", "--fail-fast", "--out-dir", "shard"});
        CHECK(run.code == 0);
        CHECK(run.out == Has("known failure: bug <12>"));
        CHECK(run.out == Has("SKIP print[нет] (uitest/print.json)\n  skipped: no <printer>"));
        CHECK(run.out != Has("try 2"));

        const Finished merged = project.reprise({"merge", "shard"});
        CHECK(merged.code == 0);
        CHECK(merged.out == Has("0 passed, 0 failed, 1 skipped, 1 known failure"));
        CHECK(project.statuses() == "cart[нет] known-failure, print[нет] skipped");
        for (const char* report : {"junit.xml", "reprise-out/index.html"}) {
            CHECK(project.read(report) == Has("bug &lt;12&gt;"));
            CHECK(project.read(report) == Has("no &lt;printer&gt;"));
        }
        CHECK(project.read("junit.xml") != Has("<failure"));

        CHECK(project.reprise({"test", "--", "./no-such-app"}).code == 3);
        project.add("cart", {rightCase}, R"("knownFailure":"bug 12",)");
        const Finished mended = project.reprise({"test", "--retries", "1"});
        CHECK(mended.code == 4);
        CHECK(mended.out == Has("the test passed, but is marked as a known failure (bug 12)"));
    }

    TEST_CASE("a running host runs one case or all, and knows skip and knownFailure") {
        const CartProject project;
        const Launched app(project, {built("order-desk")}, {"--palette", "off", "--fresh"});
        const json::object all = app.call("run_recorded_test", R"({"name":"cart"})");
        CHECK(member(all, "passed") == "false");
        CHECK(textAt(all, "message") == Has("in the case 'нет'"));
        CHECK(CartProject::statusesIn(all.at("cases")) ==
              "cart[да] passed, cart[нет] failed, cart[ещё] passed");
        app.must("run_recorded_test", R"({"name":"cart","case":"да"})");
        CHECK(app.text("snapshot") == Has("Added Notebook"));
        CHECK(app.failure("run_recorded_test", R"({"name":"cart","case":"дa"})") == Has("has no case"));
        CHECK(app.failure("run_recorded_test", R"({"name":"cart","reset":false})") == Has("Name one 'case'"));

        project.add("print", {wrongCase, otherRightCase}, R"("skip":"no printer","knownFailure":"bug 7",)");
        CHECK(textAt(app.must("run_recorded_test", R"({"name":"print"})"), "status") == "skipped");
        CHECK(app.text("snapshot") == Has("Added Notebook"));
        app.must("recording", R"({"op":"load","name":"print"})");
        app.must("export_recorded_test", R"({"name":"copy"})");
        const TestHeader copy = readTestFile(project.read("uitest/copy.json"), "copy").header;
        CHECK((copy.cases == readTestFile(project.read("uitest/print.json"), "print").header.cases));
        CHECK(copy.skip.value_or("") + ", " + copy.knownFailure.value_or("") == "no printer, bug 7");

        project.add("bug", {wrongCase, rightCase}, R"("knownFailure":"bug 12",)");
        const json::object known = app.call("run_recorded_test", R"({"name":"bug","case":"нет"})");
        CHECK(member(known, "passed") == "true");
        CHECK(textAt(known, "status") + " " + textAt(known, "reason") == "known-failure EXPECTATION");
        CHECK(project
                  .reprise({"test", "uitest/bug.json", "uitest/cart.json", "--case", "нет", "--case", "да",
                            "--port", std::to_string(app.port)})
                  .code == 4);
        CHECK(project.statuses() ==
              "bug[нет] known-failure, bug[да] failed, cart[да] passed, cart[нет] failed");
        CHECK(project.read("reprise-out/cart.4.html") == Has("cart[нет]"));
    }
}
