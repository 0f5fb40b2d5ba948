#include "engine/mcp/http/server.h"

#include "engine/base/limits.h"
#include "engine/mcp/http/loopback.h"
#include "engine/mcp/http/origin.h"
#include "engine/os/peer.h"
#include "formats/base/refusal.h"
#include "formats/base/text.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include <list>
#include <mutex>
#include <thread>

namespace reprise {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using Error = boost::system::error_code;
using std::chrono::steady_clock;

constexpr std::size_t mostConnections = 256;
constexpr std::chrono::minutes longestSilence{2};

HttpRequest toHttpRequest(http::request<http::string_body>& message) {
    HttpRequest request{
        std::string(message.method_string()), std::string(message.target()), {}, std::move(message.body())};
    request.path.erase(std::min(request.path.find('?'), request.path.size()));
    for (const auto& field : message) {
        const auto [entry, isNew] = request.headers.emplace(lowered(field.name_string()), field.value());
        if (!isNew)
            entry->second.append(", ").append(field.value());
    }
    return request;
}

/// False if the write failed.
bool writeResponse(tcp::socket& socket, const HttpResponse& response, bool keepAlive, bool headOnly = false) {
    http::response<http::string_body> message;
    message.result(response.status);
    for (const auto& [name, value] : response.headers)
        message.set(name, value);
    message.body() = headOnly ? "" : response.body;
    message.keep_alive(keepAlive);
    message.prepare_payload();
    Error error;
    http::write(socket, message, error);
    return !error;
}

/// One client. Its own thread blocks in `serve`, and another thread ends that by shutting the socket down.
class HttpConnection {
public:
    explicit HttpConnection(tcp::socket socket) : socket_(std::move(socket)) {}

    void serve(const HttpServer::Handler& handler, bool servesOtherUsers, const std::atomic<bool>& stopping) {
        const bool isAllowed = servesOtherUsers || peerIsOwnUser(socket_.native_handle());
        for (bool keepAlive = true; keepAlive && !stopping;) {
            http::request_parser<http::string_body> parser;
            if (!readRequest(parser) || !leaveReading(State::Handling))
                break;
            HttpRequest request = toHttpRequest(parser.get());
            request.disconnected = [&] { return stopping || hasHungUp(); };
            const HttpResponse response =
                isAllowed
                    ? respond(handler, request)
                    : plainResponse(403, "This Reprise answers only the user who started it. Start your "
                                         "own on another --port, or have them add --allow-other-users.");
            keepAlive = isAllowed && parser.get().keep_alive();
            enter(State::Writing);
            keepAlive = writeResponse(socket_, response, keepAlive, request.method == "HEAD") && keepAlive;
            enter(State::Reading);
        }
        shutDown(tcp::socket::shutdown_both);
    }

    /// Since when it has waited for a request. The latest possible time if it is not waiting for one.
    steady_clock::time_point idleSince() const {
        return state_ == State::Reading ? since_.load() : steady_clock::time_point::max();
    }

    /// Hangs up, unless a request has come meanwhile.
    bool dismiss() {
        if (!leaveReading(State::Dismissed))
            return false;
        shutDown(tcp::socket::shutdown_both);
        return true;
    }

    void hangUpIfSilent() {
        if (state_ != State::Handling && steady_clock::now() - since_.load() > longestSilence)
            shutDown(tcp::socket::shutdown_both);
    }

    void shutDown(tcp::socket::shutdown_type directions) {
        Error ignored;
        socket_.shutdown(directions, ignored);
    }

private:
    enum class State { Reading, Handling, Writing, Dismissed };

    void enter(State state) {
        since_ = steady_clock::now();
        state_ = state;
    }

    bool leaveReading(State next) {
        State expected = State::Reading;
        return state_.compare_exchange_strong(expected, next);
    }

    bool readRequest(http::request_parser<http::string_body>& parser) {
        parser.body_limit(largestRequest);
        Error error;
        http::read_header(socket_, buffer_, parser, error);
        if (!error && lowered(parser.get()[http::field::expect]) == "100-continue")
            http::write(socket_, http::response<http::string_body>(http::status::continue_, 11), error);
        if (!error)
            http::read(socket_, buffer_, parser, error);
        if (error == http::error::body_limit)
            writeResponse(socket_, plainResponse(413, requestTooLarge), false);
        else if (error && error != http::error::end_of_stream)
            writeResponse(socket_, plainResponse(400, "This is not an HTTP request: " + error.message()),
                          false);
        return !error;
    }

    static HttpResponse respond(const HttpServer::Handler& handler, const HttpRequest& request) {
        try {
            if (isFromForeignPage(request))
                return plainResponse(403, "Reprise answers only programs on this machine, not web pages.");
            return handler(request);
        } catch (const std::exception& error) {
            return plainResponse(500, error.what());
        }
    }

    bool hasHungUp() {
        const std::lock_guard lock(peeking_);
        Error error;
        Error ignored;
        char next = 0;
        socket_.non_blocking(true, ignored);
        socket_.receive(asio::buffer(&next, 1), tcp::socket::message_peek, error);
        socket_.non_blocking(false, ignored);
        return error && error != asio::error::would_block;
    }

    tcp::socket socket_;
    boost::beast::flat_buffer buffer_;
    /// A handler may ask from several threads whether the client has hung up.
    std::mutex peeking_;
    std::atomic<State> state_ = State::Reading;
    std::atomic<steady_clock::time_point> since_ = steady_clock::now();
};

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
        if (clients_.size() >= mostConnections && !makeRoom()) {
            writeResponse(socket,
                          plainResponse(503, "256 calls are running already. Try again when one has ended."),
                          false);
            return;
        }
        if (clients_.empty())
            watchForSilence();
        Client& client = clients_.emplace_back(std::move(socket));
        client.thread = std::jthread([this, &client, keepsRunning = asio::make_work_guard(context_)] {
            client.connection.serve(handler_, servesOtherUsers_, stopping_);
            client.done = true;
            asio::post(context_, [this] { removeFinished(); });
        });
    }

    /// Hangs up on the connection that has been idle longest, so that idle ones cannot lock others out.
    bool makeRoom() {
        const auto oldest = std::ranges::min_element(
            clients_, {}, [](const Client& client) { return client.connection.idleSince(); });
        if (!oldest->connection.dismiss())
            return false;
        clients_.erase(oldest);
        return true;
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
