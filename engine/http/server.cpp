#include "engine/http/server.h"

#include "engine/system/peer.h"
#include "formats/refusal.h"
#include "formats/text.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include <list>
#include <poll.h>
#include <thread>

namespace reprise {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using Error = boost::system::error_code;

constexpr std::size_t mostConnections = 256;
constexpr std::uint64_t largestBody = std::uint64_t{16} << 20;
constexpr int patienceMs = 120'000;
constexpr std::int64_t working = -1;
constexpr std::int64_t dismissed = -2;

/// A blocking stream for Beast that gives up on a silent peer.
class PatientStream {
public:
    explicit PatientStream(tcp::socket& socket) : socket_(socket) {}

    template <class Buffers>
    std::size_t read_some(const Buffers& buffers, Error& error) {
        return ready(POLLIN, error) ? socket_.read_some(buffers, error) : 0;
    }
    template <class Buffers>
    std::size_t write_some(const Buffers& buffers, Error& error) {
        std::size_t count = 0;
        do
            count = socket_.write_some(buffers, error);
        while (error == asio::error::would_block && ready(POLLOUT, error));
        return count;
    }
    // Beast asks for the throwing forms and never calls them here.
    template <class Buffers>
    std::size_t read_some(const Buffers& buffers);
    template <class Buffers>
    std::size_t write_some(const Buffers& buffers);

private:
    bool ready(short what, Error& error) {
        pollfd watched{socket_.native_handle(), what, 0};
        int count = 0;
        do
            count = poll(&watched, 1, patienceMs);
        while (count < 0 && errno == EINTR);
        error = count > 0 ? Error() : asio::error::timed_out;
        return count > 0;
    }

    tcp::socket& socket_;
};

bool isLoopbackHost(const std::string& host) {
    for (const std::string name : {"127.0.0.1", "localhost", "[::1]"})
        if (host == name || (host.starts_with(name + ":") &&
                             host.find_first_not_of("0123456789", name.size() + 1) == std::string::npos))
            return true;
    return false;
}

/// A foreign Host is a page that had its own name point here. A foreign Origin is any other page.
bool isForeign(const HttpRequest& request) {
    const std::string host = lowered(request.header("host").value_or(""));
    if (!isLoopbackHost(host))
        return true;
    const std::string origin = lowered(request.header("origin").value_or("http://" + host));
    const auto portOf = [](const std::string& name) {
        return name.substr(name.find_last_not_of("0123456789") + 1);
    };
    return !origin.starts_with("http://") || !isLoopbackHost(origin.substr(7)) ||
           portOf(origin) != portOf(host);
}

HttpRequest simplified(http::request<http::string_body>& message) {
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

} // namespace

class HttpServer::Listener {
public:
    Listener(const std::string& address, int port, bool servesOtherUsers)
        : servesOtherUsers_(servesOtherUsers), acceptor(context_) {
        requireLoopback(address);
        const tcp::endpoint endpoint(asio::ip::make_address(address == "::1" ? "::1" : "127.0.0.1"),
                                     static_cast<unsigned short>(port));
        try {
            acceptor = tcp::acceptor(context_, endpoint);
        } catch (const boost::system::system_error& error) {
            throw badInput("cannot listen on " + address + " port " + std::to_string(port) + ": " +
                           error.code().message() + ". Choose another --port, or 0 for any free one.");
        }
        local = acceptor.local_endpoint();
    }

    void serve(Handler handler) {
        handler_ = std::move(handler);
        accepting_ = std::thread([this] { accept(); });
    }

    void stop() {
        if (stopping_.exchange(true))
            return;
        shutdown(acceptor.native_handle(), SHUT_RDWR);
        if (accepting_.joinable())
            accepting_.join();
        for (auto& connection : connections_)
            shutdown(connection.socket.native_handle(), SHUT_RD);
        connections_.clear();
    }

private:
    struct Connection {
        explicit Connection(tcp::socket accepted) : socket(std::move(accepted)) {}
        tcp::socket socket;
        std::atomic<bool> done = false;
        /// Since when it has waited for a request, or else `working` or `dismissed`.
        std::atomic<std::int64_t> waitingSince = 0;
        std::jthread thread;
    };

    /// Hangs up on the connection that has been silent longest, so that idle ones cannot lock others out.
    bool makeRoom() {
        const auto since = [](const Connection& connection) {
            return static_cast<std::uint64_t>(connection.waitingSince.load());
        };
        const auto oldest = std::ranges::min_element(connections_, {}, since);
        if (std::int64_t seen = oldest->waitingSince;
            seen < 0 || !oldest->waitingSince.compare_exchange_strong(seen, dismissed))
            return false;
        shutdown(oldest->socket.native_handle(), SHUT_RDWR);
        connections_.erase(oldest);
        return true;
    }

