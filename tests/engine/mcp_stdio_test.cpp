#include "engine/mcp/progress_sender.h"
#include "engine/mcp/stdio_server.h"
#include "engine/os/client_environment.h"
#include "formats/base/text.h"
#include "tests/support/sandbox.h"

#include <future>

using namespace reprise;
using namespace reprise::testing;

namespace {

/// A text that several threads add to.
class SharedText {
public:
    void add(const std::string& more) {
        const std::lock_guard lock(mutex_);
        text_ += more;
    }
    std::string get() const {
        const std::lock_guard lock(mutex_);
        return text_;
    }
    std::string take() {
        const std::lock_guard lock(mutex_);
        return std::exchange(text_, {});
    }
    void await(const std::string& part) const {
        eventually("the text has " + part, [&] { return get() == Has(part); });
    }

private:
    mutable std::mutex mutex_;
    std::string text_;
};

/// A server whose `click` waits until it is cancelled or may end, and whose other tools answer at once.
struct FakeStdio {
    SharedText input;
    SharedText output;
    SharedText called;
    SharedText ended;
    std::atomic<bool> givesUpSlowly = false;
    std::atomic<bool> inputHasEnded = false;
    std::atomic<bool> outputIsClosed = false;
    std::atomic<bool> appIsStarting = false;
    std::atomic<bool> clickMayEnd = false;
    std::atomic<bool> stops = false;
    /// How often the click has found that it is not cancelled.
    std::atomic<int> looks = 0;
    std::atomic<std::int64_t> now = 0;
    McpProtocol protocol{std::bind_front(&FakeStdio::runTool, this)};
    StdioServer server{protocol,
                       {.stop = [this] { return stops.load(); },
                        .isAppStarting = [this] { return appIsStarting.load(); },
                        .read = std::bind_front(&FakeStdio::read, this),
                        .writeLine = [this](const std::string& line) { output.add(line + "\n"); },
                        .isOutputClosed = [this] { return outputIsClosed.load(); },
                        .clock = [this] { return now.load(); }}};
    std::future<void> serving = std::async(std::launch::async, [this] { server.run(); });

    ~FakeStdio() { stops = true; }

    InputRead read(std::string& bytes, const Cancelled& stop) {
        for (; !stop(); std::this_thread::yield()) {
            const bool hasEnded = inputHasEnded;
            if (const std::string more = input.take(); !more.empty()) {
                bytes += more;
                return InputRead::Some;
            }
            if (hasEnded)
                return InputRead::End;
        }
        return InputRead::Cancelled;
    }
    ToolResult runTool(const std::string& tool, const json::object& /*arguments*/,
                       const CallControl& control) {
        called.add(tool + " ");
        for (; tool == "click" && !clickMayEnd; ++looks, std::this_thread::yield())
            if (control.cancelled())
                return giveUp();
        ended.add(tool + " ");
        return successResult("did " + tool);
    }
    ToolResult giveUp() {
        while (givesUpSlowly)
            std::this_thread::yield();
        ended.add("click ");
        return errorResult(Reason::Cancelled, "given up");
    }
    void send(const std::string& id, const std::string& method, const std::string& params = "{}") {
        input.add(R"({"method":")" + method + R"(","params":)" + params + R"(,"jsonrpc":"2.0")" +
                  (id.empty() ? "" : R"(,"id":)" + id) + "}\n");
    }
    void call(const std::string& id, const std::string& tool) {
        send(id, "tools/call", R"({"name":")" + tool + "\"}");
    }
    void cancel(const std::string& id) { send("", "notifications/cancelled", R"({"requestId":)" + id + "}"); }
    void finish() {
        inputHasEnded = true;
        serving.get();
    }
};

} // namespace

