#pragma once
#include "formats/wire/wire.h"
#include "recorder/runtime/transport.h"

#include <memory>

namespace reprise::probe {

/// The probe's end of the wire, and the only place where it reads or writes the wire's JSON. It never blocks.
class Link {
public:
    using OnMessage = std::function<void(wire::HostMessage)>;

    Link(std::unique_ptr<Transport> transport, OnMessage onMessage, std::function<void()> onClosed);
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;

    void send(const wire::ProbeMessage& message);
    /// It goes out with the next message that is sent, so that the host wakes once for both.
    void sendWithNext(const wire::ProbeMessage& message);
    bool isOpen() const { return transport_->isOpen(); }

private:
    void receive(std::string_view bytes);
    std::optional<wire::HostMessage> nextMessage();

    std::unique_ptr<Transport> transport_;
    OnMessage onMessage_;
    wire::MessageReader reader_;
    std::string unsent_;
};

} // namespace reprise::probe