    void accept() {
        while (!stopping_) {
            Error error;
            tcp::socket socket = acceptor.accept(error);
            connections_.remove_if([](const Connection& connection) { return connection.done.load(); });
            if (error == asio::error::no_descriptors)
                std::this_thread::sleep_for(std::chrono::milliseconds(50));
            if (error)
                continue;
            socket.set_option(tcp::no_delay(true), error);
            socket.non_blocking(true, error);
            if (connections_.size() >= mostConnections && !makeRoom()) {
                send(socket,
                     plainResponse(503, "256 calls are running already. Try again when one has ended."),
                     false);
                continue;
            }
            Connection& connection = connections_.emplace_back(std::move(socket));
            connection.waitingSince = ++ticks_;
            connection.thread = std::jthread([this, &connection] {
                converse(connection);
                shutdown(connection.socket.native_handle(), SHUT_RDWR);
                connection.done = true;
            });
        }
    }

    void converse(Connection& connection) {
        tcp::socket& socket = connection.socket;
        const bool welcome = servesOtherUsers_ || userAtOtherEnd(socket.native_handle()) == geteuid();
        PatientStream stream(socket);
        boost::beast::flat_buffer buffer;
        for (bool open = true; open && !stopping_;) {
            http::request_parser<http::string_body> parser;
            parser.body_limit(largestBody);
            Error error;
            http::read_header(stream, buffer, parser, error);
            if (!error && lowered(parser.get()[http::field::expect]) == "100-continue")
                http::write(stream, http::response<http::string_body>(http::status::continue_, 11), error);
            if (!error)
                http::read(stream, buffer, parser, error);
            if (error == http::error::body_limit)
                send(socket, plainResponse(413, "A request may hold 16 MB."), false);
            else if (error && error != http::error::end_of_stream && error != asio::error::timed_out)
                send(socket, plainResponse(400, "This is not an HTTP request: " + error.message()), false);
            if (error || connection.waitingSince.exchange(working) == dismissed)
                return;
            if (!welcome) {
                send(socket,
                     plainResponse(403, "This Reprise answers only the user who started it. Start your own "
                                        "on another --port, or have them add --allow-other-users."),
                     false);
                return;
            }

            HttpRequest request = simplified(parser.get());
            request.disconnected = [&] {
                pollfd watched{socket.native_handle(), POLLRDHUP, 0};
                return stopping_ || poll(&watched, 1, 0) > 0;
            };
            const HttpResponse response =
                isForeign(request)
                    ? plainResponse(403, "Reprise answers only programs on this machine, not web pages.")
                    : handled(request);
            open = send(socket, response, parser.get().keep_alive(), request.method == "HEAD");
            connection.waitingSince = ++ticks_;
        }
    }

    HttpResponse handled(const HttpRequest& request) const {
        try {
            return handler_(request);
        } catch (const std::exception& error) {
            return plainResponse(500, error.what());
        }
    }

    static bool send(tcp::socket& socket, const HttpResponse& response, bool keepAlive,
                     bool headOnly = false) {
        http::response<http::string_body> message;
        message.result(response.status);
        for (const auto& [name, value] : response.headers)
            message.set(name, value);
        message.body() = headOnly ? "" : response.body;
        message.keep_alive(keepAlive);
        message.prepare_payload();
        PatientStream stream(socket);
        Error error;
        http::write(stream, message, error);
        return keepAlive && !error;
    }

    bool servesOtherUsers_;
    /// Orders the connections by when they were last of use.
    std::atomic<std::int64_t> ticks_ = 0;
    asio::io_context context_;
    Handler handler_;
    std::thread accepting_;
    std::atomic<bool> stopping_ = false;
    std::list<Connection> connections_;

public:
    tcp::acceptor acceptor;
    tcp::endpoint local;
};

void requireLoopback(const std::string& address) {
    if (address != "127.0.0.1" && address != "::1" && address != "localhost")
        throw badInput(
            "--bind takes 127.0.0.1, ::1 or localhost, because whoever reaches Reprise can drive the app. "
            "From another machine, use an SSH tunnel.");
}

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
    return listener_->local.port();
}

std::string HttpServer::origin() const {
    return std::string("http://") + (listener_->local.address().is_v6() ? "[::1]:" : "127.0.0.1:") +
           std::to_string(port());
}

} // namespace reprise
