#include "engine/run/verdicts.h"

#include "formats/model/strictness.h"

namespace reprise {
namespace {

/// PyQt aborts after an uncaught exception, and Python exits with 1.
bool hasEndedApp(const AppError& error, const StepResult& result) {
    return error.kind == AppErrorKind::Exception && (result.signal == "SIGABRT" || result.exitCode == 1);
}

/// A check that fails after an error mostly follows from it. A crash or a freeze has a cause of its own.
bool explainsFailure(const AppError& error, const StepResult& result) {
    return result.hasLostTarget() || result.reason == Reason::Expectation || hasEndedApp(error, result);
}

} // namespace

void judgeErrors(StepResult& result, std::vector<AppError> errors, bool strict) {
    const auto cause = std::ranges::find_if(
        errors, [&](const AppError& error) { return result.passed || explainsFailure(error, result); });
    const bool fails = strict && cause != errors.end();
    if (fails) {
        Strings details;
        if (!result.passed)
            details.push_back("after that, " + result.message);
        details.emplace_back(R"(If the error is known and harmless, list it under "allow".)");
        result.fail(Reason::AppError, cause->describe(), std::move(details));
        result.successor.reset();
    }
    if (cause != errors.end() && (fails || hasEndedApp(*cause, result)))
        result.stack = cause->stack;
    for (auto error = errors.begin(); error != errors.end(); ++error) {
        const std::string words =
            error->describe() + (error->stack.empty() ? "" : " (" + error->stack.front() + ")");
        if (!strict)
            result.warnings.push_back(strictnessWarning(words));
        else if (error != cause)
            result.details.push_back("also, " + words);
    }
    result.errors = std::move(errors);
}

StepResult judgeEnd(const AppEnd& end, bool strict) {
    StepResult result = end.result;
    StepResult fault;
    if (end.discardedChanges && !result.passed) {
        std::swap(fault, result);
    } else if (!end.errorBox.empty()) {
        fault.fail(Reason::Expectation, "an error box opened as the app was closed: " + end.errorBox);
    } else if (end.exitCode.value_or(0) != 0) {
        fault.fail(Reason::AppCrashed, "the app exited with code " +
                                           std::to_string(end.exitCode.value_or(0)) + " when it was closed");
        fault.exitCode = end.exitCode;
        fault.stack = end.exitStack;
    }
    if (fault.passed)
        return result;
    if (strict)
        return fault;
    result.warnings.push_back(strictnessWarning(fault.message));
    return result;
}

} // namespace reprise
