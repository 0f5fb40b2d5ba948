#pragma once

#include "engine/system/files.h"
#include "formats/wire.h"

#include <functional>
#include <mutex>
#include <optional>
#include <thread>

namespace reprise {

/// The host's end of the socket. It serves one probe at a time, and while it does the socket has no name,
/// so a second Qt process that still has the probe's variables finds nobody and leaves its app alone.
class ProbeSocket {
public:
    /// They run one at a time: on the socket's own thread, or on one that is in `sendAndHear`.
    struct Handlers {
        std::function<void(int pid)> connected;
        std::function<void(const json::object&)> message;
        std::function<void()> closed;
    };

    ProbeSocket(fs::path path, Handlers handlers);
    ~ProbeSocket();
    ProbeSocket(const ProbeSocket&) = delete;
    ProbeSocket& operator=(const ProbeSocket&) = delete;

    /// Never blocks: what a frozen app does not read is queued.
    void send(const json::object& message);
    /// Sends, and hears the probe on this thread until `done` or for `most`, which spares each answer a
    /// change of thread. It returns early if another thread is hearing, or the connection has ended.
    void sendAndHear(const json::object& message, const std::function<bool()>& done,
                     std::chrono::milliseconds most);
    /// Reads what is left, then closes. A forked child of a dead app may still hold the other end.
    void hangUp();

private:
    void listen();
    void run();
    void converse();
    /// False once the connection has ended.
    bool receive();
    void flush();
    bool hasSentAll();
    void passGate(int operation, std::uint32_t events) const;
    bool waitFor(int readable, int writable = -1) const;

    fs::path path_;
    Handlers handlers_;
    int listener_ = -1;
    int wake_;
    /// An epoll set of the connection alone. Another thread can mute it without waking the socket's own.
    int gate_;
    std::mutex hearing_;
    /// Set while there is a connection to hear.
    std::optional<wire::Decoder> decoder_;
    std::mutex mutex_;
    int connection_ = -1;
    std::string unsent_;
    std::atomic<bool> stopping_ = false;
    std::thread thread_;
};

} // namespace reprise
