#pragma once

#include "engine/repair/proposal.h"

namespace reprise {

/// What takes the place of the step at this JSON Pointer in a file's text: its own text with its new aims,
/// and the steps that are inserted around it. Its comments and layout stay.
std::string repairedStepText(const std::string& file, const std::string& pointer, const Repairs& repairs,
                             const StepAddress& address);

/// What stands between the step at `begin` and a neighbour: a comma, and then a new line with its indent, or
/// a space if it shares a line.
std::string separatorAt(const std::string& file, std::size_t begin);

} // namespace reprise
