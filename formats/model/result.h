#pragma once

#include "formats/base/refusal.h"
#include "formats/model/app_error.h"
#include "formats/model/message_kind.h"
#include "formats/model/target.h"

namespace reprise {

/// A dialog that waits for an answer.
struct DialogInfo {
    std::string title;
    std::string message;
    Strings buttons;
    bool fileChooser = false;
    std::optional<MessageKind> kind;
    bool progress = false;

    static void fields(auto& self, auto& field) {
        field("title", self.title);
        field("message", self.message);
        field("buttons", self.buttons);
        field("fileChooser", self.fileChooser, unlessEmpty);
        field("kind", self.kind);
        field("progress", self.progress, unlessEmpty);
    }
    bool operator==(const DialogInfo&) const = default;
};

/// What a check expected, or what it found.
using CheckedValue = std::variant<bool, std::int64_t, std::string, Strings>;

/// What a step acts on or looks at: a target, the text of a button or a tab, or a path in a menu.
using Aim = std::variant<Target, std::string, Strings>;

/// A `soft` check that did not hold. The run goes on, and fails at its end.
struct SoftFailure {
    /// Its number, such as "3.1".
    std::string check;
    std::string sentence;
    Reason reason = Reason::Expectation;
    std::string message;
    Strings details;

    static void fields(auto& self, auto& field) {
        field("check", self.check, opaqueText);
        field("sentence", self.sentence);
        field("reason", self.reason);
        field("message", self.message);
        field("details", self.details, unlessEmpty);
    }
    bool operator==(const SoftFailure&) const = default;
};

/// The end of what a service, or a `before` or `after` command, has printed.
struct CommandOutput {
    /// Such as "service api" or "before 1".
    std::string name;
    std::string output;

    static void fields(auto& self, auto& field) {
        field("name", self.name);
        field("output", self.output);
    }
    bool operator==(const CommandOutput&) const = default;
};

/// How a step ended, as replies and the log tell it.
struct StepResult {
    bool passed = true;

    // Why it failed.
    std::optional<Reason> reason;
    std::string message;
    Strings details;
    std::optional<CheckedValue> expected;
    std::optional<CheckedValue> actual;
    /// For a picture check, the file that marks the pixels that differ.
    std::string difference;
    /// The number of the check that failed, such as "3.1".
    std::string check;
    std::string checkSentence;
    /// The step failed after its input had gone out.
    bool delivered = false;
    /// What a lost target probably is now.
    std::optional<Aim> successor;

    // What became of the app.
    /// The app quit in answer to the step, with this exit code.
    std::optional<int> exited;
    std::optional<int> exitCode;
    std::string signal;
    /// The app had ended before the call.
    bool appGone = false;
    /// The end of what the app has printed.
    std::optional<std::string> output;
    /// Of the error, crash or freeze that failed the step. The innermost frame comes first.
    Strings stack;
    /// The errors that the app has raised since the step before, and that are not allowed.
    std::vector<AppError> errors;
    /// What would fail under version 2 of the test file, and what could not be judged.
    Strings warnings;

    // What came of it.
    std::optional<DialogInfo> pending;
    std::optional<Strings> changed;
    /// What a field shows, if that is not exactly what was typed.
    std::optional<std::string> shows;
    /// What a `remember` step has read.
    std::optional<std::string> value;
    /// The files of the pictures that it stored.
    Strings stored;
    std::optional<double> ms;
    /// It was optional, and its target did not come.
    bool skipped = false;
    /// What a report must tell even of a pass: a skipped step, a handler that fired, an updated check.
    Strings notes;
    /// The files that `screenshot` steps have written.
    Strings screenshots;
    std::vector<SoftFailure> softFailures;

