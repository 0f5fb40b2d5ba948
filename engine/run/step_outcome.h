#pragma once

#include "engine/base/cancellation.h"
#include "engine/os/files.h"
#include "formats/files/domain_step.h"
#include "formats/steps/handler.h"
#include "formats/wire/messages.h"

namespace reprise {

class TraceRecorder;

/// All that came of running one step.
struct StepOutcome {
    StepResult result;
    /// The step as it may be logged: with durable targets, and with no text that may be a password.
    Step step;
    /// It passed, or it crashed the app, so it belongs in a recording.
    bool recordable = false;
    /// Whether any of its input went out.
    bool delivered = false;
    /// The plugins that carried it out.
    Strings plugins;
    Fingerprints fingerprints;
    /// The position of the check that failed, from 0.
    std::optional<std::size_t> failedCheck;
    std::optional<wire::Choices> choices;
    /// The rules of version 2 that it or its checks have broken.
    StrictRules broken;
    /// The file of what a failed picture check saw.
    std::string actualPicture;
    /// Of a check that failed, soft or not, with its values filled in.
    std::optional<Target> failedTarget;
    /// The positions of the checks in `step` whose table or outline has been replaced by what the app shows.
    std::vector<std::size_t> updatedChecks;

    /// Takes the verdict of a later part of the same step, and keeps what the earlier parts have brought
    /// about.
    void continueWith(StepOutcome later);
};

struct RunOptions {
    /// Runs one step inside a domain step's file, with this RunOptions::locateTimeout.
    using RunInner = std::function<StepOutcome(const Step&, std::optional<std::chrono::milliseconds>)>;

    /// Also tells what changed on screen, and takes fingerprints.
    bool describe = false;
    Cancelled cancelled;
    /// The timeout of a step that names none.
    std::chrono::milliseconds defaultTimeout = reprise::defaultTimeout;
    /// A shorter time for finding the action's targets.
    std::optional<std::chrono::milliseconds> locateTimeout;
    TraceRecorder* trace = nullptr;
    bool updatePictures = false;
    /// A `table` or `outline` that differs is rewritten in the test's file.
    bool updateExpected = false;
    Strictness strictness;
    /// Patterns of the app's errors that do not count.
    Strings allow;
    /// What `${case.KEY}` stands for.
    Variables caseValues;
    std::vector<Handler> handlers;
    /// As in wire::RunStep. It is not set for a step that may be recorded, whose texts must be those on
    /// screen.
    std::optional<SourceTexts> sourceTexts;
    /// It is asked as a step ends. True leaves the app's errors to whoever has the turn by then.
    std::function<bool()> leavesErrors = [] { return false; };
    // These three are as in wire::RunStep. The earlier checks are those of other calls.
    bool awaitsTimers = true;
    Strings watchedScopes;
    std::vector<Check> earlierChecks;
    /// Where the evidence of a failure goes, less each file's ending.
    fs::path evidence;
    /// If set, it is called to run step `at` of a domain step's file.
    std::function<StepOutcome(const DomainStep&, std::size_t at, const Entry&, const RunInner&)> inDomainStep;
};

/// Adds the notes, screenshots and soft failures of `from`, which no later verdict replaces.
void addRemarks(StepResult& result, const StepResult& from);
/// Adds the warnings and the failure of what came later. The first failure stays the verdict.
void addFailure(StepResult& result, const StepResult& later);
/// A step whose soft checks have failed passes, so that its run goes on. This gives the verdict once that is
/// over.
void failIfSoftChecksFailed(StepResult& result);

/// The test's own, and then those of the project that have another `when`.
std::vector<Handler> handlersFor(const TestHeader& header, const std::vector<Handler>& ofProject);
/// The options with the strictness, the `allow`, the case and the handlers of this test.
RunOptions optionsForTest(RunOptions options, const TestHeader& header, const std::vector<Entry>& entries);

/// Puts the number and the sentence of the check that failed into the result. With the step's position the
/// number is like "3.1", and without it like "1".
void nameFailedCheck(StepOutcome& outcome, const Step& step, std::optional<std::size_t> at);

/// For steps that follow others, whose effects the caller must still hear of: what is thrown becomes a
/// failure.
StepOutcome failureIfRefused(const std::function<StepOutcome()>& run);

/// Makes a result say that the log failed after the step had run, and whether its input went out.
void failAsUnlogged(StepResult& result, const Refusal& fault, bool delivered);

/// Ends the message of bad input as a sentence, because the probe's messages are clauses. Then it throws
/// Refusal for bad input or a fault of storage, unless input has gone out.
void refuseUnlessDelivered(StepResult& result, bool delivered);

/// The failure of a test whose run has thrown this.
StepResult failureFrom(const std::exception& error, const Cancelled& cancelled);

/// Milliseconds since `start`, to a tenth.
double millisecondsSince(std::chrono::steady_clock::time_point start);

} // namespace reprise
