#pragma once

#include "formats/json.h"

#include <chrono>
#include <optional>

/// What host and probe say to each other: one JSON object a line, over a Unix socket.
///
/// Host to probe: {id, op, arguments, sent, timeout}, and {cancel: ID}. Probe to host: {id, result}; before
/// that {id, acting: AMENDMENTS} as input goes out, {id, phase: MS} as a new wait starts, and {id} as a
/// heartbeat. Messages with no id are news.
namespace reprise::wire {

constexpr int version = 1;
constexpr const char* socketVariable = "REPRISE_PROBE_SOCKET";
/// A JSON object of the variables that the host changed to load the probe; null for one that was not set.
constexpr const char* restoreVariable = "REPRISE_PROBE_RESTORE";
/// Starts every ref, and differs after a restart so that an old ref cannot name a new element.
constexpr const char* refPrefixVariable = "REPRISE_PROBE_REFS";

/// A JSON list of the plugin libraries to load.
constexpr const char* pluginsVariable = "REPRISE_PROBE_PLUGINS";

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds heartbeat{200};
/// A request lapses once its time is up and the probe has been silent this long. The probe gives it up a
/// little before the host does, so that an app which thaws never acts on a step already reported as failed.
constexpr std::chrono::milliseconds probePatience{1500};
constexpr std::chrono::milliseconds hostPatience{2000};

std::string encode(const json::object& message);

class Decoder {
public:
    void feed(std::string_view bytes) { buffer_ += bytes; }
    /// Throws Refusal for a line that is not a JSON object.
    std::optional<json::object> next();

private:
    std::string buffer_;
    std::size_t searched_ = 0;
};

/// A failed step, as the contract shapes it.
json::object failure(const std::string& reason, const std::string& message,
                     const std::vector<std::string>& details = {});

} // namespace reprise::wire
