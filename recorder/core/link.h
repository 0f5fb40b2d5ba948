#pragma once

#include "formats/wire.h"

#include <QSocketNotifier>

#include <functional>

namespace reprise::probe {

/// A connected socket, or -1 when no host is waiting.
int connectToHost(const std::string& path);

/// The probe's end of the socket. It never blocks. GUI thread only.
class Link {
public:
    Link(int socket, std::function<void(json::object)> onMessage, std::function<void()> onClosed);
    ~Link();
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;

    void send(const json::object& message);
    bool isOpen() const { return open_; }

private:
    void read();
    void flush();
    void close();

    int socket_;
    bool open_ = true;
    std::function<void(json::object)> onMessage_;
    std::function<void()> onClosed_;
    QSocketNotifier readable_;
    QSocketNotifier writable_;
    wire::Decoder decoder_;
    std::string unsent_;
};

} // namespace reprise::probe
