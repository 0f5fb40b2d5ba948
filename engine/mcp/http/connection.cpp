#include "engine/mcp/http/connection.h"

#include "engine/mcp/http/origin.h"
#include "engine/os/peer.h"
#include "formats/base/text.h"

#include <boost/asio/write.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>

namespace reprise {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using SocketError = boost::system::error_code;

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

HttpResponse respondTo(const HttpRequest& request, const HttpServer::Handler& handler, bool isAllowed) {
    if (!isAllowed)
        return plainResponse(403, "This Reprise answers only the user who started it. Start your own on "
                                  "another --port, or have them add --allow-other-users.");
    try {
        if (isFromForeignPage(request))
            return plainResponse(403, "Reprise answers only programs on this machine, not web pages.");
        return handler(request);
    } catch (const std::exception& error) {
        return plainResponse(500, error.what());
    }
}

} // namespace

void HttpConnection::serve(const HttpServer::Handler& handler, bool servesOtherUsers,
                           const std::atomic<bool>& stopping) {
    const bool isAllowed = servesOtherUsers || peerIsOwnUser(socket_.native_handle());
    for (bool keepAlive = true; keepAlive && !stopping && !isDismissed();) {
        Parser parser;
        if (!readRequest(parser) || !leaveReading(State::Handling))
            break;
        HttpRequest request = toHttpRequest(parser.get());
        request.disconnected = [&] { return stopping || hasHungUp(); };
        request.sendEvent = std::bind_front(&HttpConnection::writeEvent, this);
        HttpResponse response = respondTo(request, handler, isAllowed);
        enter(State::Writing);
        if (isStreaming_) {
            writeEvent(response.body);
            break;
        }
        if (request.method == "HEAD")
            response.body.clear();
        keepAlive = isAllowed && parser.get().keep_alive();
        keepAlive = writeResponse(std::move(response), keepAlive) && keepAlive;
        if (keepAlive)
            enter(State::Reading);
    }
    if (!leaveReading(State::Writing) && isDismissed())
        drain();
    shutDown(Socket::shutdown_both);
}

bool HttpConnection::dismiss(HttpResponse response) {
    if (!leaveReading(State::Dismissed))
        return false;
    since_ = std::chrono::steady_clock::now();
    // A client that has not read its earlier responses would make the write block the caller.
    dismisser_ = std::jthread([this, response = std::move(response)] {
        writeResponse(response, false);
        shutDown(Socket::shutdown_send);
        dismissalSent_.count_down();
    });
    return true;
}

/// Closing a socket that has unread bytes resets it, and a client that is still sending then never sees the
/// response.
void HttpConnection::drain() {
    std::vector<char> ignored(65536);
    for (SocketError error; !error;)
        socket_.read_some(asio::buffer(ignored), error);
    dismissalSent_.wait();
}

void HttpConnection::hangUpIfSilent() {
    if (state_ != State::Handling && std::chrono::steady_clock::now() - since_.load() > longestSilence)
        shutDown(Socket::shutdown_both);
}

void HttpConnection::shutDown(Socket::shutdown_type directions) {
    SocketError ignored;
    socket_.shutdown(directions, ignored);
}

void HttpConnection::enter(State state) {
    since_ = std::chrono::steady_clock::now();
    state_ = state;
}

bool HttpConnection::leaveReading(State next) {
    State expected = State::Reading;
    return state_.compare_exchange_strong(expected, next);
}

bool HttpConnection::readRequest(Parser& parser) {
    parser.body_limit(largestRequest);
    SocketError error;
    http::read_header(socket_, buffer_, parser, error);
    if (isDismissed())
        return false;
    if (!error && lowered(parser.get()[http::field::expect]) == "100-continue")
        http::write(socket_, http::response<http::string_body>(http::status::continue_, 11), error);
    if (!error)
        http::read(socket_, buffer_, parser, error);
    if (error == http::error::body_limit)
        dismiss(plainResponse(413, requestTooLarge));
    else if (error && error != http::error::end_of_stream)
        dismiss(plainResponse(400, "This is not an HTTP request: " + error.message()));
    return !error;
}

bool HttpConnection::writeResponse(HttpResponse response, bool keepAlive) {
    http::response<http::string_body> message;
    message.result(response.status);
    for (const auto& [name, value] : response.headers)
        message.set(name, value);
    message.body() = std::move(response.body);
    message.keep_alive(keepAlive);
    message.prepare_payload();
    SocketError error;
    http::write(socket_, message, error);
    return !error;
}

void HttpConnection::writeEvent(const std::string& data) {
    const std::lock_guard lock(handlersUse_);
    SocketError ignored;
    if (!std::exchange(isStreaming_, true)) {
        // It has no length, so the stream ends with the connection.
        http::response<http::empty_body> head(http::status::ok, 11);
        head.set(http::field::content_type, eventStreamType);
        head.set(http::field::cache_control, "no-cache");
        head.keep_alive(false);
        http::write(socket_, head, ignored);
    }
    const std::array<asio::const_buffer, 3> event{asio::buffer(eventOpening), asio::buffer(data),
                                                  asio::buffer(eventEnding)};
    asio::write(socket_, event, ignored);
}

bool HttpConnection::hasHungUp() {
    const std::lock_guard lock(handlersUse_);
    SocketError error;
    SocketError ignored;
    char next = 0;
    socket_.non_blocking(true, ignored);
    socket_.receive(asio::buffer(&next, 1), Socket::message_peek, error);
    socket_.non_blocking(false, ignored);
    return error && error != asio::error::would_block;
}

} // namespace reprise
