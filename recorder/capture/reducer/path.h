#pragma once

#include "formats/model/geometry.h"

#include <vector>

namespace reprise::capture {

/// The same line, to within so many pixels, with fewer points. The first and the last stay.
std::vector<Offset> simplified(const std::vector<Offset>& path, double tolerance = 2);

} // namespace reprise::capture
