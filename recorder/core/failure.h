#pragma once

#include "formats/json.h"

#include <QStringList>

#include <functional>

namespace reprise::probe {

/// Why a step cannot go on. It is thrown, and retried for as long as no input has been delivered.
struct Failure {
    std::string reason;
    QString message;
    QStringList details;
    json::object more;
    /// Waiting will not help.
    bool final = false;
    /// What a person would do before looking again, such as scrolling. It is not the step's input.
    std::function<void()> remedy;
    /// More details, which cost too much to work out on every retry.
    std::function<QStringList()> explain;
};

inline Failure notFound(const QString& message, const QStringList& details = {}) {
    return {"NOT_FOUND", message, details};
}
inline Failure ambiguous(const QString& message, const QStringList& details) {
    return {"AMBIGUOUS", message, details};
}
inline Failure notActionable(const QString& message, std::function<void()> remedy = {}) {
    return {.reason = "NOT_ACTIONABLE", .message = message, .remedy = std::move(remedy)};
}
inline Failure hopeless(const QString& message) {
    return {.reason = "NOT_ACTIONABLE", .message = message, .final = true};
}
inline Failure refused(const QString& message) {
    return {.reason = "BAD_INPUT", .message = message, .final = true};
}

} // namespace reprise::probe
