#pragma once

#include "formats/wire/messages.h"

#include <chrono>
#include <optional>

/// How messages travel between host and probe: one JSON object a line, over a local socket.
namespace reprise::wire {

/// Raise it with any change to the messages. The host refuses a probe that has another.
constexpr int version = 10;
constexpr const char* socketVariable = "REPRISE_PROBE_SOCKET";
/// Starts every ref, and differs after a restart so that an old ref cannot name a new element.
constexpr const char* refPrefixVariable = "REPRISE_PROBE_REFS";

/// A JSON list of the plugin libraries to load.
constexpr const char* pluginsVariable = "REPRISE_PROBE_PLUGINS";

/// It is set if the app's screen has no window manager, so that the probe stands in for one.
constexpr const char* bareScreenVariable = "REPRISE_PROBE_BARE_SCREEN";
/// 1 or 0: the answer to QSystemTrayIcon::isSystemTrayAvailable. Without it, the display answers.
constexpr const char* trayVariable = "REPRISE_PROBE_TRAY";
/// The file to which a URL is added, as a line, in place of being opened. The app's children inherit it.
constexpr const char* openedUrlsVariable = "REPRISE_OPENED_URLS";
/// If it is 1, the probe also opens each URL that it adds to that file.
constexpr const char* opensUrlsVariable = "REPRISE_PROBE_OPENS_URLS";
/// If it is set, the probe tells which controls each step sees and touches.
constexpr const char* coverageVariable = "REPRISE_PROBE_COVERAGE";

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds heartbeat{200};
/// A request lapses once its time is up and the probe has been silent this long. The probe gives it up a
/// little before the host does, so that an app which thaws never acts on a step already reported as failed.
constexpr std::chrono::milliseconds probeSilenceLimit{1500};
constexpr std::chrono::milliseconds hostSilenceLimit{2000};

/// One line each.
std::string encodeHostMessage(const HostMessage& message);
std::string encodeProbeMessage(const ProbeMessage& message);

/// Cuts a stream of bytes into messages. Throws Refusal for a line that is not JSON. It skips a message that
/// it does not know, so that the Hello of another version still arrives.
class MessageReader {
public:
    void feed(std::string_view bytes) { buffer_ += bytes; }
    std::optional<HostMessage> nextHostMessage();
    std::optional<ProbeMessage> nextProbeMessage();

private:
    template <class Message>
    std::optional<Message> next();
    std::optional<std::string> nextLine();

    std::string buffer_;
    std::size_t searched_ = 0;
};

} // namespace reprise::wire
