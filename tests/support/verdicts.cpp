#include "tests/support/verdicts.h"

namespace reprise::testing {

std::string clicking(const std::string& button, const std::string& checks) {
    return R"({"action":"click","target":{"name":")" + button + "\"}" +
           (checks.empty() ? "" : R"(,"checks":[)" + checks + "]") + "}";
}

std::string checksOf(const std::string& checks) {
    return R"({"checks":[)" + checks + "]}";
}

Finished Trial::test(int version, const std::string& steps, const std::string& header) const {
    write("t.json",
          R"({"version":)" + std::to_string(version) + "," + header + R"("steps":[)" + steps + "]}");
    Words command{"test", "t.json", "--step-timeout", "1000", "--junit", "report.xml"};
    if (!screen().empty())
        command.emplace_back("--headed");
    command.emplace_back("--");
    command.insert(command.end(), app_.begin(), app_.end());
    return reprise(command);
}

void Trial::passes(const std::string& steps) const {
    for (const int version : {1, 2}) {
        const Finished run = test(version, steps);
        INFO(steps, " in version ", version, "\n", run.out, run.err);
        CHECK(run.code == 0);
        CHECK(run.out != Has("would fail"));
    }
}

void Trial::fails(const std::string& steps, const std::string& words) const {
    for (const int version : {1, 2}) {
        const Finished run = test(version, steps);
        INFO(steps, " in version ", version, "\n", run.err);
        CHECK(run.code == 4);
        CHECK(run.out == Has(words));
    }
}

void Trial::failsInVersion2(const std::string& steps, const std::string& words) const {
    INFO(steps);
    const Finished strict = test(2, steps);
    CHECK(strict.code == 4);
    CHECK(strict.out == Has(words));
    const Finished lenient = test(1, steps);
    CHECK(lenient.code == 0);
    CHECK(lenient.out == Has("version 2 would fail"));
}

std::string Trial::exportThatPasses(const std::string& steps) const {
    INFO(steps);
    fs::remove(folder / "uitest/shown.json");
    const Launched app(*this, app_, {"--fresh", "--palette", "off"});
    CHECK(compactJson(app.steps("[" + steps + "]")) == Has("version 2 would fail"));
    app.must("export_recorded_test", R"({"name":"shown"})");
    std::string exported = read("uitest/shown.json");
    CHECK(exported == Has(R"("version": 2)"));
    app.must("run_recorded_test", R"({"name":"shown","quit":true})");
    return exported;
}

} // namespace reprise::testing
