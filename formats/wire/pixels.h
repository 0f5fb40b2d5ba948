#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace reprise {

/// Packs 0xAARRGGBB pixels, row by row, in about the time that copying them takes: a user interface is mostly
/// runs of one colour, and rows like the one above. Alpha is dropped.
std::string packPixels(std::span<const std::uint32_t> pixels, std::size_t width);

/// The red, green and blue bytes of each pixel, row by row.
std::string unpackPixels(std::string_view packed, std::size_t width, std::size_t height);

} // namespace reprise
