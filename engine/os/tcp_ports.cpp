#include "engine/os/tcp_ports.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

namespace reprise {

int freeTcpPort() {
    namespace ip = boost::asio::ip;
    try {
        boost::asio::io_context context;
        return ip::tcp::socket(context, {ip::address_v4::loopback(), 0}).local_endpoint().port();
    } catch (const boost::system::system_error& error) {
        throw std::system_error(error.code());
    }
}

bool isListeningOn(int port) {
    namespace ip = boost::asio::ip;
    bool answered = false;
    boost::asio::io_context context;
    const auto tryAddress = [&](const ip::address& address) {
        ip::tcp::socket socket(context);
        socket.async_connect({address, static_cast<ip::port_type>(port)},
                             [&](const boost::system::error_code& error) { answered = !error; });
        // A server whose queue is full neither accepts nor refuses.
        context.run_for(std::chrono::milliseconds(500));
        boost::system::error_code ignored;
        socket.close(ignored);
        context.restart();
        context.run();
        context.restart();
        return answered;
    };
    return tryAddress(ip::address_v4::loopback()) || tryAddress(ip::address_v6::loopback());
}

} // namespace reprise
