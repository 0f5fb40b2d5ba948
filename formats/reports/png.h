#pragma once

#include <string>
#include <string_view>

namespace reprise {

/// Three bytes for each pixel, row by row.
struct RgbImage {
    int width = 0;
    int height = 0;
    std::string bytes;

    /// From what `packPixels` gives.
    static RgbImage unpack(std::string_view packed, int width, int height);
    bool operator==(const RgbImage&) const = default;
};

/// Empty if there are no pixels.
std::string pngOf(const RgbImage& rgb);

} // namespace reprise
