#include "engine/app/probe_socket.h"

#include "engine/base/errors.h"
#include "engine/base/limits.h"
#include "engine/os/peer.h"
#include "formats/base/refusal.h"
#include "formats/wire/handover.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/post.hpp>

#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>
#include <utility>

namespace reprise {

class ProbeSocket::Server {
    using Protocol = boost::asio::local::stream_protocol;
    using Error = boost::system::error_code;

    /// Handing the socket from one thread to another costs more than a quick step does. So after a caller has
    /// read its response, the socket's own thread leaves it this long to the next caller.
    static constexpr std::chrono::milliseconds pauseAfterCaller{5};

public:
    Server(fs::path path, Handlers handlers) : path_(std::move(path)), handlers_(std::move(handlers)) {
        try {
            acceptor_ = listenAt(path_);
            successorAcceptor_ = listenAt(path_.string() + wire::successorSocketEnding);
        } catch (const boost::system::system_error& error) {
            throw Unreachable("cannot make the socket " + path_.string() + ": " + error.code().message() +
                              ".");
        }
        accept();
        acceptSuccessor();
        thread_ = std::thread([this] { run(); });
    }

    Server(Accepted probe, Handlers handlers) : handlers_(std::move(handlers)) {
        socket_.assign(Protocol(), probe.descriptor);
        Error ignored;
        socket_.non_blocking(true, ignored);
        read();
        thread_ = std::thread([this] { run(); });
    }

    ~Server() {
        context_.stop();
        resumeReading();
        thread_.join();
    }

    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    void send(const std::string& line) {
        // The requests that a frozen app has not read by then have long timed out.
        constexpr std::size_t mostUnsentBytes = std::size_t{64} << 20;
        const std::lock_guard lock(socketMutex_);
        if (!socket_.is_open() || unsent_.size() > mostUnsentBytes)
            return;
        const bool isWriting = !unsent_.empty();
        unsent_ += line;
        if (!isWriting)
            write();
    }

    void readUntil(const std::function<bool()>& isDone, std::chrono::milliseconds timeout) {
        if (const std::lock_guard lock(turnMutex_); std::exchange(callerReads_, true))
            return;
        const auto deadline = wire::Clock::now() + timeout;
        while (!isDone() && context_.run_one_until(deadline) > 0) {
        }
        {
            const std::lock_guard lock(turnMutex_);
            callerReads_ = false;
            resumeAt_ = wire::Clock::now() + pauseAfterCaller;
        }
        if (!isDone())
            resumeReading();
    }

    void resumeReading() {
        {
            const std::lock_guard lock(turnMutex_);
            resumeAt_ = {};
        }
        resumed_.notify_one();
    }

    void hangUp() {
        const std::lock_guard lock(socketMutex_);
        Error ignored;
        socket_.shutdown(Protocol::socket::shutdown_receive, ignored);
    }

    std::vector<Waiting> waiting() {
        const std::lock_guard lock(chainMutex_);
        return {waiting_.begin(), waiting_.end()};
    }

    void serveWaiting(int pid) {
        const std::lock_guard lock(chainMutex_);
        const auto found = std::ranges::find(waiting_, pid, &Waiting::pid);
        if (found == waiting_.end() || isServing_)
            return;
        serve(std::move(found->socket), true);
        waiting_.erase(found);
    }

    void dismiss(int pid) {
        const std::lock_guard lock(chainMutex_);
        waiting_.remove_if([pid](const Waiting& each) { return each.pid == pid; });
    }

    void handOver(int pid, const std::function<void(Accepted)>& take) {
        const std::lock_guard lock(chainMutex_);
        const auto found = std::ranges::find(waiting_, pid, &Waiting::pid);
        if (found == waiting_.end())
            return;
        take({pid, found->socket.release()});
        waiting_.erase(found);
    }

private:
    struct WaitingSocket : Waiting {
        Protocol::socket socket;
    };

    /// Steps aside while a caller is in `readUntil`, after waking it: the handler may have been the one that
    /// it waits for.
    void run() {
        while (context_.run_one() > 0) {
            std::unique_lock lock(turnMutex_);
            if (!callerReads_)
                continue;
            boost::asio::post(context_, [] {});
            while (callerReads_ || wire::Clock::now() < resumeAt_)
                resumed_.wait_for(lock, pauseAfterCaller);
        }
    }

    Protocol::acceptor listenAt(const fs::path& path) {
        Protocol::acceptor acceptor(context_, Protocol::endpoint(path.string()));
        std::error_code ignored;
        fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write, ignored);
        return acceptor;
    }

    void accept() {
        acceptor_.async_accept([this](const Error& error, Protocol::socket accepted) {
            if (error == boost::asio::error::no_descriptors)
                std::this_thread::sleep_for(pauseWithoutDescriptors);
            const std::lock_guard lock(chainMutex_);
            // A successor has been served in the meantime.
            if (isServing_ || error == boost::asio::error::operation_aborted)
                return;
            if (!error)
                serve(std::move(accepted), false);
            else if (acceptor_.is_open())
                accept();
        });
    }

