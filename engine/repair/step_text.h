#pragma once

#include "engine/repair/proposal.h"

namespace reprise {

/// What takes the place of the step at this JSON Pointer in a file's text: its own text with its new aims,
/// and the steps that are inserted around it. Its comments and layout stay.
std::string repairedStepText(const std::string& file, const std::string& pointer, const Repairs& repairs,
                             const StepAddress& address);

} // namespace reprise
