#include "recorder/core/link.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

namespace reprise::probe {
namespace {

constexpr std::size_t mostUnsentBytes = std::size_t{128} << 20;

/// The app's output goes through the host. Once that is gone, printing must not kill the app.
void surviveClosedOutput() {
    struct sigaction current {};
    if (sigaction(SIGPIPE, nullptr, &current) == 0 && current.sa_handler == SIG_DFL)
        std::signal(SIGPIPE, SIG_IGN);
}

} // namespace

int connectToHost(const std::string& path) {
    sockaddr_un address{.sun_family = AF_UNIX};
    if (path.empty() || path.size() >= sizeof address.sun_path)
        return -1;
    path.copy(address.sun_path, path.size());
    const int connection = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (connection < 0 || connect(connection, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0)
        return connection;
    ::close(connection);
    return -1;
}

Link::Link(int socket, std::function<void(json::object)> onMessage, std::function<void()> onClosed)
    : socket_(socket), onMessage_(std::move(onMessage)), onClosed_(std::move(onClosed)),
      readable_(socket, QSocketNotifier::Read), writable_(socket, QSocketNotifier::Write) {
    writable_.setEnabled(false);
    QObject::connect(&readable_, &QSocketNotifier::activated, &readable_, [this] { read(); });
    QObject::connect(&writable_, &QSocketNotifier::activated, &writable_, [this] { flush(); });
}

Link::~Link() {
    readable_.setEnabled(false);
    writable_.setEnabled(false);
    ::close(socket_);
}

void Link::send(const json::object& message) {
    if (!open_)
        return;
    unsent_ += wire::encode(message);
    flush();
}

void Link::read() {
    std::array<char, 16384> bytes;
    const ssize_t count = recv(socket_, bytes.data(), bytes.size(), 0);
    if (count < 0 && (errno == EAGAIN || errno == EINTR))
        return;
    if (count <= 0)
        return close();
    decoder_.feed({bytes.data(), static_cast<std::size_t>(count)});
    try {
        while (auto message = decoder_.next())
            onMessage_(std::move(*message));
    } catch (const std::exception&) {
        close();
    }
}

void Link::flush() {
    const ssize_t count = ::send(socket_, unsent_.data(), unsent_.size(), MSG_NOSIGNAL);
    if ((count < 0 && errno != EAGAIN && errno != EINTR) || unsent_.size() > mostUnsentBytes)
        return close();
    if (count > 0)
        unsent_.erase(0, static_cast<std::size_t>(count));
    writable_.setEnabled(!unsent_.empty());
}

void Link::close() {
    if (!std::exchange(open_, false))
        return;
    readable_.setEnabled(false);
    writable_.setEnabled(false);
    shutdown(socket_, SHUT_RDWR);
    unsent_.clear();
    surviveClosedOutput();
    onClosed_();
}

} // namespace reprise::probe
