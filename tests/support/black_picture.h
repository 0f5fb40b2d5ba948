#pragma once

#include "tests/support/sandbox.h"

#include <png.h>

#include <algorithm>

namespace reprise::testing {

/// Whether the picture in this file is black all over.
inline bool isBlackPicture(const fs::path& file) {
    png_image image{.version = PNG_IMAGE_VERSION};
    REQUIRE(png_image_begin_read_from_file(&image, file.c_str()) != 0);
    image.format = PNG_FORMAT_GRAY;
    std::vector<png_byte> pixels(std::size_t{image.width} * image.height);
    REQUIRE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) != 0);
    return std::ranges::all_of(pixels, [](png_byte pixel) { return pixel == 0; });
}

} // namespace reprise::testing
