#include "formats/base/text.h"
#include "tests/bench/driven_app.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

/// A copy of Order Desk's suite.
struct DeskSuite : Sandbox {
    DeskSuite() { fs::copy(inSource("fixtures/uitest"), folder / "uitest", fs::copy_options::recursive); }

    void setWorld(const std::string& world) const {
        for (const auto& entry : fs::recursive_directory_iterator(folder / "uitest"))
            if (const std::string text = entry.is_regular_file() ? readFile(entry) : "";
                text == Has("\"app\""))
                write(entry.path(), replaced(text, "\"app\"", "\"world\": " + world + ", \"app\""));
    }

    double millisecondsToPass(Words options) const {
        options.insert(options.begin(), {"test", "--jobs", "1"});
        return microsecondsOf([&] { REQUIRE(reprise(options).code == 0); }) / 1000;
    }
};

double bytesIn(const fs::path& folder) {
    double bytes = 0;
    for (const auto& entry : fs::recursive_directory_iterator(folder))
        bytes += entry.is_regular_file() ? static_cast<double>(entry.file_size()) : 0;
    return bytes;
}

} // namespace

TEST_SUITE("bench") {

    TEST_CASE("Order Desk's suite") {
        const DeskSuite offscreen;
        const DeskSuite x11;
        x11.setWorld(R"({"screen": "x11"})");
        std::vector<double> untraced;
        std::vector<double> traced;
        std::vector<double> onX11;
        for (int round = 0; round < 7; ++round) {
            untraced.push_back(offscreen.millisecondsToPass({"--trace", "off"}));
            traced.push_back(offscreen.millisecondsToPass({"--trace", "on-failure"}));
            onX11.push_back(x11.millisecondsToPass({"--trace", "on-failure"}));
        }
        report("A passing suite that is traced on failure", medianOf(traced), "untraced", medianOf(untraced),
               1.05, "ms");
        report("That suite in the world x11", medianOf(onX11), "offscreen", medianOf(traced), 1.3, "ms");
    }

    TEST_CASE("the log after failing runs") {
        constexpr int runs = 10;
        const Sandbox box;
        box.write("uitest/t.json", replaced(readFile(inSource("fixtures/uitest/place-order.json")),
                                            "2027-02-28\\\\n", "never"));
        box.write("reprise.json", R"({"stepTimeout":500})");
        box.reprise({"log"});
        const double before = bytesIn(box / "state");
        for (int run = 0; run < runs; ++run)
            REQUIRE(box.reprise({"test"}).out == Has("step 14"));
        report("The log's growth for a failing run of 14 steps",
               (bytesIn(box / "state") - before) / runs / 1000, "allowed", 200, 1, "kB");
    }

    TEST_CASE("a test that fails at step 20,000") {
        const Sandbox box;
        Words steps;
        while (steps.size() < 19'999)
            steps.push_back(countedClick(static_cast<int>(steps.size()) + 1));
        steps.push_back(countedClick(0));
        box.write("uitest/t.json", testOf(steps));
        Child run({built("reprise"), "test", "--", built("bench-app"), "0", "20"}, box.environment,
                  box.folder);
        report("The memory of a test that fails at step 20,000", peakMemoryOf(run) / 1000, "allowed", 100, 1,
               "MB");
        REQUIRE(run.out() == Has("step 20000"));

        const fs::path trace = box / "reprise-out/t.html";
        box.write("empty.html", "<p>Empty</p>");
        const auto timeToOpen = [&](const fs::path& page, const std::string& text) {
            return microsecondsOf([&] { REQUIRE(box.browse("file://" + page.string()) == Has(text)); }) /
                   1000;
        };
        timeToOpen(box / "empty.html", "Empty");
        report("Opening its trace of " + std::to_string(fs::file_size(trace) / 1000) +
                   " kB, beyond the browser's own start",
               timeToOpen(trace, "failed at step 20000") - timeToOpen(box / "empty.html", "Empty"), "allowed",
               2000, 1, "ms");
    }
}
