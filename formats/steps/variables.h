#pragma once

#include "formats/json.h"

#include <map>

namespace reprise {

using Variables = std::map<std::string, std::string>;

/// Fills in every `${name}` and turns `$${` into `${`. Throws Refusal for an unknown name.
std::string expandText(std::string_view text, const Variables& variables);

/// expandText on every string of a step but its `say`. Throws ShapeError.
json::object expandStep(const json::object& step, const Variables& variables,
                        const std::string& pointer = {});

/// Makes text that came from the app literal, and names the working folder `${run.dir}`.
json::object generaliseStep(const json::object& step, const std::string& runDir);

/// The variables that every run has.
Variables runVariables(const std::string& dir, const std::string& id);

} // namespace reprise
