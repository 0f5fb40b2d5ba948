#pragma once

#include <string>

namespace reprise::testing {

/// One open connection to a host, with as little of its own in a measurement as can be.
class Connection {
public:
    explicit Connection(int port);
    ~Connection();
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    /// False if the host has reset the connection.
    bool send(std::string_view bytes) const;
    /// A whole response, or what came before the host hung up.
    std::string receive() const;
    /// The response to a call of a tool. It throws if that does not hold `wanted`.
    std::string call(const std::string& tool, const std::string& arguments,
                     std::string_view wanted = R"(passed\":true)") const;

private:
    int socket_;
};

} // namespace reprise::testing
