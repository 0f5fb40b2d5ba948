#pragma once
#include "formats/wire/messages.h"

#include <QStringList>

#include <functional>

namespace reprise::probe {

/// Why a step cannot go on. It is thrown, and the step is tried again for as long as no input has gone out.
struct Failure {
    /// What a caller may need to know of the cause, beyond the reason.
    enum class Cause {
        Other,
        /// No element matches the target, and scrolling would not make one.
        Absent,
        /// The view is there, and has no such row.
        PartAbsent,
        /// Input would reach the element, if only it were enabled.
        Disabled,
        /// No other widget is in front of the element, yet a click there would not reach it.
        TakesNoMouseInput
    };

    Reason reason = Reason::NotActionable;
    QString message;
    QStringList details;
    Cause cause = Cause::Other;
    /// Waiting will not help.
    bool final = false;
    /// What a person would do before looking again, such as scrolling. It is not the step's input.
    std::function<void()> remedy;
    /// More details, which cost too much to work out on every retry.
    std::function<QStringList()> explain;

    std::optional<CheckedValue> expected;
    std::optional<CheckedValue> actual;
    std::optional<wire::Choices> choices;
    wire::CheckPictures pictures;
    /// Set if only version 2 of the test file fails for this.
    std::optional<StrictRule> rule;
    /// As in wire::Response.
    std::optional<std::size_t> interruption;
};

inline Failure underRule(StrictRule rule, Failure failure) {
    failure.rule = rule;
    return failure;
}

inline Failure notFound(const QString& message, const QStringList& details = {}) {
    return {Reason::NotFound, message, details};
}

inline Failure ambiguous(const QString& message, const QStringList& details) {
    return {Reason::Ambiguous, message, details};
}

inline Failure notActionable(const QString& message, std::function<void()> remedy = {}) {
    return {.reason = Reason::NotActionable, .message = message, .remedy = std::move(remedy)};
}

inline Failure unmet(const QString& message, CheckedValue expected, CheckedValue actual) {
    return {.reason = Reason::Expectation,
            .message = message,
            .expected = std::move(expected),
            .actual = std::move(actual)};
}

/// Like `notActionable`, but the step fails at once.
inline Failure fatal(const QString& message) {
    return {.reason = Reason::NotActionable, .message = message, .final = true};
}

/// The request itself is wrong.
inline Failure refused(const QString& message) {
    return {.reason = Reason::BadInput, .message = message, .final = true};
}

} // namespace reprise::probe
