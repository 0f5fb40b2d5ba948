#pragma once

#include <string>
#include <string_view>

namespace reprise {

/// Pixels from `packPixels` as a PNG. Empty if there are none.
std::string pngOf(std::string_view packed, std::size_t width, std::size_t height);

} // namespace reprise
