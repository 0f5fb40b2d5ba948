#include "engine/base/base64.h"
#include "engine/base/scope_guard.h"
#include "engine/mcp/transports.h"
#include "engine/tools/recording_pages.h"
#include "formats/base/text.h"
#include "tests/support/connection.h"
#include "tests/support/launched.h"

#include <latch>

using namespace reprise;
using namespace reprise::testing;

namespace {

Recording recordingOfTexts(const Strings& texts) {
    Recording recording;
    for (const std::string& text : texts)
        recording.entries.edit().push_back({Step{steps::Type{.target = {.id = "notes"}, .text = text}}});
    return recording;
}

} // namespace

TEST_SUITE("mcp") {

    TEST_CASE("a list ends where its page is full, and a step that fits none is read in parts") {
        const std::string third(largestPage / 3, 'a');
        std::string huge;
        while (huge.size() < largestPage)
            huge += "\"€😀";
        const Recording recording = recordingOfTexts({third, third, third, huge, "last"});

        const StepPage first = pageOfSteps(recording, {.to = 5});
        CHECK(first.steps.size() == 2);
        CHECK(first.next == 3);
        const StepPage second = pageOfSteps(recording, {.from = 3});
        REQUIRE(second.steps.size() == 3);
        CHECK(!second.next);
        CHECK(compactJson(toJsonValue(second)).size() < largestPage);
        CHECK(std::get<LargeStep>(second.steps[1]).tooLarge == Has(R"({"from":4,"offset":0})"));

        std::string whole;
        for (std::optional<std::size_t> offset = 0; offset;) {
            const std::string reply =
                compactJson(toJsonValue(pageOfSteps(recording, {.from = 4, .offset = offset})));
            CHECK(reply.size() < largestPage);
            const json::object part = arrayAt(parse(reply), "steps").at(0).as_object();
            whole += textAt(part, "part");
            offset = part.contains("nextOffset") ? std::optional(numberAt(part, "nextOffset")) : std::nullopt;
        }
        CHECK((textAt(parse(whole), "text") == huge));
        for (const std::size_t offset : {whole.size(), whole.find("😀") + 1})
            CHECK_THROWS_WITH(pageOfSteps(recording, {.from = 4, .offset = offset}),
                              doctest::Contains("no part of step 4"));
        CHECK_THROWS_AS(pageOfSteps(recording, {.from = 6, .offset = 0}), Refusal);
    }

    TEST_CASE("a history is read backwards, in pages") {
        std::vector<HistoryItem> events;
        for (std::int64_t seq = 1; seq <= 900; ++seq)
            events.push_back({.seq = seq, .what = std::string(seq > 600 ? 5000 : 5, 'a')});
        std::int64_t expected = 900;
        for (HistoryReply page{.earlier = events.size()}; page.earlier > 0;
             expected -= std::ssize(page.events)) {
            page = pageOfHistory(events, {page.earlier});
            CHECK(compactJson(toJsonValue(page.events)).size() <= largestPage + 1);
            CHECK(page.events.size() <= 500);
            REQUIRE(page.events.back().seq == expected);
        }
        CHECK(expected == 0);
    }

    TEST_CASE("no result exceeds the limit, and a batch stops calling at it") {
        std::size_t size = largestReply + 1;
        int calls = 0;
        McpProtocol protocol([&](const std::string&, const json::object&, const CallControl&) {
            ++calls;
            return successResult(std::string(size, 'a'));
        });
        const std::string call = R"({"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"read"}})";
        CHECK(clipped(protocol.handle({call}).body, 1000) == Has("may hold 32 MB"));
        size = largestReply / 2;
        const std::string batch = "[" + joined(Strings(5, call), ",") + "]";
        const std::string body = protocol.handle({batch}).body;
        CHECK(calls == 1 + 2);
        CHECK(body.substr(body.size() - 200) == Has("exceed 32 MB, so this was not done"));
    }

    TEST_CASE("a connection beyond the limit gets its 503, also while it is still sending") {
        std::atomic<int> running = 0;
        std::latch mayEnd(1);
        HttpServer server("127.0.0.1", 0);
        server.serve([&](const HttpRequest&) {
            ++running;
            mayEnd.wait();
            return plainResponse(200, "done");
        });
        std::list<Connection> calls;
        {
            const ScopeGuard endsCalls([&] { mayEnd.count_down(); });
            const auto startCalls = [&](int count) {
                while (std::ssize(calls) < count)
                    calls.emplace_back(server.port()).send("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n");
                eventually("the calls run", [&] { return running == count; });
            };
            startCalls(255);
            // Its request is still on its way when another takes its place.
            const Connection slow(server.port());
            slow.send("POST / HTTP/1.1\r\n");
            startCalls(256);
            CHECK(slow.receive() == Has("503 Service Unavailable"));

            const Connection large(server.port());
            CHECK(large.send("POST / HTTP/1.1\r\nContent-Length: 16000000\r\n\r\n" +
                             std::string().append(16'000'000, ' ')));
            CHECK(large.receive() == Has("503 Service Unavailable"));
        }
        for (const Connection& call : calls)
            CHECK(call.receive() == Has("done"));
    }

    TEST_CASE("a screenshot for a model is scaled down, and one for a file is not") {
        Sandbox box;
        box.environment["QT_SCALE_FACTOR"] = "2";
        const Launched app(box, {built("order-desk")});
        const json::object whole = app.must("screenshot", R"({"maxSide":0})");
        const std::int64_t width = numberAt(whole, "width");
        REQUIRE(width > 1568);
        CHECK(!whole.contains("scale"));

        const json::object scaled = dataOf(callHost(app.port, "screenshot", {}));
        CHECK(widthOfPng(fromBase64(textAt(scaled, "png"))) == 1568);
        CHECK(numberAt(scaled, "width") == 1568);
        CHECK(numberAt(scaled, "fullWidth") == width);
        CHECK(numberAt(scaled, "fullHeight") == numberAt(whole, "height"));
        CHECK(scaled.at("scale").as_double() == doctest::Approx(1568.0 / width).epsilon(0.001));
        CHECK(member(app.must("screenshot", R"({"maxSide":)" + std::to_string(width / 2) + "}"), "scale") ==
              "0.5");

        app.must("screenshot", R"({"path":"saved.png"})");
        CHECK(widthOfPng(box.read("saved.png")) == width);
        box.reprise({"--port", std::to_string(app.port), "--out", "out.png", "screenshot"});
        CHECK(widthOfPng(box.read("out.png")) == width);
        app.must("screenshot", R"({"path":"small.png","maxSide":100})");
        CHECK(widthOfPng(box.read("small.png")) == 100);
    }
}
