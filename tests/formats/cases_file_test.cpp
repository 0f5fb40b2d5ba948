#include "formats/files/cases.h"
#include "formats/files/test_file.h"
#include "tests/support/sandbox.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

/// The header starts on line 2, and the step that types `text` is on the last line.
std::string faultOfCases(const std::string& header, const std::string& text = "${case.qty}") {
    try {
        readTestFile("{\"version\":2,\n" + header +
                         "\n\"steps\":[{\"say\":\"g\",\"steps\":[{\"action\":\"keys\",\"text\":\"" + text +
                         "\"}]}]}",
                     "t.json");
        return "none";
    } catch (const Refusal& refusal) {
        return refusal.what();
    }
}

} // namespace

TEST_SUITE("formats") {
    TEST_CASE("faulty cases and empty reasons are refused with their line") {
        const std::string first = "\"cases\":[{\"name\":\"a\",\"qty\":1},\n";
        const std::string both = first + R"({"name":"b","qty":"2"}],)";
        CHECK(faultOfCases(both) == "none");
        CHECK(faultOfCases(first + R"({"qty":2}],)") == Has("t.json:3: case 2 has no name"));
        CHECK(faultOfCases(first + R"({"name":"a\n","qty":2}],)") == Has("t.json:3: the name of case 2"));
        CHECK(faultOfCases(first + R"({"name":"a","qty":2}],)") == Has("t.json:3: case 2 has the name 'a'"));
        CHECK(faultOfCases(first + R"({"name":"b"}],)") ==
              Has("t.json:3: step 1 uses ${case.qty}, but the case 'b' has no 'qty'"));
        CHECK(faultOfCases(both, "${case.qti}") ==
              Has("t.json:4: step 1 uses ${case.qti}, but no case has 'qti'. Did you mean"));
        CHECK(faultOfCases("") == Has("t.json:3: step 1 uses ${case.qty}, but the test has no 'cases'"));
        CHECK(faultOfCases("", "$${case.qty}") == "none");
        CHECK(
            faultOfCases(
                both +
                R"("handlers":[{"when":{"name":"${case.tip}"},"steps":[{"action":"press","keys":"F1"}]}],)") ==
            Has("t.json:3: handler 1 uses ${case.tip}"));
        CHECK(faultOfCases(both + R"("app":{"env":{"A":"${case.a}"}},)") ==
              Has("t.json:3: the variable A uses"));
        CHECK(faultOfCases(both + R"("skip":" ",)") == Has("t.json:3: 'skip' needs a reason"));
        CHECK(faultOfCases(both + R"("knownFailure":"",)") == Has("t.json:3: 'knownFailure' needs a reason"));
    }

    TEST_CASE("a case's value in a command stays text, and so does a shell's variable") {
        CHECK(withCaseValues("${HOME:-x} ${case.a}${case.b} ${case.",
                             {{"case.a", "${case.b}"}, {"case.b", "2"}}) == "${HOME:-x} ${case.b}2 ${case.");
    }
}
