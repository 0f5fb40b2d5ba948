#pragma once

#include "formats/model/geometry.h"

#include <vector>

namespace reprise::capture {

/// The same line, to within two pixels, with fewer points. The first and the last stay.
std::vector<Offset> simplified(const std::vector<Offset>& path);

} // namespace reprise::capture
