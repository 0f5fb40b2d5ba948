#include "formats/base/shared_list.h"
#include "formats/model/screen_lines.h"

#include <doctest/doctest.h>

#include <random>

using namespace reprise;

TEST_SUITE("core") {

    TEST_CASE("the copies of a shared list part only when one is edited") {
        const SharedList<int> original{1, 2};
        SharedList<int> copy = original;
        CHECK(&copy.front() == &original.front());
        copy.edit().front() = 3;
        CHECK(original.items() == std::vector{1, 2});
        CHECK(copy.items() == std::vector{3, 2});
        const int* own = &copy.front();
        CHECK(&copy.edit().front() == own);
    }

    TEST_CASE("a changing screen tells the same changes as comparing whole screens does") {
        std::minstd_rand random;
        const auto someLines = [&] {
            std::vector<ScreenLine> lines(random() % 4);
            std::ranges::generate(lines, [&] { return ScreenLine{"label", std::to_string(random() % 5)}; });
            return lines;
        };
        ChangingScreen screen;
        screen.takeChanges();
        ScreenLines now;
        for (int round = 0; round < 200; ++round) {
            const ScreenLines before = now;
            for (auto deltas = random() % 4; deltas > 0; --deltas) {
                const ScreenDelta delta{random() % 8 == 0, someLines(), someLines()};
                delta.applyTo(now);
                screen.apply(delta);
            }
            const ScreenDelta changes = screen.takeChanges();
            REQUIRE((screen.lines() == now));
            REQUIRE((changes.added == deltaBetween(before, now).added));
            REQUIRE((changes.removed == deltaBetween(before, now).removed));
        }
    }
}
