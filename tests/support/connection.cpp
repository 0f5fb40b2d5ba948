#include "tests/support/connection.h"

#include <array>
#include <cstdint>
#include <stdexcept>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <unistd.h>

namespace reprise::testing {

Connection::Connection(int port) : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    sockaddr_in address{AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}};
    const int on = 1;
    setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    if (connect(socket_, reinterpret_cast<sockaddr*>(&address), sizeof address) != 0) {
        close(socket_);
        throw std::runtime_error("nothing listens on port " + std::to_string(port));
    }
}

Connection::~Connection() {
    close(socket_);
}

bool Connection::send(std::string_view bytes) const {
    for (ssize_t count = 0; count >= 0 && !bytes.empty(); bytes.remove_prefix(std::max<ssize_t>(count, 0)))
        count = ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    return bytes.empty();
}

std::string Connection::receive() const {
    std::string text;
    std::array<char, 65536> bytes;
    for (std::size_t whole = SIZE_MAX; text.size() < whole;) {
        const ssize_t count = read(socket_, bytes.data(), bytes.size());
        if (count <= 0)
            break;
        text.append(bytes.data(), static_cast<std::size_t>(count));
        if (const auto body = text.find("\r\n\r\n"); body != std::string::npos)
            whole = body + 4 + std::strtoul(text.c_str() + text.find("Content-Length:") + 15, nullptr, 10);
    }
    return text;
}

std::string Connection::call(const std::string& tool, const std::string& arguments,
                             std::string_view wanted) const {
    const std::string body = R"({"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":")" + tool +
                             R"(","arguments":)" + arguments + "}}";
    send("POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: " +
         std::to_string(body.size()) + "\r\n\r\n" + body);
    std::string response = receive();
    if (response.find(wanted) == std::string::npos)
        throw std::runtime_error(tool + " gave " + response.substr(0, 800));
    return response;
}

} // namespace reprise::testing
