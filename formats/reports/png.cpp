#include "formats/reports/png.h"

#include "formats/wire/pixels.h"

#include <png.h>

namespace reprise {

std::string pngOf(std::string_view packed, std::size_t width, std::size_t height) {
    const std::string rgb = unpackPixels(packed, width, height);
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(width),
                    .height = static_cast<png_uint_32>(height),
                    .format = PNG_FORMAT_RGB,
                    .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string png(size, '\0');
    const bool written = png_image_write_to_memory(&image, png.data(), &size, 0, rgb.data(), 0, nullptr) != 0;
    return png.substr(0, written ? size : 0);
}

} // namespace reprise
