#pragma once

#include "formats/base/reason.h"

#include <stdexcept>
#include <string>

namespace reprise {

/// A call that Reprise will not carry out. The message names the cause and the next step.
class Refusal : public std::runtime_error {
public:
    Refusal(Reason reason, const std::string& message) : std::runtime_error(message), reason_(reason) {}

    Reason reason() const { return reason_; }

private:
    Reason reason_;
};

constexpr const char* busyPrefix = "BUSY: ";

inline Refusal badInput(const std::string& message) {
    return {Reason::BadInput, message};
}
inline Refusal busy(const std::string& message) {
    return {Reason::Busy, busyPrefix + message};
}
inline Refusal callerGaveUp() {
    return {Reason::Cancelled, "the caller gave up"};
}
inline Refusal conflict(const std::string& message) {
    return {Reason::Conflict, message};
}
inline Refusal unsupported(const std::string& message) {
    return {Reason::Unsupported, message};
}
inline Refusal storageError(const std::string& message) {
    return {Reason::Storage, message};
}

} // namespace reprise
