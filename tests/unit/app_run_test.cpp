#include "engine/app/app_run.h"
#include "engine/base/errors.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/write.hpp>
#include <doctest/doctest.h>

#include <future>
#include <sys/wait.h>
#include <unistd.h>

using namespace reprise;

namespace {

/// An AppRun of an idle program, with the test in the place of the probe.
class FakeProbe {
public:
    /// The host waits for the end of the process that has connected, so that must not be the test's own.
    FakeProbe() {
        const boost::asio::local::stream_protocol::endpoint host(run.launchConfig().socket.string());
        socket_.open();
        const pid_t child = fork();
        if (child == 0)
            _exit(connect(socket_.native_handle(), host.data(), static_cast<socklen_t>(host.size())));
        int status = -1;
        waitpid(child, &status, 0);
        REQUIRE(status == 0);
    }

    void send(const wire::ProbeMessage& message) {
        boost::asio::write(socket_, boost::asio::buffer(wire::encodeProbeMessage(message)));
    }

    template <class Message>
    Message receive() {
        while (true) {
            if (const auto message = reader_.nextHostMessage())
                return std::get<Message>(*message);
            std::array<char, 4096> bytes{};
            reader_.feed({bytes.data(), socket_.read_some(boost::asio::buffer(bytes))});
        }
    }

    /// Starts a request on another thread, once the host has accepted the connection.
    std::future<AppResponse> startRequest(const Cancelled& cancelled = {}) {
        auto ready = std::async(std::launch::async, [this] { run.awaitReady({}); });
        send(wire::Hello{.version = wire::version, .qt = "6.4.2"});
        send(wire::Response{.id = receive<wire::Request>().id});
        ready.get();
        return std::async(std::launch::async,
                          [this, cancelled] { return run.request({wire::Flush()}, cancelled); });
    }

    void crash() {
        run.kill();
        socket_.close();
    }

    std::vector<wire::Notification> notifications;
    const AppSpec spec{
        .command = {"tail", "-f", "/dev/null"}, .fresh = true, .output = AppSpec::Output::Kept};
    AppRun run{
        spec,
        std::make_shared<LaunchConfig>(spec, Variables()),
        "e",
        {[] {}, [this](const wire::Notification& notification) { notifications.push_back(notification); }}};

private:
    boost::asio::io_context context_;
    boost::asio::local::stream_protocol::socket socket_{context_};
    wire::MessageReader reader_;
};

} // namespace

TEST_SUITE("engine") {

    TEST_CASE("a probe that speaks another version of the protocol is refused") {
        FakeProbe probe;
        probe.send(wire::Hello{.version = wire::version + 1});
        CHECK_THROWS_WITH_AS(probe.run.awaitReady({}), doctest::Contains("the probe of another Reprise"),
                             Unreachable);
    }

    TEST_CASE("a response tells whether input went out, however the request ends") {
        for (const bool sendsInput : {false, true}) {
            for (const Reason ending : {Reason::AppCrashed, Reason::Cancelled}) {
                FakeProbe probe;
                auto pending = probe.startRequest([ending] { return ending == Reason::Cancelled; });
                const std::int64_t id = probe.receive<wire::Request>().id;
                if (sendsInput)
                    probe.send(wire::InputSent{id, {.window = "main"}});
                if (ending == Reason::AppCrashed)
                    probe.crash();
                else
                    probe.send(
                        wire::Response{probe.receive<wire::Cancel>().id, failedResult(ending, "cancelled")});

                const AppResponse response = pending.get();
                CHECK(response.result.reason == ending);
                CHECK(response.delivered == sendsInput);
                CHECK(response.amendments.window == (sendsInput ? "main" : ""));
            }
        }
    }

    TEST_CASE("notifications reach the listener in order, before the response that follows them") {
        FakeProbe probe;
        auto pending = probe.startRequest();
        const std::int64_t id = probe.receive<wire::Request>().id;
        for (int number = 0; number < 100; ++number)
            probe.send(wire::Notify{wire::PointerForwarded{.type = number}});
        probe.send(wire::Response{.id = id});

        CHECK(pending.get().result.passed);
        REQUIRE(probe.notifications.size() == 100);
        for (int number = 0; const auto& notification : probe.notifications)
            CHECK(std::get<wire::PointerForwarded>(notification).type == number++);
    }
}
