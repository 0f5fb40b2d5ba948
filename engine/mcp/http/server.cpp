#include "engine/mcp/http/server.h"

#include "engine/base/limits.h"
#include "engine/mcp/http/connection.h"
#include "engine/mcp/http/loopback.h"
#include "formats/base/refusal.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include <list>

namespace reprise {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using Error = boost::system::error_code;

constexpr std::ptrdiff_t mostConnections = 256;
/// Of those that have their last response, and that the client has yet to close.
constexpr std::ptrdiff_t mostDismissed = 512;

HttpResponse tooManyConnections() {
    HttpResponse response = plainResponse(
        503, "256 connections are in use, so nothing was done. Try again when a call has ended.");
    response.headers["Retry-After"] = "1";
    return response;
}

} // namespace

/// Accepts connections and looks after them, on one thread.
class HttpServer::Listener {
public:
    Listener(const std::string& address, int port, bool servesOtherUsers)
        : servesOtherUsers_(servesOtherUsers) {
        requireLoopback(address);
        const tcp::endpoint endpoint(asio::ip::make_address(address == loopbackName ? loopbackV4 : address),
                                     static_cast<unsigned short>(port));
        try {
            acceptor_ = tcp::acceptor(context_, endpoint);
        } catch (const boost::system::system_error& error) {
            throw badInput("cannot listen on " + address + " port " + std::to_string(port) + ": " +
                           error.code().message() + ". Choose another --port, or 0 for any free one.");
        }
        endpoint_ = acceptor_.local_endpoint();
    }

    const tcp::endpoint& endpoint() const { return endpoint_; }

    void serve(Handler handler) {
        handler_ = std::move(handler);
        accept();
        thread_ = std::thread([this] { context_.run(); });
    }

    void stop() {
        if (stopping_.exchange(true) || !thread_.joinable())
            return;
        asio::post(context_, [this] {
            Error ignored;
            acceptor_.close(ignored);
            for (auto& client : clients_)
                client.connection.shutDown(tcp::socket::shutdown_receive);
        });
        // The context runs out of work when the last client has gone.
        thread_.join();
    }

private:
    struct Client {
        explicit Client(tcp::socket socket) : connection(std::move(socket)) {}

        HttpConnection connection;
        std::atomic<bool> done = false;
        std::jthread thread;
    };

    void accept() {
        acceptor_.async_accept(blockingContext_, [this](const Error& error, tcp::socket socket) {
            if (stopping_)
                return;
            if (error == asio::error::no_descriptors)
                std::this_thread::sleep_for(pauseWithoutDescriptors);
            if (!error)
                admit(std::move(socket));
            accept();
        });
    }

    void admit(tcp::socket socket) {
        Error ignored;
        socket.set_option(tcp::no_delay(true), ignored);
        if (clients_.empty())
            watchForSilence();
        Client& client = clients_.emplace_back(std::move(socket));
        keepWithinLimits();
        client.thread = std::jthread([this, &client, keepsRunning = asio::make_work_guard(context_)] {
            client.connection.serve(handler_, servesOtherUsers_, stopping_);
            client.done = true;
            asio::post(context_, [this] { removeFinished(); });
        });
    }

    /// Dismisses the connection that has been idle longest, so that idle ones cannot lock others out. With
    /// all others busy that is the newest, whose thread has not started yet.
    void keepWithinLimits() {
        const auto isServed = [](const Client& client) {
            return !client.done && !client.connection.isDismissed();
        };
        const auto idleSince = [](const Client& client) { return client.connection.idleSince(); };
        while (std::ranges::count_if(clients_, isServed) > mostConnections)
            std::ranges::min_element(clients_, {}, idleSince)->connection.dismiss(tooManyConnections());
        if (std::ssize(clients_) > mostConnections + mostDismissed) {
            const auto oldest = std::ranges::find_if_not(clients_, isServed);
            oldest->connection.shutDown(tcp::socket::shutdown_both);
            clients_.erase(oldest);
        }
    }

    void removeFinished() {
        clients_.remove_if([](const Client& client) { return client.done.load(); });
        if (clients_.empty())
            silenceTimer_.cancel();
    }

    void watchForSilence() {
        silenceTimer_.expires_after(std::chrono::seconds(10));
        silenceTimer_.async_wait([this](const Error& aborted) {
            if (aborted || clients_.empty())
                return;
            for (auto& client : clients_)
                client.connection.hangUpIfSilent();
            watchForSilence();
        });
    }

    bool servesOtherUsers_;
    Handler handler_;
    asio::io_context context_;
    /// The clients' sockets belong to this context, which never runs, so that their traffic wakes only their
    /// own threads.
    asio::io_context blockingContext_;
    tcp::acceptor acceptor_{context_};
    tcp::endpoint endpoint_;
    asio::steady_timer silenceTimer_{context_};
    std::atomic<bool> stopping_ = false;
    std::list<Client> clients_;
    std::thread thread_;
};

HttpResponse plainResponse(unsigned status, const std::string& text) {
    return {status, text + "\n", {{"Content-Type", "text/plain; charset=utf-8"}}};
}

HttpServer::HttpServer(const std::string& address, int port, bool servesOtherUsers)
    : listener_(std::make_unique<Listener>(address, port, servesOtherUsers)) {}

HttpServer::~HttpServer() {
    stop();
}

void HttpServer::serve(Handler handler) {
    listener_->serve(std::move(handler));
}

void HttpServer::stop() {
    listener_->stop();
}

int HttpServer::port() const {
    return listener_->endpoint().port();
}

std::string HttpServer::origin() const {
    return originOf(listener_->endpoint().address().to_string(), port());
}

} // namespace reprise
