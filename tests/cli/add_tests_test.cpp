#include "formats/base/text.h"
#include "tests/support/sandbox.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

std::string testWithHeader(const std::string& header, const std::string& status = "Idle") {
    return R"({"version":1,)" + header + R"("steps":[{"checks":[{"target":{"id":"status"},"text":")" +
           status + R"(","timeout":100}]}]})";
}

} // namespace

TEST_SUITE("package") {
    TEST_CASE("reprise_add_tests takes odd names under any policies, cases and skips, and notices edits") {
        for (const std::string version : {"3.10", "3.25"}) {
            INFO(version);
            const Sandbox box;
            box.write("CMakeLists.txt", "cmake_minimum_required(VERSION " + version + R"()
                project(Shop NONE)
                add_executable(Reprise::reprise IMPORTED)
                set_target_properties(Reprise::reprise PROPERTIES IMPORTED_LOCATION "${BIN}/reprise")
                include("${MODULE}")
                enable_testing()
                reprise_add_tests(APP "${BIN}/hard-cases" life)
                set_tests_properties(later PROPERTIES TIMEOUT 100))");
            box.write("uitest/two words.json", testWithHeader(R"("tags":["old"],"app":{"home":"home"},)"));
            box.write("uitest/home/settings.json", "{}");
            box.write("uitest/later.json", testWithHeader(R"("skip":"no printer",)"));
            box.write("uitest/table.json",
                      testWithHeader(R"("cases":[{"name":"a;] $<b>","is":"Idle"},{"name":"a","is":"Busy"}],)",
                                     "${case.is}"));
            const Finished configured =
                box.run({"cmake", "-Werror=dev", "-G", "Ninja", "-B", "build",
                         "-DBIN=" + fs::path(built("reprise")).parent_path().string(),
                         "-DMODULE=" + inSource("packaging/RepriseAddTests.cmake").string()});
            REQUIRE_MESSAGE(configured.code == 0, configured.err);

            const std::string out = box.run({"ctest", "--test-dir", "build", "--verbose"}).out;
            for (const char* part : {"1 tests failed out of 4", "- table[a] (Failed)", "PASS table[a;] $<b>]",
                                     "PASS two words", "- later (Skipped)", "skipped: no printer"})
                CHECK(out == Has(part));

            box.write("uitest/two words.json", testWithHeader(R"("tags":["new"],"app":{"home":"home"},)"));
            CHECK(box.run({"cmake", "--build", "build"}).code == 0);
            CHECK(box.run({"ctest", "--test-dir", "build", "-N", "-L", "new"}).out == Has("two words"));
            CHECK(box.run({"ctest", "--test-dir", "build", "-N", "-L", "old"}).out == Has("Total Tests: 0"));
        }
    }
}
