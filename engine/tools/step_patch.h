#pragma once

#include "formats/codec/json.h"
#include "formats/steps/step.h"

/// Changes that a caller writes as JSON. They are applied to the step's own JSON, and the result is then read
/// as any step that a user wrote. Each function throws Refusal if that step is not valid.
namespace reprise {

struct StepPatch {
    /// The fields to set, with null for one to remove.
    std::optional<json::value> fields;
    /// An empty one removes the sentence.
    std::optional<std::string> say;

    bool changesTarget() const;
};

/// It may still have the fields that `recording list` adds, so that a listed step can be sent back as it is.
Step parseListedStep(const json::value& given);
/// A patch with an `action` replaces the step, and keeps only its checks.
Step patched(const Step& step, const StepPatch& patch);
/// A patch with a `target` and anything else replaces the check.
Step withCheckPatched(const Step& step, std::size_t at, const StepPatch& patch);
Step withCheckInserted(const Step& step, std::size_t at, const json::value& check);

} // namespace reprise
