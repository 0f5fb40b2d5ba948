#include "tests/bench/driven_app.h"

#include <iostream>

using namespace reprise;
using namespace reprise::testing;

namespace {

Words withLayout(const std::string& layout, Words app) {
    app.insert(app.begin(), {"env", "BENCH_LAYOUT=" + layout});
    return app;
}

double snapshotTime(const DrivenApp& app, int widgets) {
    const std::string last = "Run " + std::to_string(widgets - 1);
    return mediansOf(10, {[&] { app.Connection::call("snapshot", R"({"maxBytes":1000000})", last); }})[0];
}

} // namespace

TEST_SUITE("bench") {

    TEST_CASE("20,000 widgets") {
        for (const std::string layout : {"groups", "grid", "form", "none"}) {
            const DrivenApp wide(withLayout(layout, benchApp(2000, 20)));
            std::vector<double> firstClicks;
            std::vector<double> snapshots;
            std::vector<double> smallerSnapshots;
            for (int round = 0; round < 3; ++round) {
                DrivenApp huge(withLayout(layout, benchApp(20'000, 20)));
                firstClicks.push_back(microsecondsOf([&] { huge.clickWithCheck(); }));
                snapshots.push_back(snapshotTime(huge, 20'000));
                smallerSnapshots.push_back(snapshotTime(wide, 2000));
            }
            report("A snapshot of 20,000 widgets, layout " + layout, medianOf(snapshots), "of 2,000",
                   medianOf(smallerSnapshots), 12);
            report("The first click among them", medianOf(firstClicks), "a snapshot", medianOf(snapshots), 3);
        }
    }

    TEST_CASE("a misspelt target among 20,000 widgets") {
        const DrivenApp huge(withLayout("none", benchApp(20'000, 20)));
        const double time = microsecondsOf([&] {
            huge.Connection::call(
                "click", R"({"target":{"role":"button","name":"Rum 19999"},"timeout":5000})", "NOT_FOUND");
        });
        report("NOT_FOUND for a misspelt target among 20,000 widgets", time / 1000, "its timeout", 5000, 1.1,
               "ms");
    }

    TEST_CASE("a Quick scene of 5,000 buttons" * doctest::skip(!withQuick)) {
        DrivenApp small(benchScene(50));
        DrivenApp large(benchScene(5000));
        const auto times = mediansOf(40, {[&] { small.clickWithCheck(); }, [&] { large.clickWithCheck(); }});
        report("A click among 5,000 Quick buttons", times[1], "among 50", times[0], 2);
        report("A replayed click among them", large.replayClicks("off", 40), "among 50",
               small.replayClicks("off", 40), 2);
        DrivenApp beside(withLayout("beside", benchScene(5000)));
        const auto apart = mediansOf(40, {[&] { small.clickWithCheck(); }, [&] { beside.clickWithCheck(); }});
        report("A click beside a Flickable of 5,000", apart[1], "among 50", apart[0], 2);
        std::cout << "        QTest's click and the next frame, with no Reprise: "
                  << std::lround(baselineOf(small, benchScene(5000), "qtest"))
                  << " µs; among 50: " << std::lround(baselineOf(small, benchScene(50), "qtest")) << " µs\n";
    }
}
