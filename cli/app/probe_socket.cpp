#include "cli/app/probe_socket.h"

#include "engine/http/client.h"
#include "formats/refusal.h"

#include <cstring>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

namespace reprise {

ProbeSocket::ProbeSocket(fs::path path, Handlers handlers)
    : path_(std::move(path)), handlers_(std::move(handlers)), wake_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)),
      gate_(epoll_create1(EPOLL_CLOEXEC)) {
    listen();
    if (listener_ < 0) {
        const std::string why = std::strerror(errno);
        close(wake_);
        close(gate_);
        throw Unreachable("cannot make the socket " + path_.string() + ": " + why + ".");
    }
    thread_ = std::thread([this] { run(); });
}

ProbeSocket::~ProbeSocket() {
    stopping_ = true;
    eventfd_write(wake_, 1);
    thread_.join();
    close(listener_);
    close(wake_);
    close(gate_);
}

void ProbeSocket::listen() {
    sockaddr_un address{.sun_family = AF_UNIX};
    path_.string().copy(address.sun_path, sizeof address.sun_path - 1);
    listener_ = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (bind(listener_, reinterpret_cast<sockaddr*>(&address), sizeof address) != 0 ||
        ::listen(listener_, 1) != 0)
        close(std::exchange(listener_, -1));
    std::error_code ignored;
    fs::permissions(path_, fs::perms::owner_read | fs::perms::owner_write, ignored);
}

void ProbeSocket::passGate(int operation, std::uint32_t events) const {
    epoll_event wanted{.events = events};
    epoll_ctl(gate_, operation, connection_, &wanted);
}

bool ProbeSocket::waitFor(int readable, int writable) const {
    std::array<pollfd, 3> watched{{{readable, POLLIN, 0}, {wake_, POLLIN, 0}, {writable, POLLOUT, 0}}};
    poll(watched.data(), watched.size(), -1);
    if (eventfd_t count = 0; watched[1].revents != 0)
        eventfd_read(wake_, &count);
    return watched[0].revents != 0;
}

void ProbeSocket::run() {
    while (!stopping_) {
        const int accepted =
            waitFor(listener_) ? accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK) : -1;
        if (accepted < 0)
            continue;
        close(std::exchange(listener_, -1));
        unlink(path_.c_str());
        ucred peer{};
        socklen_t size = sizeof peer;
        getsockopt(accepted, SOL_SOCKET, SO_PEERCRED, &peer, &size);
        {
            const std::lock_guard lock(mutex_);
            connection_ = accepted;
        }
        handlers_.connected(peer.pid);
        converse();
        {
            const std::lock_guard lock(mutex_);
            close(std::exchange(connection_, -1));
            unsent_.clear();
        }
        // A launcher may end its own application and start the real one.
        listen();
        handlers_.closed();
    }
}

void ProbeSocket::converse() {
    std::unique_lock hearing(hearing_);
    decoder_.emplace();
    passGate(EPOLL_CTL_ADD, EPOLLIN);
    for (bool readable = false; !stopping_ && decoder_ && (!readable || receive()); hearing.lock()) {
        hearing.unlock();
        std::unique_lock lock(mutex_);
        flush();
        const int writable = unsent_.empty() ? -1 : connection_;
        lock.unlock();
        readable = waitFor(gate_, writable);
    }
    decoder_.reset();
    passGate(EPOLL_CTL_DEL, 0);
}

bool ProbeSocket::receive() {
    std::array<char, 65536> bytes;
    const ssize_t count = recv(connection_, bytes.data(), bytes.size(), 0);
    if (count <= 0 || !decoder_)
        return count < 0 && (errno == EAGAIN || errno == EINTR);
    decoder_->feed({bytes.data(), static_cast<std::size_t>(count)});
    try {
        while (const auto message = decoder_->next())
            handlers_.message(*message);
    } catch (const Refusal&) {
        return false;
    }
    return true;
}

void ProbeSocket::sendAndHear(const json::object& message, const std::function<bool()>& done,
                              std::chrono::milliseconds most) {
    const std::unique_lock hearing(hearing_, std::try_to_lock);
    if (!hearing || !decoder_)
        return send(message);
    passGate(EPOLL_CTL_MOD, 0);
    send(message);
    const auto end = wire::Clock::now() + most;
    // The rest of a long message is for the socket's own thread to send.
    for (auto left = most; left.count() > 0 && decoder_ && hasSentAll() && !done();
         left = std::chrono::ceil<std::chrono::milliseconds>(end - wire::Clock::now())) {
        if (pollfd watched{connection_, POLLIN, 0};
            poll(&watched, 1, static_cast<int>(left.count())) > 0 && !receive()) {
            decoder_.reset();
            eventfd_write(wake_, 1);
        }
    }
    passGate(EPOLL_CTL_MOD, EPOLLIN);
}

bool ProbeSocket::hasSentAll() {
    const std::lock_guard lock(mutex_);
    return unsent_.empty();
}

void ProbeSocket::flush() {
    const ssize_t count =
        unsent_.empty() ? 0 : ::send(connection_, unsent_.data(), unsent_.size(), MSG_NOSIGNAL);
    if (count < 0 && errno != EAGAIN && errno != EINTR)
        unsent_.clear();
    unsent_.erase(0, static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
}

void ProbeSocket::send(const json::object& message) {
    // What a frozen app has not read by then has long lapsed.
    constexpr std::size_t mostUnsentBytes = std::size_t{64} << 20;
    const std::lock_guard lock(mutex_);
    if (connection_ < 0 || unsent_.size() > mostUnsentBytes)
        return;
    unsent_ += wire::encode(message);
    flush();
    if (!unsent_.empty())
        eventfd_write(wake_, 1);
}

void ProbeSocket::hangUp() {
    const std::lock_guard lock(mutex_);
    if (connection_ >= 0)
        shutdown(connection_, SHUT_RD);
}

} // namespace reprise