    static void fields(auto& self, auto& field) {
        field("passed", self.passed);
        field("reason", self.reason);
        field("message", self.message, {.optional = self.passed});
        field("details", self.details, {.optional = self.passed});
        field("expected", self.expected);
        field("actual", self.actual);
        field("difference", self.difference, opaqueText);
        field("check", self.check, opaqueText);
        field("checkSentence", self.checkSentence, unlessEmpty);
        field("delivered", self.delivered, unlessEmpty);
        field("successor", self.successor);
        field("exited", self.exited);
        field("exitCode", self.exitCode);
        field("signal", self.signal, opaqueText);
        field("appGone", self.appGone, unlessEmpty);
        field("output", self.output);
        field("stack", self.stack, unlessEmpty);
        field("errors", self.errors, unlessEmpty);
        field("warnings", self.warnings, unlessEmpty);
        field("pending", self.pending);
        field("changed", self.changed);
        field("shows", self.shows);
        field("value", self.value);
        field("stored", self.stored, opaqueText);
        field("skipped", self.skipped, unlessEmpty);
        field("notes", self.notes, unlessEmpty);
        field("screenshots", self.screenshots, opaqueText);
        field("softFailures", self.softFailures, unlessEmpty);
        field("ms", self.ms);
    }

    /// Turns this into a failure, and keeps what else it tells.
    void fail(Reason why, std::string what, Strings more = {}) {
        passed = false;
        reason = why;
        message = std::move(what);
        details = std::move(more);
    }
    /// Only a failure tells whether input went out.
    void noteDelivery(bool inputWentOut) { delivered = inputWentOut && !passed; }
    /// Whether it failed for want of its target, which a repair may mend.
    bool hasLostTarget() const {
        return reason == Reason::NotFound || reason == Reason::Ambiguous || reason == Reason::NotActionable;
    }
    /// What it fails with when all else has passed.
    std::string softFailureMessage() const {
        return std::to_string(softFailures.size()) +
               (softFailures.size() == 1 ? " soft check failed" : " soft checks failed");
    }
    bool failedOnlySoftly() const { return !softFailures.empty() && message == softFailureMessage(); }
    /// Only the verdict, for a log entry that must not quote the app at length.
    StepResult brief() const { return {passed, reason, message}; }

    bool operator==(const StepResult&) const = default;
};

inline StepResult failedResult(Reason reason, std::string message, Strings details = {}) {
    return {false, reason, std::move(message), std::move(details)};
}

inline StepResult failedResult(const Refusal& refusal) {
    return failedResult(refusal.reason(), refusal.what());
}

/// How a replay or a test ended. For a failure, it is also the result of the step that failed.
struct RunResult : StepResult {
    RunResult() = default;
    RunResult(StepResult result) : StepResult(std::move(result)) {} // NOLINT(google-explicit-constructor)

    /// The number of the step that failed, from 1.
    std::optional<std::size_t> step;
    std::string sentence;
    /// How many steps passed.
    std::optional<std::size_t> steps;
    /// The files of evidence.
    std::string picture;
    std::string outline;
    std::string trace;
    /// Why the trace could not be written.
    std::string noTrace;
    /// The run's own recording in the log.
    std::optional<std::int64_t> recording;
    std::optional<std::string> name;
    std::string warning;
    /// Whether the app quit by itself when asked to, after the test. If it was not asked, only a test of
    /// version 2 says so.
    std::optional<bool> exitJudged;
    /// What the app would have opened in a browser or another program.
    Strings openedUrls;
    std::vector<CommandOutput> commandOutput;

    static void fields(auto& self, auto& field) {
        // A reader wants to know where it failed before why, so `passed` is put first here.
        field("passed", self.passed);
        field("step", self.step);
        field("sentence", self.sentence, {.optional = !self.step});
        field("steps", self.steps);
        StepResult::fields(self, field);
        field("picture", self.picture, unlessEmpty);
        field("outline", self.outline, unlessEmpty);
        field("trace", self.trace, unlessEmpty);
        field("noTrace", self.noTrace, unlessEmpty);
        field("recording", self.recording);
        field("name", self.name);
        field("warning", self.warning, unlessEmpty);
        field("exitJudged", self.exitJudged);
        field("openedUrls", self.openedUrls, unlessEmpty);
        field("commandOutput", self.commandOutput, unlessEmpty);
    }

    /// Takes over the failure of an app that did not exit well after its test had passed.
    void failOnExit(const StepResult& exit) {
        warnings.insert(warnings.end(), exit.warnings.begin(), exit.warnings.end());
        if (exit.passed)
            return;
        fail(exit.reason.value_or(Reason::AppCrashed), exit.message, exit.details);
        exitCode = exit.exitCode;
        signal = exit.signal;
        output = exit.output;
        stack = exit.stack;
        errors = exit.errors;
    }

    bool operator==(const RunResult&) const = default;
};

} // namespace reprise
