#pragma once

#include "formats/shape.h"

namespace reprise {

const std::vector<std::string>& roleNames();
const std::vector<std::string>& stateNames();

/// `main`, `dialog`, `popup`, `dialog:TITLE` or `window:TITLE`.
Shape windowShape();
const Shape& targetShape();

/// Whether the target leans on a position, which a small change to the app can break.
bool isFragile(const json::object& target);

} // namespace reprise
