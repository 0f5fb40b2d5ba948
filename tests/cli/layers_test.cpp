#include "tests/support/sandbox.h"

#include <doctest/doctest.h>

using namespace reprise;
using namespace reprise::testing;

namespace {

/// Runs the check on a tree, after adding one file with one include to it.
Finished checkLayers(const std::string& file, const std::string& header, const Sandbox& tree = Sandbox()) {
    for (const char* folder : {"formats", "engine", "recorder", "palette", "cli"})
        fs::create_directories(tree / folder);
    tree.write(file, "#pragma once\n#include " + header + "\n");
    return tree.run({inSource("tests/lint/layers").string(), tree.folder.string()});
}

} // namespace

TEST_SUITE("formats") {

    TEST_CASE("the check of the layers passes includes of lower layers") {
        const std::map<std::string, std::string> allowed{
            {"engine/run/a.h", R"("engine/log/b.h")"}, {"engine/log/a.h", R"("formats/reports/b.h")"},
            {"cli/main.cpp", R"("cli/commands/b.h")"}, {"formats/codec/a.h", "<boost/json/value.hpp>"},
            {"engine/os/linux/a.cpp", "<unistd.h>"},   {"recorder/platform/linux/a.cpp", "<xcb/xcb.h>"}};
        for (const auto& [file, header] : allowed) {
            const Finished check = checkLayers(file, header);
            CHECK(check.err.empty());
            CHECK(check.code == 0);
        }
    }

    TEST_CASE("the check of the layers fails on two folders of one layer that include each other") {
        const Sandbox tree;
        tree.write("recorder/quick/views/b.h", "#include \"recorder/quick/a.h\"\n");
        const Finished check = checkLayers("recorder/quick/a.h", R"("recorder/quick/views/b.h")", tree);
        CHECK(check.code == 1);
        CHECK(check.err == Has("include each other"));
    }

    TEST_CASE("the check of the layers fails on each kind of fault, and names the file") {
        const std::vector<std::array<std::string, 3>> faults{
            {"engine/log/a.h", R"("engine/run/b.h")", "not in a layer below"},
            {"cli/commands/a.cpp", R"("cli/b.h")", "not in a layer below"},
            {"recorder/widgets/a.h", R"("recorder/quick/b.h")", "not in a layer below"},
            {"recorder/quick/a.h", R"("recorder/widgets/b.h")", "not in a layer below"},
            {"formats/base/a.h", R"("engine/base/b.h")", "formats may not include"},
            {"recorder/ui/a.h", R"("engine/os/b.h")", "recorder may not include"},
            {"engine/log/a.h", R"("../run/b.h")", "from the root"},
            {"formats/model/a.h", "<boost/json/value.hpp>", "may not include JSON"},
            {"engine/app/a.cpp", "<sys/epoll.h>", "belongs to one system"},
            {"palette/a.cpp", "<X11/Xlib.h>", "belongs to one system"},
            {"engine/os/a.h", R"("engine/os/linux/b.h")", "belongs to one system"},
            {"engine/new/a.h", "<string>", "is no layer"}};
        for (const auto& [file, header, message] : faults) {
            const Finished check = checkLayers(file, header);
            CHECK(check.code == 1);
            CHECK(check.err == Has(file));
            CHECK(check.err == Has(message));
        }
    }
}
