#pragma once

#include "formats/steps/actions.h"

namespace reprise {

constexpr std::int64_t defaultTimeoutMs = 10'000;

/// Any one step. It conforms `{"action":"expect", …}` to a step that holds only that check.
const Shape& stepShape();

json::object conformStep(const json::value& step);
/// Whether its `path` is of files, and not of a menu.
bool namesFiles(const json::object& step);
/// Whether a small change to the app's layout can break its action.
bool leansOnPosition(const json::object& step);

/// Throws ShapeError if a target is a `ref`, which means nothing outside the session that gave it out.
void requireDurable(const json::object& step, const std::string& pointer = {});

} // namespace reprise
