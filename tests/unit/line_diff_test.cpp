#include "formats/base/line_diff.h"
#include "formats/base/text.h"
#include "tests/support/sandbox.h"

using namespace reprise;
using namespace reprise::testing;

TEST_SUITE("core") {

    TEST_CASE("a line diff aligns what is equal, and stays short") {
        CHECK(joined(lineDiff({"a", "b", "c"}, {"a", "x", "b"}), "|") ==
              "(- expected, + actual)|  a|+ x|  b|- c");
        CHECK(textDiff("short", "other").empty());
        CHECK(joined(textDiff("a\nb", "a\nb\n"), "|").ends_with("|+ "));
        CHECK(joined(textDiff("a\r\nb", "a\nb"), "|") == Has("- a\\r|+ a"));

        const std::string start(5000, 'x');
        const Words ofLongLine = textDiff(start + " left", start + " right");
        CHECK(ofLongLine.at(1).ends_with("x left"));
        CHECK(ofLongLine.at(2).size() < 250);

        Words many;
        Words others;
        for (int line = 0; line < 50'000; ++line) {
            many.push_back(std::to_string(line));
            others.push_back("not " + std::to_string(line));
        }
        const Words diff = lineDiff(many, others);
        CHECK(diff.size() < 70);
        CHECK(diff.back() == "… and 99940 more changed lines");
    }
}
