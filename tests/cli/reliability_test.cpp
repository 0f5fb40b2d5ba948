#include "formats/base/text.h"
#include "tests/support/connection.h"
#include "tests/support/launched.h"

#include <csignal>
#include <future>
#include <list>
#include <random>
#include <thread>

using namespace reprise;
using namespace reprise::testing;

namespace {

constexpr const char* clickPlain = R"({"target":{"name":"Plain"}})";

/// `./dev soak` asks for fifty times as many.
int rounds(int usually) {
    return usually * std::stoi(soakRuns());
}

/// Keeps both cores busy.
struct Load {
    static void spin(const std::stop_token& stop) {
        while (!stop.stop_requested()) {
        }
    }
    std::array<std::jthread, 2> threads{std::jthread(spin), std::jthread(spin)};
};

} // namespace

TEST_SUITE("reliability") {

    TEST_CASE("under load no replay fails, and with a planted fault none passes") {
        Sandbox box;
        const Load load;
        const int repeats = (rounds(20) + 31) / 32;
        const std::string out = box.reprise({"test", inSource("fixtures/uitest"), "--jobs", "4", "--repeat",
                                             std::to_string(repeats)})
                                    .out;
        CHECK(out == Has("\n" + std::to_string(32 * repeats) + " passed, 0 failed"));
        MESSAGE((32 * repeats) << " replays");

        box.environment["ORDER_DESK_FAULT"] = "total";
        const json::object faulty = parse(
            box.reprise({"test", inSource("fixtures/uitest/cart"), "--name", "add-one", "--name", "several",
                         "--name", "edit", "--name", "remove", "--json", "--jobs", "6", "--step-timeout",
                         "1500", "--trace", "off", "--repeat", std::to_string(rounds(1))})
                .out);
        CHECK(numberAt(faulty, "failed") == rounds(4));
        for (const auto& test : arrayAt(faulty, "tests"))
            CHECK(textAt(objectAt(test.as_object(), "result"), "reason") == "EXPECTATION");
    }

    TEST_CASE("whenever the host or the app is killed, the log opens and has every acknowledged step") {
        const Sandbox box;
        std::mt19937 random(1);
        for (int round = 0; round < rounds(10); ++round) {
            CAPTURE(round);
            Launched app(box, hardCase("life"), {"--fresh", "--palette", "off"});
            const std::string id = member(app.must("recording", R"({"op":"start"})"), "recording");
            const int victim = round % 2 == 0 ? app.host.pid() : app.appPid();
            std::atomic<std::size_t> acknowledged = 0;
            std::atomic<bool> ended = false;
            std::thread clicker([&] {
                try {
                    for (const Connection host(app.port); true; ++acknowledged)
                        host.call("click", clickPlain);
                } catch (const std::runtime_error&) {
                    ended = true;
                }
            });
            // Some way into a random call.
            for (const auto calls = random() % 30; acknowledged < calls && !ended;)
                std::this_thread::yield();
            for (const auto moment =
                     std::chrono::steady_clock::now() + std::chrono::microseconds(random() % 3000);
                 std::chrono::steady_clock::now() < moment;) {
            }
            CHECK(!ended);
            kill(victim, SIGKILL);
            clicker.join();
            kill(app.host.pid(), SIGKILL);
            app.host.wait();
            const auto kept = static_cast<std::size_t>(
                numberAt(parse(box.reprise({"log", "show", id, "--json"}).out), "count"));
            CHECK(kept >= acknowledged);
            CHECK(kept <= acknowledged + 1);
        }
        MESSAGE(rounds(10) << " kills");
    }

    TEST_CASE("a full disk is a clear refusal, and leaves no half-written file") {
        const Case app("life");
        app.must("set_clipboard", R"({"text":")" + std::string(300'000, 'x') + "\"}");
        const auto allow = [&](const std::string& bytes) {
            REQUIRE(app.run({"prlimit", "--pid", std::to_string(app.host.pid()),
                             "--fsize=" + bytes + ":unlimited"})
                        .code == 0);
        };
        allow("100000");
        CHECK(app.failure("export_recorded_test", R"({"name":"t"})") == Has("STORAGE: cannot write"));
        CHECK(fs::is_empty(app / "uitest"));
        CHECK(app.failure("click", clickPlain) == Has("Free some space"));
        allow("unlimited");
        app.click("Plain");
        CHECK(numberAt(app.must("export_recorded_test", R"({"name":"t"})"), "steps") == 2);
    }

    TEST_CASE("so is a read-only folder") {
        const Case app("life");
        app.click("Plain");
        fs::create_directory(app / "uitest");
        fs::permissions(app / "uitest", fs::perms::owner_read | fs::perms::owner_exec);
        Words command{built("reprise"), "export", "t"};
        if (geteuid() == 0)
            command.insert(command.begin(),
                           {"setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"});
        const Finished refused = app.run(command);
        CHECK(refused.code == 1);
        CHECK(refused.err == Has("Permission denied. Nothing was changed."));
        CHECK(fs::is_empty(app / "uitest"));
    }

    TEST_CASE("the actions of 64 clients never interleave") {
        const Case app("gestures");
        std::vector<std::future<void>> clients;
        clients.reserve(64);
        for (int client = 0; client < 64; ++client)
            clients.push_back(std::async(std::launch::async, [&] {
                const Connection host(app.port);
                const std::string both =
                    R"({"steps":[{"action":"click","target":{"name":"One"}},{"action":"click","target":{"name":"Fill"}}]})";
                while (host.call("batch", both, "content") == Has("BUSY"))
                    host.call("session", "{}", "running");
            }));
        std::string expected;
        for (auto& client : clients) {
            client.get();
            expected += "One\nFill\n";
        }
        CHECK(app.events() == expected);
    }

    TEST_CASE("session info answers amid slow and half-open connections, while the app is frozen") {
        const Case app("life");
        const int pid = app.appPid();
        kill(pid, SIGSTOP);
        auto waiting = std::async(std::launch::async, [&] {
            while (Connection(app.port).call("click", R"({"target":{"name":"Plain"},"timeout":60000})",
                                             "content") == Has("BUSY")) {
            }
        });
        eventually("the click has its turn",
                   [&] { return app.text("recording", R"({"op":"start"})") == Has("BUSY"); });
        std::list<Connection> stuck;
        for (int count = 0; count < 400; ++count)
            stuck.emplace_back(app.port).send(
                count % 2 == 0 ? "" : "POST /mcp HTTP/1.1\r\nContent-Length: 99\r\n\r\n{");
        CHECK(flagAt(objectAt(app.must("session"), "app"), "running"));
        kill(pid, SIGCONT);
        waiting.get();
        CHECK(app.events() == "Plain\n");
    }

    TEST_CASE("each limit has its refusal") {
        const Case app("life");
        const Connection large(app.port);
        large.send("POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Length: 17000000\r\n\r\n");
        CHECK(large.receive() == Has("may hold 16 MB"));
        CHECK(app.reprise({"mcp"}, std::string().append(17'000'000, ' ') + "{}\n").out ==
              Has("may hold 16 MB"));
        Connection(app.port).call("read", std::string(200, '[') + std::string(200, ']'),
                                  "more than 128 levels");

        app.write("long.json", R"({"version":1,"steps":[)" + joined(Words(250'001, "{}"), ",") + "]}");
        CHECK(app.reprise({"test", "--list", "long.json"}).err == Has("may hold 250,000 steps"));

        app.write("text.txt", std::string(200'000, 'a'));
        CHECK(
            app.failure("expect", R"({"file":"text.txt","matches":"(a+)+(a+)+(a+)+(a+)+(a+)+(a+)+[bc]"})") ==
            Has("costs too much"));
        CHECK(app.failure("expect", R"({"file":"text.txt","matches":")" + std::string(100'001, 'a') +
                                        "\"}") == Has("may hold 100,000 bytes"));
        app.must("expect", R"({"file":"text.txt","matches":"^a+$"})");
    }

    TEST_CASE("another user's connection is refused, unless an option allows it" *
              doctest::skip(geteuid() != 0)) {
        const Sandbox box;
        const auto callAs = [&](const std::string& user, const Launched& app) {
            return box
                .run(
                    {"setpriv", "--reuid=" + user, "bash", "-c",
                     R"(exec 3<>/dev/tcp/127.0.0.1/$0; printf 'GET /mcp HTTP/1.0\r\nHost: localhost\r\n\r\n' >&3; cat <&3)",
                     std::to_string(app.port)})
                .out;
        };
        const Launched guarded(box, hardCase("life"));
        CHECK(callAs("0", guarded) == Has("takes POST only"));
        CHECK(callAs("65534", guarded) == Has("403"));
        CHECK(callAs("65534", guarded) == Has("--allow-other-users"));
        CHECK(callAs("65534", Launched(box, hardCase("life"), {"--allow-other-users"})) ==
              Has("takes POST only"));
    }
}
