#pragma once

#include <stdexcept>
#include <string>

namespace reprise {

/// A call that Reprise will not carry out. The message names the cause and the next step.
class Refusal : public std::runtime_error {
public:
    Refusal(std::string reason, const std::string& message)
        : std::runtime_error(message), reason_(std::move(reason)) {}

    /// BUSY, BAD_INPUT, CONFLICT, UNSUPPORTED or STORAGE.
    const std::string& reason() const { return reason_; }

private:
    std::string reason_;
};

inline Refusal badInput(const std::string& message) {
    return {"BAD_INPUT", message};
}
inline Refusal busy(const std::string& message) {
    return {"BUSY", "BUSY: " + message};
}
inline Refusal conflict(const std::string& message) {
    return {"CONFLICT", message};
}
inline Refusal unsupported(const std::string& message) {
    return {"UNSUPPORTED", message};
}
inline Refusal storageError(const std::string& message) {
    return {"STORAGE", message};
}

} // namespace reprise
