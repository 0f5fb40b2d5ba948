#pragma once

#include "engine/run/step_runner.h"

namespace reprise {

/// A new value for one field of a step that names what it acts on or looks at. Never an expected value.
struct Mend {
    /// In the step, such as "/target", "/path" or "/checks/0/target".
    std::string pointer;
    json::value before;
    json::value after;
};

/// What the step probably means now, given how it has just failed. The app must be as that left it.
std::optional<Mend> successorFor(const Entry& entry, const json::object& failure,
                                 std::optional<std::size_t> check, StepRunner& steps);

/// Whether the check has its expected value in its target, because it has nothing else to expect.
bool expectsItsName(const json::object& check);

/// Adds a `successor` to a failure, if there is a likely one.
void nameSuccessor(json::object& failure, const Entry& entry, StepRunner& steps);

} // namespace reprise
