#include "formats/base/text.h"
#include "tests/support/launched.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

/// This build, installed into a folder of the sandbox.
struct Installed : Sandbox {
    explicit Installed(const std::string& name) : prefix(folder / name) {
        const Finished installing = run({"cmake", "--install", built(".."), "--prefix", prefix});
        REQUIRE_MESSAGE(installing.code == 0, installing.err);
    }
    Finished test(Words arguments) const {
        arguments.insert(arguments.begin(), {prefix / "bin/reprise", "test"});
        return run(arguments);
    }

    fs::path prefix;
};

} // namespace

TEST_SUITE("package") {

    TEST_CASE("installed under a name with accents, it records and replays offscreen") {
        for (const std::string name : {"Jürgen", "řeka 文具", "one;two"}) {
            CAPTURE(name);
            Installed box("plain");
            fs::rename(box.prefix, box / name);
            box.prefix = box / name;
            box.environment["TMPDIR"] = box / "tmp/é";
            fs::create_directory(box / "tmp/é");
            const Finished run = box.run({inSource("packaging/try-install"), box.prefix});
            INFO(run.err);
            CHECK(run.out == Has("1 passed, 0 failed"));
            CHECK(run.out == Has(box.prefix / "lib/reprise/libreprise-widgets.so"));

            box.write("wide.json", R"({"version":1,"app":{"command":["order-desk"]},"steps":[
                {"action":"resize","target":{"role":"window"},"width":1500,"height":900,
                 "checks":[{"target":{"name":"Add to cart"},"shown":true}]}]})");
            CHECK(box.test({"wide.json"}).out == Has("1 passed"));
        }
    }

    TEST_CASE("without Qt Quick's adapter, Widgets are driven and nothing in Quick can pass" *
              doctest::skip(!withQuick)) {
        const Installed box("prefix");
        REQUIRE(fs::remove(box.prefix / "lib/reprise/libreprise-quick.so"));
        CHECK(box.test({inSource("fixtures/uitest/place-order.json")}).out == Has("1 passed"));

        box.write("absent.json", R"({"version":1,"steps":[
            {"action":"click","target":{"name":"Outside"},"checks":[{"target":{"id":"seek"},"shown":false}]}]})");
        const Finished atOnce = box.test({"absent.json", "--", built("quick-cases"), "dragging"});
        CHECK(atOnce.code == 3);
        CHECK(atOnce.out + atOnce.err == Has("built without Qt Quick"));
        const Finished later = box.test({"absent.json", "--", built("quick-cases"), "dragging", "later"});
        CHECK(later.code == 4);
        CHECK(later.out == Has("built without Qt Quick"));
    }

    TEST_CASE("a user's build needs no Qt Quick, and does not fail on a warning") {
        const Sandbox box;
        const auto commandsWith = [&](const std::string& option) {
            fs::remove_all(box / "build");
            const Finished run = box.run({"cmake", "-S", inSource(""), "-B", "build", "--preset", "default",
                                          std::string("-DCMAKE_PREFIX_PATH=") + QT_PREFIX, option});
            REQUIRE_MESSAGE(run.code == 0, run.err);
            CHECK(run.err == Has("Building without Qt Quick"));
            return box.read("build/compile_commands.json");
        };
        for (const char* option : {"-DREPRISE_QUICK=OFF", "-DCMAKE_DISABLE_FIND_PACKAGE_Qt6Quick=ON"}) {
            CAPTURE(option);
            const std::string commands = commandsWith(option);
            CHECK(commands == Has("reprise-widgets"));
            CHECK(commands != Has("QtQuick"));
            CHECK(commands != Has("-Werror"));
        }
    }
}
