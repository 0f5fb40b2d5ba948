#include "tests/bench/driven_app.h"

#include "formats/base/text.h"

namespace reprise::testing {
namespace {

std::string countIs(int count) {
    return R"({"target":{"id":"count"},"text":")" + std::to_string(count) + "\"}";
}

} // namespace

std::string countedClick(int count) {
    return std::string(R"({"action":"click","target":)") + addButton + R"(,"checks":[)" + countIs(count) +
           "]}";
}

std::string testOf(const Words& steps) {
    return R"({"version":1,"steps":[)" + joined(steps, ",\n") + "]}";
}

void DrivenApp::clickAndExpect() {
    Connection::call("click", std::string(R"({"target":)") + addButton + "}");
    Connection::call("expect", countIs(++clicks_));
}

void DrivenApp::clickWithCheck() {
    Connection::call("do_action", R"({"action":)" + countedClick(++clicks_) + "}");
}

void DrivenApp::clickRow(const std::string& row) const {
    Connection::call("click", R"({"target":{"role":"table","row":)" + row + "}}");
}

double DrivenApp::replay(const Words& steps, const std::string& trace) const {
    write("uitest/t.json", testOf(steps));
    const std::string arguments = R"({"name":"t","reset":false,"trace":")" + trace + "\"}";
    return microsecondsOf([&] { Connection::call("run_recorded_test", arguments); }) /
           static_cast<double>(steps.size());
}

double DrivenApp::replayClicks(const std::string& trace, int steps) {
    Words clicks(steps);
    std::ranges::generate(clicks, [this] { return countedClick(++clicks_); });
    return replay(clicks, trace);
}

double DrivenApp::replayRows() const {
    Words clicks(1000);
    std::ranges::generate(clicks, [row = 0]() mutable {
        return R"({"action":"click","target":{"role":"table","row":)" + std::to_string(1 + ++row % 2) + "}}";
    });
    return replay(clicks, "off");
}

} // namespace reprise::testing
