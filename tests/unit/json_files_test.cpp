#include "engine/run/test_store.h"
#include "engine/tools/test_source.h"
#include "formats/base/text.h"
#include "tests/support/sandbox.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

struct LinkedTests : Sandbox {
    LinkedTests() {
        for (const char* file : {"uitest/own/a.json", "uitest/B.JSON", "shared/c.Json"})
            write(file, R"({"version":1,"steps":[{"action":"press","keys":"A"}]})");
        fs::create_directory_symlink("../shared", folder / "uitest/linked");
    }
    std::string names() const { return joined(testNamesIn(folder / "uitest"), " "); }
    events::Loaded load(const std::string& name) const {
        return loadTest({.name = name}, {folder, folder / "uitest"}, Actor::Agent);
    }
};

} // namespace

TEST_SUITE("core") {

    TEST_CASE_FIXTURE(LinkedTests, "tests in a linked folder, or named .JSON, are listed and load by name") {
        CHECK(names() == "B linked/c own/a");
        CHECK(load("B").file == Has("B.JSON"));
        CHECK(load("linked/c").file == Has("c.Json"));
    }

    TEST_CASE_FIXTURE(LinkedTests, "a folder that links lead to again is listed once") {
        fs::create_directory_symlink("own", folder / "uitest/again");
        fs::create_directory_symlink(".", folder / "shared/loop");
        fs::create_directory_symlink("..", folder / "uitest/above");
        CHECK(names() == "B linked/c own/a");
    }

    TEST_CASE_FIXTURE(LinkedTests, "a broken link among the tests is named") {
        fs::create_directory_symlink("nowhere", folder / "uitest/gone");
        CHECK(names() == Has("gone"));
        CHECK_THROWS_WITH(load("gone"), doctest::Contains("is a link that leads nowhere"));
    }
}
