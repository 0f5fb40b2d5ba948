#include <reprise/doctest.h>

#include <fstream>
#include <thread>

using namespace std::chrono_literals;

namespace {

/// Blocks with no call to the app, until the test that runs this one writes to the pipe `go`.
void block() {
    std::ofstream("blocked") << "yes";
    std::ifstream("go").get();
}

} // namespace

TEST_SUITE("Leases") {
    UI_TEST("blocks") {
        block();
        ui.button("All products").click();
    }

    UI_TEST("exits") {
        std::exit(9);
    }

    UI_TEST("throws") {
        throw std::runtime_error("out of paper");
    }

    UI_TEST("is quick") {
        expect(ui.id("status")).to_have_text("Ready");
        ui.menu({"File", "Save receipt"});
    }

    TEST_CASE("pairs on many threads") {
        std::vector<std::function<void()>> tests(4, [] {
            for (int round = 0; round < 3; ++round) {
                const reprise::Fixtures uis("Leases#pair", 2);
                CHECK(uis[0].info()["app"]["pid"] != uis[1].info()["app"]["pid"]);
            }
        });
        reprise::together(tests);
    }

    UI_TEST_WITH(2, "both fail") {
        reprise::together([&] { uis[0].button("Left").within(0ms).click(); },
                          [&] { uis[1].button("Right").within(0ms).click(); });
    }
}
