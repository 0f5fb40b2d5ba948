#include "engine/mcp/transports.h"
#include "engine/os/display.h"
#include "tests/support/launched.h"

#include <future>

using namespace reprise;
using namespace reprise::testing;

namespace {

using Headers = std::map<std::string, std::string>;

HttpResponse post(int port, const std::string& body, Headers headers = {}) {
    headers.emplace("Content-Type", "application/json");
    return fetch(port, {"POST", "/mcp", headers, body});
}

std::string request(const std::string& method, const std::string& params = "{}") {
    return R"({"jsonrpc":"2.0","id":7,"method":")" + method + R"(","params":)" + params + "}";
}

std::string modern(const std::string& method, const std::string& version = "2026-07-28",
                   const std::string& more = "") {
    return request(method, "{" + more + R"("_meta":{"io.modelcontextprotocol/protocolVersion":")" + version +
                               R"(","io.modelcontextprotocol/clientCapabilities":{}}})");
}

std::string outcome(const HttpResponse& response) {
    return std::to_string(response.status) + " " + response.body;
}

} // namespace

TEST_SUITE("mcp") {

    TEST_CASE("the official clients drive Order Desk over HTTP and stdio") {
        const Sandbox box;
        for (const std::string client : {"sdk", "client"}) {
            const Launched app(box, {built("order-desk")}, {"--fresh"});
            const std::string port = std::to_string(app.port);
            for (const Words& way :
                 {Words{"http", "http://127.0.0.1:" + port + "/mcp"},
                  Words{"stdio", built("reprise"), "mcp", "--port", port},
                  Words{"stdio", built("reprise"), "mcp", "--fresh", "--", built("order-desk")}}) {
                Words command{"node", inSource("tests/mcp/drive.mjs"), client};
                command.insert(command.end(), way.begin(), way.end());
                const Finished run = box.run(command);
                INFO(client << " " << way[0] << ": " << run.err);
                CHECK(run.code == 0);
                CHECK(run.out == Has("Customer: Alpen Büro"));
                if (client == "client")
                    CHECK(run.out == Has("2026-07-28"));
            }
            CHECK(app.file("receipt.txt") == Has("Status: Paid"));
        }
    }

    TEST_CASE("the README's setting gets the display and the secrets, and does not wait for its app") {
        const PrivateScreen display;
        Sandbox box;
        fs::create_directory(box / "bin");
        fs::create_symlink(built("reprise"), box / "bin/reprise");
        box.environment.erase("QT_QPA_PLATFORM");
        for (const char* name : {"DISPLAY", "XAUTHORITY"})
            box.environment[name] = display.variables().at(name);
        box.environment["PATH"] = (box / "bin").string() + ":" + environmentVariable("PATH");
        box.environment["REPRISE_SECRET_MANAGER"] = "paperclip";
        box.environment["REPRISE_PORT"] = "0";
        box.environment["OTHER_TOKEN"] = "kept back";
        for (const std::string client : {"sdk", "client"}) {
            const Finished run =
                box.run({"node", inSource("tests/mcp/starting.mjs"), client, built("order-desk")});
            INFO(client << ": " << run.err);
            CHECK(run.code == 0);
        }
        CHECK(fs::exists(box / "state/log.sqlite"));
    }

    TEST_CASE("a script that pipes its calls in gets each answer in order, and what waits is cancelled") {
        const Sandbox box;
        const auto call = [](const std::string& tool, const std::string& arguments) {
            return request("tools/call", R"({"name":")" + tool + R"(","arguments":)" + arguments + "}") +
                   "\n";
        };
        const std::string script = call("click", R"({"target":{"name":"Never"},"timeout":600000})");
        const Finished run = box.reprise({"mcp", "--fresh", "--", built("hard-cases"), "late"},
                                         call("read_clock", "{}") + script);
        CHECK(run.code == 0);
        CHECK(run.out.substr(0, run.out.find('\n')) == Has("date"));
        CHECK(run.out.substr(run.out.find('\n')) == Has("CANCELLED"));

        const Finished missing = box.reprise({"mcp", "--", "./absent"}, script);
        CHECK(missing.out == Has("cannot find the program './absent'"));
        CHECK(missing.err == Has("cannot find the program './absent'"));
        CHECK(missing.code == 3);
        CHECK(box.reprise({"mcp", "--fresh"}, script).out == Has("no reprise.json in"));
    }

    TEST_CASE("progress comes as an event stream only to a client that asks for it and accepts one") {
        const Case app("late");
        const auto call = [](const std::string& meta) {
            return request("tools/call",
                           R"({"name":"recording","arguments":{"op":"replay","reset":false})" + meta + "}");
        };
        // The app takes 2 seconds to show this.
        app.must("recording",
                 R"({"op":"load","test":{"version":1,"steps":[{"action":"click","target":{"name":"Order"},
            "checks":[{"target":{"id":"status"},"text":"Ordered"}]}]}})");
        const std::string token = R"(,"_meta":{"progressToken":12})";
        const Headers both{{"Accept", "application/json, text/event-stream"}};
        const HttpResponse stream = post(app.port, call(token), both);
        CHECK(stream.headers.at("content-type") == "text/event-stream");
        CHECK(stream.body.starts_with(
            R"(data: {"jsonrpc":"2.0","method":"notifications/progress","params":{"progressToken":12,"progress":1,"message":"Step 1 of 1: Click)"));
        CHECK(stream.body == Has("\n\n"
                                 R"(data: {"jsonrpc":"2.0","id":7,"result")"));
        CHECK(post(app.port, call(""), both).headers.at("content-type") == "application/json");
        CHECK(post(app.port, call(token)).headers.at("content-type") == "application/json");
    }

    TEST_CASE("a proof tells its progress, and then gives its result") {
        const Sandbox box;
        const Launched app(box, {built("order-desk")}, {"--fresh"});
        app.must("select", R"({"target":{"role":"tab","name":"Orders"}})");
        std::string told;
        const ToolResult proof = callHost(app.port, "recording", parse(R"({"op":"prove"})"), {},
                                          [&](const std::string& message) { told += message + "\n"; });
        CHECK(flagAt(dataOf(proof), "passed"));
        CHECK(told == Has("Replaying"));
    }

    TEST_CASE("the conformance scenarios pass") {
        const Case app("dialogs");
        for (const std::string scenario :
             {"server-initialize", "ping", "tools-list", "dns-rebinding-protection"}) {
            const Finished run =
                app.run({"node", "--require", inSource("tests/mcp/node18.cjs"),
                         inSource("tests/mcp/node_modules/.bin/conformance"), "server", "--url",
                         "http://127.0.0.1:" + std::to_string(app.port) + "/mcp", "--scenario", scenario});
            INFO(run.out << run.err);
            CHECK(run.code == 0);
            CHECK(run.out == Has(", 0 failed"));
        }
    }

    TEST_CASE("all four revisions are served") {
        const Case app("dialogs");
        for (const std::string version : {"2025-03-26", "2025-06-18", "2025-11-25"})
            CHECK(post(app.port, request("initialize", R"({"protocolVersion":")" + version + "\"}")).body ==
                  Has("\"protocolVersion\":\"" + version));
        CHECK(post(app.port, request("initialize", R"({"protocolVersion":"1999-01-01"})")).body ==
              Has("2025-11-25"));
        const std::string notice = R"({"jsonrpc":"2.0","method":"notifications/initialized"})";
        CHECK(outcome(post(app.port, notice)) == "202 ");
        const std::string batch = "[" + request("ping") + "," + notice + "]";
        CHECK(outcome(post(app.port, batch)) == R"(200 [{"jsonrpc":"2.0","id":7,"result":{}}])");
        CHECK(post(app.port, batch, {{"MCP-Protocol-Version", "2025-06-18"}}).status == 400);
        CHECK(post(app.port, request("nope")).body == Has("-32601"));
        CHECK(post(app.port, "{").body == Has("-32700"));
        CHECK(post(app.port, request("tools/call", R"({"name":"nope"})")).body == Has("-32602"));

        const auto headers = [](const std::string& method, const std::string& version = "2026-07-28") {
            return Headers{
                {"MCP-Protocol-Version", version}, {"Mcp-Method", method}, {"Mcp-Name", "session"}};
        };
        CHECK(post(app.port, modern("server/discover"), headers("server/discover")).body ==
              Has("supportedVersions"));
        const std::string list = post(app.port, modern("tools/list"), headers("tools/list")).body;
        CHECK(list == Has(R"("cacheScope":"private","resultType":"complete")"));
        CHECK(list.size() < 20'000);
        const auto fault = [&](const std::string& body, const Headers& sent) {
            const HttpResponse response = post(app.port, body, sent);
            return std::to_string(response.status) + " " +
                   member(objectAt(parse(response.body), "error"), "code");
        };
        CHECK(fault(modern("tools/list"), headers("tools/call")) == "400 -32020");
        CHECK(fault(modern("tools/list"), {}) == "400 -32020");
        CHECK(fault(modern("tools/call", "2026-07-28", R"("name":"snapshot",)"), headers("tools/call")) ==
              "400 -32020");
        CHECK(fault(modern("ping"), headers("ping")) == "404 -32601");
        CHECK(fault(modern("tools/list", "2030-01-01"), headers("tools/list", "2030-01-01")) == "400 -32022");
    }

    TEST_CASE("a call that is cancelled, by notice or by hanging up, gives up its turn") {
        const Case app("late");
        const std::string never = R"({"target":{"name":"Never"},"timeout":600000})";
        const auto isBusy = [&] {
            return textAt(app.call("hover", R"({"target":{"name":"Nothing"},"timeout":0})"), "reason") ==
                   "BUSY";
        };
        auto call = std::async(std::launch::async, [&] {
            std::string body;
            do
                body = post(app.port, request("tools/call", R"({"name":"click","arguments":)" + never + "}"))
                           .body;
            while (body == Has("BUSY"));
            return body;
        });
        eventually("the call has the turn", isBusy);
        post(app.port, R"({"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":7}})");
        CHECK(call.get() == Has("CANCELLED"));
        CHECK_THROWS_AS(callHost(app.port, "click", parse(never), isBusy), Unreachable);
        eventually("the turn is free", std::not_fn(isBusy));
    }

    TEST_CASE("web pages and stray requests are turned away") {
        const Case app("dialogs");
        const std::string click =
            request("tools/call", R"({"name":"click","arguments":{"target":{"name":"Save"}}})");
        for (const std::string origin :
             {"http://evil.example", "null", "http://localhost.evil.example", "http://localhost:1"})
            CHECK(post(app.port, click, {{"Origin", origin}}).status == 403);
        for (const std::string host : {"evil.example", "127.0.0.1.evil.example", "localhost:80@evil.example"})
            CHECK(post(app.port, click, {{"Host", host}}).status == 403);
        for (const std::string type :
             {"text/plain", "application/x-www-form-urlencoded", "application/jsonp"})
            CHECK(post(app.port, click, {{"Content-Type", type}}).status == 415);
        for (const std::string method : {"GET", "DELETE", "PUT", "OPTIONS"}) {
            const HttpResponse response =
                fetch(app.port, {method, "/mcp", {{"Access-Control-Request-Method", "POST"}}});
            CHECK(response.status == 405);
            CHECK(!response.headers.contains("access-control-allow-origin"));
        }
        CHECK(fetch(app.port, {"POST", "/", {{"Content-Type", "application/json"}}, click}).status == 404);
        CHECK(app.events().empty());
        CHECK(post(app.port, click, {{"Content-Type", "application/json; charset=utf-8"}}).status == 200);
        CHECK(app.events() == "Save\n");
    }

    TEST_CASE("any --bind but loopback starts nothing") {
        const Sandbox box;
        const Finished run =
            box.reprise({"launch", "--bind", "0.0.0.0", "--port", "0", "--", "touch", "started"});
        CHECK(run.code == 2);
        CHECK(run.err == Has("--bind takes 127.0.0.1"));
        CHECK(!fs::exists(box / "started"));
    }
}
