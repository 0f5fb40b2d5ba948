#pragma once

#include "engine/mcp/http/server.h"

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include <atomic>
#include <latch>
#include <mutex>
#include <thread>

namespace reprise {

/// One client of the server. Its own thread blocks in `serve`, and the listener's thread calls the rest.
class HttpConnection {
public:
    using Socket = boost::asio::ip::tcp::socket;
    using Time = std::chrono::steady_clock::time_point;

    explicit HttpConnection(Socket socket) : socket_(std::move(socket)) {}

    void serve(const HttpServer::Handler& handler, bool servesOtherUsers, const std::atomic<bool>& stopping);

    /// Since when it has waited for a request. The latest possible time if it is not waiting for one.
    Time idleSince() const { return state_ == State::Reading ? since_.load() : Time::max(); }
    /// Sends this as the last response, whatever the client is sending. False if a request has come
    /// meanwhile.
    bool dismiss(HttpResponse response);
    bool isDismissed() const { return state_ == State::Dismissed; }
    void hangUpIfSilent();
    void shutDown(Socket::shutdown_type directions);

private:
    enum class State { Reading, Handling, Writing, Dismissed };
    using Parser = boost::beast::http::request_parser<boost::beast::http::string_body>;

    void enter(State state);
    bool leaveReading(State next);
    bool readRequest(Parser& parser);
    /// False if the write failed.
    bool writeResponse(HttpResponse response, bool keepAlive);
    void writeEvent(const std::string& data);
    void drain();
    bool hasHungUp();

    Socket socket_;
    boost::beast::flat_buffer buffer_;
    /// A handler may use the socket from several threads.
    std::mutex handlersUse_;
    bool isStreaming_ = false;
    std::atomic<State> state_ = State::Reading;
    std::atomic<Time> since_ = std::chrono::steady_clock::now();
    std::latch dismissalSent_{1};
    std::jthread dismisser_;
};

} // namespace reprise
