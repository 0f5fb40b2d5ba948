#pragma once

#include "formats/model/check.h"
#include "formats/model/result.h"
#include "formats/reports/exploration.h"

namespace reprise {

/// One time that the app went wrong.
struct SeenFault {
    FindingKind kind = FindingKind::Crash;
    std::string message;
    Strings stack;
    std::string output;
    /// What tells it from others of its kind, beside the stack: a signal with the text of an assertion, an
    /// error without its values, or the sentence of an invariant.
    std::string gist;
    std::optional<AppError> error;
    std::optional<Check> invariant;
};

/// The app's errors in a result, and its crash or freeze.
std::vector<SeenFault> faultsIn(const StepResult& result);
SeenFault brokenInvariant(const Check& invariant, const StepResult& failure);
/// Whether this result of an invariant's check says that it is broken, and not only out of sight.
bool breaksInvariant(const Check& invariant, const StepResult& result);
/// How long it may be broken while the app brings its windows up to date.
inline std::chrono::milliseconds patienceFor(const Check& invariant) {
    return invariant.timeout.value_or(std::chrono::seconds(1));
}
/// An invariant about what an element shows applies only while that is shown.
bool appliesOnlyIfShown(const Check& invariant);

/// Whether the two have one cause, as far as their stacks and messages tell.
bool isSameFault(const SeenFault& one, const SeenFault& other);
/// A few words for the name of a file, such as "crash-in-loans-renew".
std::string nameFor(const SeenFault& fault);

} // namespace reprise