TEST_SUITE("mcp") {

    TEST_CASE_FIXTURE(FakeStdio, "while the app starts only its tools wait, and they then run in order") {
        appIsStarting = true;
        call("1", "read");
        call("2", "hover");
        call("3", "press");
        call("4", "snapshot");
        cancel("2");
        send("5", "initialize");
        send("6", "tools/list");
        send("7", "ping");
        for (const std::string id : {"5", "6", "7"})
            output.await(R"("id":)" + id + R"(,"result")");
        CHECK(called.get().empty());
        // A start may take longer than the grace after the input's end.
        inputHasEnded = true;
        now += 10 * graceAfterInput.count();
        appIsStarting = false;
        finish();
        CHECK(called.get() == "read press snapshot ");
        CHECK(output.get() != Has(R"("id":2)"));
    }

    TEST_CASE_FIXTURE(FakeStdio, "a call that is cancelled on stdio is not answered") {
        call("1", "click");
        called.await("click");
        cancel("1");
        call("2", "read");
        finish();
        CHECK(output.get() != Has(R"("id":1)"));
        CHECK(output.get() == Has("did read"));
    }

    TEST_CASE_FIXTURE(FakeStdio, "the call after a cancelled one waits until that has given up its turn") {
        givesUpSlowly = true;
        call("1", "click");
        called.await("click");
        now += 1000;
        cancel("1");
        call("2", "press");
        // The server reads this only once the press has ended, or has had its head start.
        send("3", "ping");
        output.await(R"("id":3)");
        givesUpSlowly = false;
        finish();
        CHECK(ended.get() == "click press ");
    }

    TEST_CASE_FIXTURE(FakeStdio, "after the end of input a call may go on for a short time") {
        call("1", "click");
        called.await("click");
        inputHasEnded = true;
        SUBCASE("one that ends by then is answered") {
            now = graceAfterInput.count() - 1;
            eventually("it goes on", [&, seen = looks.load()] { return looks > seen + 100; });
            clickMayEnd = true;
            output.await("did click");
        }
        SUBCASE("one that still waits is cancelled") {
            eventually("it is cancelled", [&] {
                now += graceAfterInput.count();
                return output.get() == Has("CANCELLED");
            });
        }
        SUBCASE("with nobody reading, it is cancelled at once") {
            outputIsClosed = true;
            output.await("CANCELLED");
        }
        finish();
    }

    TEST_CASE_FIXTURE(FakeStdio, "text that is no Unicode is refused under its request's id") {
        const auto type = [&](const std::string& id, const std::string& text) {
            send(id, "tools/call", R"({"name":"type","arguments":{"text":")" + text + "\"}}");
        };
        const Words broken{R"(a\ud83d)", R"(\uDE00b)", R"(\ud83d\ud83d\ude00)", R"(\\\ud83d\n)", "\xff"};
        for (std::size_t id = 0; id < broken.size(); ++id)
            type(std::to_string(id), broken[id]);
        type(R"("\ud83d\ude00 \\ud83d")", R"(\ud83d)");
        type("9", R"(\ud83d\ude00 \\ud83d)");
        finish();
        const std::string refusal =
            R"(,"error":{"code":-32700,"message":"A text holds half of a surrogate pair)";
        for (std::size_t id = 0; id < broken.size(); ++id)
            CHECK(output.get() == Has(R"("id":)" + std::to_string(id) + refusal));
        CHECK(output.get() == Has(R"("id":"😀 \\ud83d")" + refusal));
        CHECK(called.get() == "type ");
    }

    TEST_CASE("progress counts up, and is repeated while there is nothing new") {
        using namespace std::chrono_literals;
        SharedText sent;
        const auto send = std::bind_front(&SharedText::add, &sent);
        SUBCASE("repeated") {
            ProgressSender sender("t", send, {0ms, 1ms});
            sent.await(R"({"progressToken":"t","progress":2,"message":"Waiting"})");
            sender.report("Step 1");
            sent.await("Step 1");
        }
        SUBCASE("no faster than its pace") {
            {
                ProgressSender sender(5, send, {1h, 1h});
                sender.report("Step 1");
                sent.await(R"({"progressToken":5,"progress":1,"message":"Step 1"})");
                sender.report("Step 2");
            }
            CHECK(sent.get() != Has("Step 2"));
        }
    }

    TEST_CASE("only listed variables that a client has dropped are taken from it") {
        const reprise::Environment client{
            {"DISPLAY", ":1"},         {"WAYLAND_DISPLAY", "w"}, {"LC_ALL", "C"},     {"REPRISE_PORT", "1"},
            {"REPRISE_SECRET_A", "a"}, {"API_KEY", "k"},         {"LD_PRELOAD", "x"}, {"PWD", "/"}};
        const auto taken = [&](const reprise::Environment& own) {
            Words names;
            for (const auto& variable : droppedVariables(own, client))
                names.push_back(variable.first);
            return joined(names, " ");
        };
        CHECK(taken({}) == "DISPLAY LC_ALL REPRISE_PORT REPRISE_SECRET_A WAYLAND_DISPLAY");
        CHECK(taken({{"DISPLAY", ""}, {"LANG", "de_DE"}, {"REPRISE_SECRET_A", ""}}) == "REPRISE_PORT");
        CHECK(taken({{"PWD", "/"}}).empty());
    }
}
