#include "recorder/runtime/link.h"

#include "recorder/runtime/barrier.h"

namespace reprise::probe {

Link::Link(std::unique_ptr<Transport> transport, OnMessage onMessage, std::function<void()> onClosed)
    : transport_(std::move(transport)), onMessage_(std::move(onMessage)) {
    transport_->start([this](std::string_view bytes) { receive(bytes); }, std::move(onClosed));
}

void Link::send(const wire::ProbeMessage& message) {
    sendWithNext(message);
    if (isOpen())
        transport_->write(std::exchange(unsent_, {}));
}

void Link::sendWithNext(const wire::ProbeMessage& message) {
    if (isOpen())
        unsent_ += wire::encodeProbeMessage(message);
}

void Link::receive(std::string_view bytes) {
    reader_.feed(bytes);
    // Each message has its own barrier, so that one which fails does not hold up those behind it.
    while (std::optional<wire::HostMessage> message = nextMessage())
        guarded("a message from the host", [&] { onMessage_(std::move(*message)); });
}

std::optional<wire::HostMessage> Link::nextMessage() {
    try {
        return reader_.nextHostMessage();
    } catch (const Refusal&) {
        // What is at the other end is not a host.
        transport_->close();
        return std::nullopt;
    }
}

} // namespace reprise::probe
