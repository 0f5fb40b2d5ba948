#include "recorder/platform/host_connection.h"
#include "recorder/runtime/barrier.h"

#include <QSocketNotifier>

#include <array>
#include <cerrno>
#include <csignal>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>
#include <utility>

namespace reprise::probe {
namespace {

constexpr std::size_t mostUnsentBytes = std::size_t{128} << 20;

/// The app's output goes through the host. Once that is gone, printing must not kill the app.
void surviveClosedOutput() {
    struct sigaction current {};
    if (sigaction(SIGPIPE, nullptr, &current) == 0 && current.sa_handler == SIG_DFL)
        std::signal(SIGPIPE, SIG_IGN);
}

/// QLocalSocket is not used, because it would load Qt Network into every app.
class UnixSocket final : public Transport {
public:
    explicit UnixSocket(int descriptor)
        : descriptor_(descriptor), readable_(descriptor, QSocketNotifier::Read),
          writable_(descriptor, QSocketNotifier::Write) {
        writable_.setEnabled(false);
    }

    ~UnixSocket() override {
        readable_.setEnabled(false);
        writable_.setEnabled(false);
        ::close(descriptor_);
    }

    void start(std::function<void(std::string_view)> onBytes, std::function<void()> onClosed) override {
        onBytes_ = std::move(onBytes);
        onClosed_ = std::move(onClosed);
        connectGuarded(&readable_, &QSocketNotifier::activated, &readable_, [this] { read(); });
        connectGuarded(&writable_, &QSocketNotifier::activated, &writable_, [this] { flush(); });
    }

    void write(std::string_view bytes) override {
        if (!open_)
            return;
        unsent_ += bytes;
        flush();
    }

    void close() override {
        if (!std::exchange(open_, false))
            return;
        readable_.setEnabled(false);
        writable_.setEnabled(false);
        shutdown(descriptor_, SHUT_RDWR);
        unsent_.clear();
        surviveClosedOutput();
        onClosed_();
    }

    bool isOpen() const override { return open_; }

private:
    void read() {
        std::array<char, 16384> bytes;
        const ssize_t count = recv(descriptor_, bytes.data(), bytes.size(), 0);
        if (count < 0 && (errno == EAGAIN || errno == EINTR))
            return;
        if (count <= 0)
            return close();
        onBytes_({bytes.data(), static_cast<std::size_t>(count)});
    }

    void flush() {
        const ssize_t count = send(descriptor_, unsent_.data(), unsent_.size(), MSG_NOSIGNAL);
        if ((count < 0 && errno != EAGAIN && errno != EINTR) || unsent_.size() > mostUnsentBytes)
            return close();
        if (count > 0)
            unsent_.erase(0, static_cast<std::size_t>(count));
        writable_.setEnabled(!unsent_.empty());
    }

    int descriptor_;
    bool open_ = true;
    std::function<void(std::string_view)> onBytes_;
    std::function<void()> onClosed_;
    QSocketNotifier readable_;
    QSocketNotifier writable_;
    std::string unsent_;
};

} // namespace

std::unique_ptr<Transport> connectToHost(const std::string& address) {
    sockaddr_un name{.sun_family = AF_UNIX};
    if (address.empty() || address.size() >= sizeof name.sun_path)
        return nullptr;
    address.copy(name.sun_path, address.size());
    const int descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (descriptor < 0)
        return nullptr;
    if (connect(descriptor, reinterpret_cast<sockaddr*>(&name), sizeof name) == 0)
        return std::make_unique<UnixSocket>(descriptor);
    close(descriptor);
    return nullptr;
}

} // namespace reprise::probe