    void acceptSuccessor() {
        successorAcceptor_.async_accept([this](const Error& error, Protocol::socket accepted) {
            if (error == boost::asio::error::no_descriptors)
                std::this_thread::sleep_for(pauseWithoutDescriptors);
            const std::lock_guard lock(chainMutex_);
            if (!error)
                waiting_.push_back(
                    {{peerProcess(accepted.native_handle()), wire::Clock::now()}, std::move(accepted)});
            acceptSuccessor();
        });
    }

    void serve(Protocol::socket accepted, bool hasWaited) {
        isServing_ = true;
        Error ignored;
        acceptor_.close(ignored);
        std::error_code alsoIgnored;
        fs::remove(path_, alsoIgnored);
        accepted.non_blocking(true, ignored);
        const int pid = peerProcess(accepted.native_handle());
        {
            const std::lock_guard lock(socketMutex_);
            socket_ = std::move(accepted);
        }
        reader_ = {};
        handlers_.onConnected(pid, hasWaited);
        read();
    }

    void read() {
        const std::lock_guard lock(socketMutex_);
        socket_.async_read_some(boost::asio::buffer(received_),
                                [this](const Error& error, std::size_t count) {
                                    const std::lock_guard inChain(chainMutex_);
                                    if (!error && deliver({received_.data(), count}))
                                        read();
                                    else
                                        close();
                                });
    }

    /// False if the bytes are not what a probe says.
    bool deliver(std::string_view bytes) {
        reader_.feed(bytes);
        try {
            while (auto message = reader_.nextProbeMessage())
                handlers_.onMessage(std::move(*message));
        } catch (const Refusal&) {
            return false;
        }
        return true;
    }

    /// Call it with `socketMutex_` held.
    void write() {
        Error error;
        unsent_.erase(0, socket_.write_some(boost::asio::buffer(unsent_), error));
        if (error && error != boost::asio::error::would_block)
            unsent_.clear();
        if (unsent_.empty())
            return;
        socket_.async_wait(Protocol::socket::wait_write, [this](const Error& aborted) {
            const std::lock_guard lock(socketMutex_);
            if (!aborted)
                write();
        });
    }

    void close() {
        {
            const std::lock_guard lock(socketMutex_);
            Error ignored;
            socket_.close(ignored);
            unsent_.clear();
        }
        isServing_ = false;
        // The app may be started again, by Reprise or by a wrapper script.
        try {
            if (!path_.empty())
                acceptor_ = listenAt(path_);
        } catch (const boost::system::system_error&) {
            // The app has removed the socket's folder, so no other probe can come.
        }
        handlers_.onClosed();
        if (acceptor_.is_open())
            accept();
    }

    fs::path path_;
    Handlers handlers_;
    boost::asio::io_context context_;
    boost::asio::executor_work_guard<boost::asio::io_context::executor_type> keepsRunning_{
        context_.get_executor()};

    std::mutex turnMutex_;
    std::condition_variable resumed_;
    /// A caller is in `readUntil`.
    bool callerReads_ = false;
    wire::Clock::time_point resumeAt_;

    /// Guards what follows. It is held while a handler runs, and is taken before `socketMutex_`.
    std::mutex chainMutex_;
    Protocol::acceptor acceptor_{context_};
    Protocol::acceptor successorAcceptor_{context_};
    std::list<WaitingSocket> waiting_;
    bool isServing_ = false;
    std::array<char, 65536> received_{};
    wire::MessageReader reader_;

    std::mutex socketMutex_;
    Protocol::socket socket_{context_};
    std::string unsent_;

    std::thread thread_;
};

ProbeSocket::ProbeSocket(fs::path path, Handlers handlers)
    : server_(std::make_unique<Server>(std::move(path), std::move(handlers))) {}

ProbeSocket::ProbeSocket(Accepted probe, Handlers handlers)
    : server_(std::make_unique<Server>(probe, std::move(handlers))) {}

ProbeSocket::~ProbeSocket() = default;

void ProbeSocket::send(const wire::HostMessage& message) {
    server_->send(wire::encodeHostMessage(message));
}

void ProbeSocket::readUntil(const std::function<bool()>& isDone, std::chrono::milliseconds timeout) {
    server_->readUntil(isDone, timeout);
}

std::vector<ProbeSocket::Waiting> ProbeSocket::waiting() const {
    return server_->waiting();
}

void ProbeSocket::serve(int pid) {
    server_->serveWaiting(pid);
}

void ProbeSocket::dismiss(int pid) {
    server_->dismiss(pid);
}

void ProbeSocket::handOver(int pid, const std::function<void(Accepted)>& take) {
    server_->handOver(pid, take);
}

void ProbeSocket::hangUp() {
    server_->hangUp();
    server_->resumeReading();
}

} // namespace reprise
