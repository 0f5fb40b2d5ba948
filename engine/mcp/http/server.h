#pragma once

#include "engine/base/cancellation.h"

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace reprise {

/// The limit is the same on standard input.
constexpr std::size_t largestRequest = std::size_t{16} << 20;
constexpr const char* requestTooLarge = "A request may hold 16 MB.";

constexpr const char* eventStreamType = "text/event-stream";
constexpr std::string_view eventOpening = "data: ";
constexpr std::string_view eventEnding = "\n\n";

struct HttpRequest {
    std::string method;
    std::string path;
    /// Names are in lower case.
    std::map<std::string, std::string> headers;
    std::string body;
    /// Whether the client has hung up.
    Cancelled disconnected;
    /// For a handler: it sends one line ahead of the response, and so makes that an event stream, of which
    /// the response's body is the last event.
    std::function<void(const std::string&)> sendEvent;

    std::optional<std::string> header(const std::string& name) const {
        const auto found = headers.find(name);
        return found == headers.end() ? std::nullopt : std::optional(found->second);
    }
};

struct HttpResponse {
    unsigned status = 200;
    std::string body;
    std::map<std::string, std::string> headers;
};

HttpResponse plainResponse(unsigned status, const std::string& text);

/// An HTTP server on loopback that turns away web pages of other origins, and other users. Each connection
/// has a thread, so a handler may wait.
class HttpServer {
public:
    using Handler = std::function<HttpResponse(const HttpRequest&)>;

    /// Takes the port. Throws Refusal for an address that is not loopback, or a port that is in use.
    HttpServer(const std::string& address, int port, bool servesOtherUsers = false);
    ~HttpServer();

    void serve(Handler handler);
    /// Lets the requests that are being handled finish, and closes every connection.
    void stop();

    int port() const;
    /// "http://127.0.0.1:8765".
    std::string origin() const;

private:
    class Listener;
    std::unique_ptr<Listener> listener_;
};

} // namespace reprise
