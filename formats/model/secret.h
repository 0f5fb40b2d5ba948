#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace reprise {

/// A password. It converts to nothing, prints nowhere and has no JSON outside the probe's socket, so a struct
/// that holds one cannot be written to the log or to a reply: that does not compile.
class Secret {
public:
    Secret() = default;
    explicit Secret(std::string text) : text_(std::move(text)) {}

    /// Only for typing it, storing it in the users file, and finding it in text that is to be masked.
    const std::string& reveal() const { return text_; }
    bool empty() const { return text_.empty(); }
    bool operator==(const Secret&) const = default;
    bool operator<(const Secret& other) const { return text_ < other.text_; }

private:
    std::string text_;
};

/// The environment variables that hold secrets start with this. The app does not inherit them.
inline constexpr std::string_view secretVariablePrefix = "REPRISE_SECRET_";

/// Where a project keeps the passwords of its aliases.
inline constexpr const char* usersFileName = ".reprise/users.json";

/// The alias of a password that is typed into a field: the first of "password", "password_2" and so on that
/// `fits`, which means that it is free or stands for this very password.
std::string secretAlias(std::string_view fieldName, const std::function<bool(const std::string&)>& fits);

} // namespace reprise
