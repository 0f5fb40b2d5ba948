#pragma once

#include <optional>
#include <string>

namespace reprise {

constexpr const char* loopbackV4 = "127.0.0.1";
constexpr const char* loopbackV6 = "::1";
constexpr const char* loopbackName = "localhost";
constexpr const char* httpPrefix = "http://";

/// For the help of --bind.
std::string loopbackChoices();
/// Throws Refusal unless the host is one of those three.
void requireLoopback(const std::string& host);

struct LoopbackUrl {
    /// Both may be empty.
    std::string port;
    std::string path;
};
/// Nothing unless it is an HTTP URL on loopback, with no user, query or fragment.
std::optional<LoopbackUrl> parseLoopbackUrl(const std::string& url);
/// "http://127.0.0.1:8765" or "http://[::1]:8765".
std::string originOf(const std::string& address, int port);

} // namespace reprise
