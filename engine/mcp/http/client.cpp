#include "engine/mcp/http/client.h"

#include "engine/base/cancellation.h"
#include "engine/mcp/http/loopback.h"
#include "formats/base/text.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

namespace reprise {
namespace {

/// Takes the events that are complete off the front of a stream that Reprise's server writes.
void takeEvents(std::string& stream, std::size_t searched,
                const std::function<void(const std::string&)>& onEvent) {
    for (auto end = stream.find(eventEnding, searched - std::min(searched, eventEnding.size()));
         end != std::string::npos; end = stream.find(eventEnding)) {
        if (stream.starts_with(eventOpening))
            onEvent(stream.substr(eventOpening.size(), end - eventOpening.size()));
        stream.erase(0, end + eventEnding.size());
    }
}

} // namespace

HttpResponse fetch(int port, const HttpRequest& request,
                   const std::function<void(const std::string&)>& onEvent) {
    namespace asio = boost::asio;
    namespace http = boost::beast::http;
    asio::io_context context;
    asio::ip::tcp::socket socket(context);
    boost::system::error_code error;
    for (const char* address : {loopbackV4, loopbackV6}) {
        socket.close(error);
        if (!socket.connect({asio::ip::make_address(address), static_cast<unsigned short>(port)}, error))
            break;
    }
    if (error)
        throw NoHost("no Reprise host is on port " + std::to_string(port) +
                     ". Start one with `reprise launch -- APP`, or name its --port.");

    http::request<http::string_body> message;
    message.method_string(request.method);
    message.target(request.path);
    message.set(http::field::host, std::string(loopbackName) + ":" + std::to_string(port));
    for (const auto& [name, value] : request.headers)
        message.set(name, value);
    message.body() = request.body;
    message.prepare_payload();
    // A server that refuses early may have answered although the write fails.
    http::write(socket, message, error);

    boost::beast::flat_buffer buffer;
    buffer.reserve(65536);
    http::response_parser<http::string_body> parser;
    parser.body_limit(std::uint64_t{256} << 20);
    parser.eager(true);
    do {
        if (request.disconnected) {
            context.restart();
            socket.async_wait(asio::socket_base::wait_read, [](const boost::system::error_code&) {});
            while (context.run_one_for(cancellationInterval) == 0)
                if (request.disconnected())
                    throw Unreachable("the call was cancelled.");
        }
        const std::size_t known = parser.get().body().size();
        http::read_some(socket, buffer, parser, error);
        if (onEvent && parser.get()[http::field::content_type] == eventStreamType)
            takeEvents(parser.get().body(), known, onEvent);
    } while (!error && !parser.is_done());
    if (error)
        throw Unreachable("the host on port " + std::to_string(port) + " went away before it answered (" +
                          error.message() + ").");
    HttpResponse response{parser.get().result_int(), std::move(parser.get().body()), {}};
    for (const auto& field : parser.get())
        response.headers[lowered(field.name_string())] = field.value();
    return response;
}

} // namespace reprise
