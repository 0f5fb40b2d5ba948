#include "formats/reports/png.h"

#include "formats/wire/pixels.h"

#include <png.h>

namespace reprise {

RgbImage RgbImage::unpack(std::string_view packed, int width, int height) {
    return {width, height, unpackPixels(packed, width, height)};
}

std::string pngOf(const RgbImage& rgb) {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(rgb.width),
                    .height = static_cast<png_uint_32>(rgb.height),
                    .format = PNG_FORMAT_RGB,
                    .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string png(size, '\0');
    const bool written =
        png_image_write_to_memory(&image, png.data(), &size, 0, rgb.bytes.data(), 0, nullptr) != 0;
    return png.substr(0, written ? size : 0);
}

} // namespace reprise
