#include "engine/coverage/coverage_files.h"
#include "formats/base/text.h"
#include "formats/codec/model_json.h"
#include "tests/support/launched.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

struct CoveredProject : Sandbox {
    CoveredProject() {
        for (const char* name : {"orders/mark-paid", "orders/delete-keep", "orders/receipt", "customers/add"})
            write(std::string("uitest/") + name + ".json",
                  readFile(inSource("fixtures/uitest/") / (name + std::string(".json"))));
    }

    Coverage measure(Words more, int code = 0) const {
        more.insert(more.begin(), {"coverage", "--json"});
        const Finished run = reprise(more);
        REQUIRE_MESSAGE(run.code == code, run.err, run.out);
        return fromJson<Coverage>(parseJson(run.out));
    }
};

std::string statusIn(const Coverage& coverage, const std::string& what) {
    const auto found = std::ranges::find(coverage.controls, what, &CoveredControl::describe);
    if (found == coverage.controls.end())
        return "unseen";
    return found->isUntouched() ? "untouched"
                                : std::string(found->used ? "used" : "") + (found->checked ? "checked" : "");
}

std::map<std::string, std::string> statusesIn(const Coverage& coverage) {
    std::map<std::string, std::string> all;
    for (const CoveredControl& each : coverage.controls)
        all[each.control.key] = std::to_string(each.used) + std::to_string(each.checked);
    return all;
}

} // namespace

TEST_SUITE("coverage") {
    TEST_CASE_FIXTURE(CoveredProject, "it tells what is used, checked and only seen, and boxes that") {
        const Coverage coverage = measure({"--jobs", "2"});
        CHECK(coverage.tests == 4);
        CHECK(statusIn(coverage, "tab 'Orders'") == "used");
        CHECK(statusIn(coverage, "table 'Orders'") == "usedchecked");
        CHECK(statusIn(coverage, "Mark as › Paid") == "used");
        CHECK(statusIn(coverage, "Mark as › Shipped") == "untouched");
        CHECK(statusIn(coverage, "File › Quit") == "untouched");
        CHECK(statusIn(coverage, "button 'Add to cart'") == "untouched");
        CHECK(statusIn(coverage, "button 'Keep'") == "used");
        CHECK(statusIn(coverage, "button 'Cancel'") == "untouched");
        CHECK(coverage.totals.dialogs.seen == 3);
        CHECK(coverage.totals.dialogs.used == 3);

        const std::string page = browse("file://" + coverage.report);
        CHECK(page == Has("<h1>" + coverage.summary() + "</h1>"));
        CHECK(page == Has("<i title=\"button 'Add to cart'\" style=\"left:"));
        CHECK(page.find("<i title=\"tab 'Orders'\"") == std::string::npos);
        for (const PicturedScreen& screen : coverage.screens)
            CHECK(widthOfPng(read("reprise-out/" + screen.picture)) == screen.width);
    }

    TEST_CASE_FIXTURE(CoveredProject,
                      "a step that fails has used nothing, and the report is called incomplete") {
        write("failing.json", R"({"version": 2, "app": {"command": ["order-desk"]}, "steps": [
            {"action": "hover", "target": {"role": "tab", "name": "Orders"}},
            {"action": "type", "target": {"role": "button", "name": "Add to cart"}, "text": "1", "timeout": 0}]})");
        const Coverage coverage = measure({"failing.json"}, 4);
        CHECK(coverage.totals.controls.seen > 5);
        CHECK(coverage.totals.controls.untouched == coverage.totals.controls.seen);
        REQUIRE(coverage.failures.size() == 1);
        CHECK(coverage.failures[0].message == Has("step 2"));

        CHECK(reprise({"coverage", "--", "no-such-app"}).code == 3);
        CHECK(read("reprise-out/coverage.json").empty());
    }

    TEST_CASE_FIXTURE(CoveredProject, "shards merge into the whole, and a missing one fails") {
        const Coverage whole = measure({});
        CHECK(statusesIn(measure({"--shard", "1/2", "--out-dir", "one"})) != statusesIn(whole));
        measure({"--shard", "2/2", "--out-dir", "two"});
        REQUIRE(reprise({"merge", "one", "two", "--out-dir", "both"}).code == 0);
        const Coverage merged = loadCoverage(folder / "both/coverage.json");
        CHECK(statusesIn(merged) == statusesIn(whole));
        CHECK(merged.tests == 4);
        CHECK(read("both/coverage.html") == Has("data:image/png;base64,iVBOR"));

        const Finished partly = reprise({"merge", "one", "--out-dir", "half"});
        CHECK(partly.code == 4);
        CHECK(partly.out == Has("INCOMPLETE shard 2/2"));
        CHECK(reprise({"merge", "one", "reprise-out", "--out-dir", "mixed"}).err == Has("does not fit"));
    }

    TEST_CASE_FIXTURE(Sandbox, "coverage of version 1 can be read") {
        const Coverage sample = loadCoverage(inSource("fixtures/formats/coverage-v1.json"));
        CHECK(statusIn(sample, "Mark as › Paid") == "used");
        CHECK(reprise({"merge", inSource("fixtures/formats")}).code == 2);
        write("shard/coverage.json", readFile(inSource("fixtures/formats/coverage-v1.json")));
        CHECK(reprise({"merge", "shard"}).out == Has(sample.summary()));
    }

    TEST_CASE_FIXTURE(CoveredProject,
                      "an agent asks what to test next, and compares builds that the project names") {
        write("reprise.json", R"({"builds": {"release": ["env", "ORDER_DESK_BUG=keep-deletes", ")" +
                                  built("buggy-desk") + R"("]}})");
        const Launched host(*this, {"order-desk"});
        const json::object reply =
            host.call("suite", R"({"op": "coverage", "tests": ["orders/mark-paid"], "screen": "SHOP"})");
        const auto gaps = fromJson<std::vector<CoverageGap>>(reply.at("next"));
        REQUIRE(gaps.size() == 1);
        CHECK(gaps[0].test == "orders/mark-paid");
        CHECK(gaps[0].count == gaps[0].untouched.size());
        // What it names can be used as it is.
        for (const auto& each : gaps[0].untouched)
            if (const auto* target = std::get_if<Target>(&each))
                host.must("expect", compactJson(json::object{{"target", toJsonValue(*target)}}));
        CHECK(
            host.failure("suite", R"({"op": "coverage", "tests": ["orders/mark-paid"], "screen": "zzz"})") ==
            Has("no screen"));
        CHECK(host.failure("suite", R"({"op": "coverage", "tests": ["orders/mark-pad"]})") ==
              Has("orders/mark-paid"));

        const json::object compared =
            host.call("suite", R"({"op": "compare", "old": "release", "tests": ["orders/delete-keep"]})");
        CHECK(member(compared, "verdict") == R"("differs")");
        CHECK(host.failure("suite", R"({"op": "compare", "old": "/bin/sh"})") == Has("has no build"));
    }
}
