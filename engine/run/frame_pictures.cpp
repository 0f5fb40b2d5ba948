#include "engine/run/frame_pictures.h"

#include "engine/base/base64.h"

#include <webp/decode.h>
#include <webp/encode.h>

#include <algorithm>
#include <memory>
#include <utility>

namespace reprise {
namespace {

constexpr int rgbSize = 3;
constexpr int rgbaSize = 4;

using WebpBuffer = std::unique_ptr<std::uint8_t, decltype(&WebPFree)>;

std::size_t offsetOf(const RgbImage& image, int x, int y) {
    return rgbSize * (static_cast<std::size_t>(y) * image.width + x);
}

std::string_view pixelsAt(const RgbImage& image, int x, int y, std::size_t count = 1) {
    return std::string_view(image.bytes).substr(offsetOf(image, x, y), rgbSize * count);
}

/// The two have the same size, and differ.
Rect boundsOfChanges(const RgbImage& before, const RgbImage& after) {
    int left = after.width;
    int right = 0;
    int top = after.height;
    int bottom = 0;
    for (int y = 0; y < after.height; ++y) {
        if (pixelsAt(before, 0, y, after.width) == pixelsAt(after, 0, y, after.width))
            continue;
        top = std::min(top, y);
        bottom = y + 1;
        for (int x = 0; x < after.width; ++x)
            if ((x < left || x >= right) && pixelsAt(before, x, y) != pixelsAt(after, x, y)) {
                left = std::min(left, x);
                right = std::max(right, x + 1);
            }
    }
    return {left, top, right - left, bottom - top};
}

/// That part of the image, transparent where `before` has the same. Lossless WebP takes a third of the room
/// that PNG does for a window.
std::string webpOf(const RgbImage& image, const Rect& part, const RgbImage* before) {
    std::string rgba;
    rgba.reserve(static_cast<std::size_t>(part.width) * part.height * rgbaSize);
    for (int y = part.y; y < part.y + part.height; ++y)
        for (int x = part.x; x < part.x + part.width; ++x) {
            const std::string_view pixel = pixelsAt(image, x, y);
            rgba.append(pixel).push_back(before && pixel == pixelsAt(*before, x, y) ? '\0' : '\xFF');
        }
    std::uint8_t* bytes = nullptr;
    const std::size_t size = WebPEncodeLosslessRGBA(reinterpret_cast<const std::uint8_t*>(rgba.data()),
                                                    part.width, part.height, part.width * rgbaSize, &bytes);
    const WebpBuffer owned(bytes, WebPFree);
    return {bytes, bytes + size};
}

/// Paints the frame's WebP over the picture before. The result is empty if the WebP is damaged or does not
/// fit.
RgbImage paintedOver(RgbImage image, const events::FrameTaken& taken) {
    const std::string webp = fromBase64(taken.webp);
    int width = 0;
    int height = 0;
    const WebpBuffer rgba(
        WebPDecodeRGBA(reinterpret_cast<const std::uint8_t*>(webp.data()), webp.size(), &width, &height),
        WebPFree);
    if (!rgba)
        return {};
    if (!taken.patch)
        image = RgbImage::unpack({}, width, height);
    const Rect place = taken.patch.value_or(Rect{0, 0, width, height});
    if (place.width != width || place.height != height || place.x < 0 || place.y < 0 ||
        width > image.width - place.x || height > image.height - place.y)
        return {};
    const std::uint8_t* pixel = rgba.get();
    for (int y = place.y; y < place.y + height; ++y)
        for (int x = place.x; x < place.x + width; ++x, pixel += rgbaSize)
            if (pixel[rgbSize] != 0)
                std::copy_n(pixel, rgbSize, &image.bytes[offsetOf(image, x, y)]);
    return image;
}

} // namespace

void FrameEncoder::encode(events::FrameTaken& taken) {
    const std::string packed = fromBase64(std::exchange(taken.frame.pixels, {}));
    if (packed.empty())
        return;
    RgbImage image = RgbImage::unpack(packed, taken.frame.width, taken.frame.height);
    if (image == last_) {
        taken.samePicture = true;
    } else if (image.width == last_.width && image.height == last_.height) {
        taken.patch = boundsOfChanges(last_, image);
        taken.webp = toBase64(webpOf(image, *taken.patch, &last_));
    } else {
        taken.webp = toBase64(webpOf(image, {0, 0, image.width, image.height}, nullptr));
    }
    last_ = std::move(image);
}

void FrameDecoder::decode(events::FrameTaken& taken) {
    if (!taken.webp.empty()) {
        last_ = paintedOver(std::move(last_), taken);
        lastPng_ = toBase64(pngOf(last_));
    } else if (!taken.png.empty()) {
        lastPng_ = taken.png;
    } else if (!taken.samePicture) {
        return;
    }
    taken.png = lastPng_;
}

} // namespace reprise
