#include "formats/wire/wire.h"

#include "formats/steps/step_json.h"

#include <boost/json/serialize.hpp>

namespace reprise {

/// The socket to the probe is the only place that a Secret is written to, so this stays out of every header.
template <>
struct Codec<Secret> {
    static bool accepts(const json::value& value) { return value.is_string(); }
    static void decode(const json::value& value, Secret& secret, const FieldSpec&, const Decoding&) {
        secret = Secret(fromJson<std::string>(value));
    }
    static json::value encode(const Secret& secret) { return json::value(secret.reveal()); }
};

namespace wire {

std::string encodeHostMessage(const HostMessage& message) {
    return json::serialize(toJsonValue(message)) + "\n";
}

std::string encodeProbeMessage(const ProbeMessage& message) {
    return json::serialize(toJsonValue(message)) + "\n";
}

std::optional<std::string> MessageReader::nextLine() {
    const auto end = buffer_.find('\n', searched_);
    if (end == std::string::npos) {
        searched_ = buffer_.size();
        return std::nullopt;
    }
    std::string line = buffer_.substr(0, end);
    buffer_.erase(0, end + 1);
    searched_ = 0;
    return line;
}

template <class Message>
std::optional<Message> MessageReader::next() {
    while (const auto line = nextLine())
        if (const json::value value = parseJson(*line); Codec<Message>::accepts(value))
            return fromJson<Message>(value);
    return std::nullopt;
}

std::optional<HostMessage> MessageReader::nextHostMessage() {
    return next<HostMessage>();
}

std::optional<ProbeMessage> MessageReader::nextProbeMessage() {
    return next<ProbeMessage>();
}

} // namespace wire
} // namespace reprise
