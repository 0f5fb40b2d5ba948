#include "formats/base/keys.h"
#include "formats/base/refusal.h"
#include "formats/base/text.h"
#include "formats/files/domain_step.h"
#include "formats/files/test_file.h"
#include "formats/reports/junit.h"
#include "formats/reports/results_file.h"
#include "formats/steps/step_texts.h"
#include "tests/support/sandbox.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

std::string refusalOf(const std::string& bytes) {
    try {
        readTestFile(bytes, "t.json");
    } catch (const Refusal& refusal) {
        return refusal.what();
    }
    return "accepted";
}

std::string withStep(const std::string& step) {
    return "{\"version\": 1,\n\"steps\": [\n{\"action\": \"press\", \"keys\": \"F1\"},\n" + step + "\n]}";
}

} // namespace

TEST_SUITE("formats") {

    TEST_CASE("the form of a file does not matter") {
        const std::string plain = readFile(inSource("fixtures/uitest/rename-customer.json"));
        std::string utf16 = "\xFF\xFE";
        for (const char letter : plain)
            utf16.append(1, letter).append(1, '\0');
        for (const std::string& variant :
             {plain, "\xEF\xBB\xBF" + plain, replaced(plain, "\n", "\r\n"), replaced(plain, "\n", "\r"),
              utf16, "/* a\ncomment */" + replaced(plain, ",\n", ", // why\n") + "// the end",
              replaced(replaced(plain, "}\n  ]", "},\n  ],"), "\"Rename\"", "\"Rename\",")})
            CHECK(writeTestFile(readTestFile(variant, "t.json")) == plain);
    }

    TEST_CASE("a fault is refused with file, line, step and the nearest word") {
        const std::map<std::string, std::string> faults{
            {R"({"action": "clik"})", "t.json:4: step 2: 'action' cannot be 'clik'. Did you mean 'click'?"},
            {R"({"acton": "click"})", "t.json:4: step 2: unknown field 'acton'. Did you mean 'action'?"},
            {"{\"action\": \"click\",\n\"target\": {\"nmae\": \"x\"}}",
             "t.json:5: step 2: unknown field 'nmae'. Did you mean 'name'?"},
            {R"({"action": "click"})", "t.json:4: step 2: missing field 'target'"},
            {R"({"action": "click", "target": {"role": "buton"}})", "Did you mean 'button'?"},
            {R"({"action": "click", "target": {"ref": "e1"}})", "lasts only as long as its element"},
            {R"({"action": "click", "target": {"id": "a", "scope": ["sction:x"]}})",
             "Did you mean 'section:x'?"},
            {R"({"action": "press", "keys": "Ctrl+Entr"})", "Did you mean 'Enter'?"},
            {R"({"action": "type", "target": {"id": "a"}, "text": 5})", "'text' must be text in quotes"},
            {R"({"action": "type", "target": {"id": "a"}, "text": "${run.dri}"})",
             "Did you mean '${run.dir}'?"},
            {R"({"checks": [{"target": {"id": "a"}, "state": ["chekced"]}]})", "Did you mean 'checked'?"},
            {R"({"checks": [{"target": {"id": "a"}, "matches": "("}]})", "not a regular expression"},
            {R"({"checks": [{"target": {"id": "a"}, "contains": ""}]})", "could never fail"},
            {R"({"checks": [{"target": {"id": "a"}, "shown": false, "text": "x"}]})", "cannot go with"},
            {R"({"checks": [{"target": {"role": "password"}, "text": "x"}]})", "never read or checked"},
            {R"({"checks": []})", "needs an 'action' or at least one of 'checks'"},
            {R"({"action": "press", "keys": "A", "keys": "B"})", "t.json:4: the field 'keys' appears twice"},
            {R"({"action": "press" "keys": "A"})", "t.json:4: not valid JSON"},
            {"{\"say\": \"caf\xE9\"}", "t.json:4: this line is not UTF-8"}};
        for (const auto& [step, message] : faults)
            CHECK(refusalOf(withStep(step)) == Has(message));
        CHECK(refusalOf(R"({"version": 3, "future": 1})") == Has("t.json:1: this test has version 3"));
        CHECK(refusalOf(R"({"steps": []})") == Has("missing field 'version'"));
        CHECK(refusalOf(R"({"version": 1, "steps": []})") == Has("at least 1 item"));
        CHECK(refusalOf(R"({"version": 1, "steps": [)") == Has("ends early"));
        CHECK(refusalOf(withStep("") + "\n{}") == Has("more text after"));
        CHECK(refusalOf(" \n") == Has("empty"));
    }

    TEST_CASE("the released sample of the test file still opens whole") {
        const std::string sample = readFile(inSource("fixtures/formats/test-v1.json"));
        CHECK(writeTestFile(readTestFile(sample, "sample")) == sample);
    }

    TEST_CASE("the sample of the test file's second version opens whole") {
        const std::string sample = readFile(inSource("fixtures/formats/test-v2.json"));
        CHECK(parseJson(writeTestFile(readTestFile(sample, "sample"))) == parseJson(sample));
    }

    TEST_CASE("the samples of a test with fingerprints, a domain step and a report still open whole") {
        const auto sample = [](const std::string& name) {
            return readFile(inSource("fixtures/formats/" + name));
        };
        CHECK(writeTestFile(readTestFile(sample("log-v2.expected.json"), "sample")) ==
              sample("log-v2.expected.json"));
        CHECK(writeDomainStep(readDomainStep(sample("domain-step-v1.json"), "sample", "buy")) ==
              sample("domain-step-v1.json"));
        CHECK(prettyJson(encodeReport(decodeReport(sample("results-v1.json"), "sample"))) ==
              sample("results-v1.json"));
    }

    TEST_CASE("the published schema is current, and agrees with the reader") {
        CHECK(readFile(inSource("docs/test.schema.json")) == prettyJson(testFileSchema()));
        const Sandbox box;
        const auto validate = [&](const fs::path& file) {
            return box
                .run({"/usr/bin/python3", "-m", "jsonschema", "-i", file, inSource("docs/test.schema.json")})
                .code;
        };
        CHECK(validate(inSource("fixtures/formats/test-v1.json")) == 0);
        CHECK(validate(inSource("fixtures/formats/test-v2.json")) == 0);
        CHECK(validate(inSource("fixtures/uitest/place-order.json")) == 0);
        box.write("bad.json", withStep(R"({"action": "click", "target": {"nmae": "x"}})"));
        CHECK(validate(box / "bad.json") == 1);
    }

    TEST_CASE("variables are filled in, and text from the app stays literal") {
        const Variables variables = runVariables("/w", "7");
        CHECK(expandText("${run.dir}/a-${run.id} $${b} $5", variables) == "/w/a-7 ${b} $5");
        const steps::SetClipboard step{"${x} in /w/file"};
        CHECK(generalised(step, "/w").text == "$${x} in ${run.dir}/file");
        CHECK(expanded(generalised(step, "/w"), variables).text == step.text);
        CHECK_THROWS_AS(expandText("${run.dir", variables), Refusal);
    }

    TEST_CASE("key chords") {
        const auto spelt = [](const char* keys) {
            std::string text;
            for (const auto& chord : parseKeys(keys))
                text += joined(chord.modifiers, "&") + "/" + chord.key + " ";
            return text;
        };
        CHECK(spelt("ctrl+shift+s") == "Ctrl&Shift/s ");
        CHECK(spelt("Ctrl+K, Ctrl++") == "Ctrl/K Ctrl/+ ");
        CHECK(spelt("Tab enter Ctrl+,") == "/Tab /Return Ctrl/, ");
        CHECK_THROWS_AS(parseKeys("Ctrl+"), Refusal);
    }

    TEST_CASE("markup and control characters stay text in JUnit") {
        const Sandbox box;
        box.write("junit.xml", writeJUnit({{"a<b>&\"c", "f.json",
                                            failedResult(Reason::Expectation, "]]></failure>\x01")}}));
        CHECK(box.run({"xmllint", "--xpath", "string(//testcase/@name)", "junit.xml"}).out ==
              Has("a<b>&\"c"));
        CHECK(box.run({"xmllint", "--xpath", "string(//failure)", "junit.xml"}).out == Has("]]></failure>"));
    }

    TEST_CASE("a header that could not be read back is not written") {
        Test test{.entries = {{.step = {steps::Press{"F1"}}}}};
        test.header.timeout = std::chrono::milliseconds(0);
        CHECK_THROWS_AS(writeTestFile(test), Refusal);
    }

    TEST_CASE("a fault under a key with a slash is reported at its own line") {
        CHECK(refusalOf(withStep("{\"action\": \"click\", \"target\": {\"row\": {\n\"Price/kg\": 5}}}")) ==
              Has("t.json:5: "));
    }
}
