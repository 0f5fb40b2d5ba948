#include "formats/wire/pixels.h"

#include <algorithm>
#include <cstring>

namespace reprise {

// A token is a count and a colour, or a zero and a two-byte count of pixels that are as in the row above.
std::string packPixels(std::span<const std::uint32_t> pixels, std::size_t width) {
    std::string packed;
    for (std::size_t at = 0; at < pixels.size();) {
        const auto rest = pixels.subspan(at, std::min<std::size_t>(pixels.size() - at, 0xFFFF));
        // Whole blocks first, which the C library compares many times faster.
        constexpr std::size_t block = 64;
        std::size_t copied = 0;
        while (at >= width && copied + block <= rest.size() && rest[copied] == pixels[at + copied - width] &&
               std::memcmp(&rest[copied], &pixels[at + copied - width], block * sizeof rest[0]) == 0)
            copied += block;
        while (at >= width && copied < rest.size() && rest[copied] == pixels[at + copied - width])
            ++copied;
        if (copied > 0) {
            packed.append({'\0', static_cast<char>(copied >> 8), static_cast<char>(copied)});
            at += copied;
            continue;
        }
        std::size_t count = 1;
        while (count < std::min<std::size_t>(rest.size(), 0xFF) && rest[count] == rest[0])
            ++count;
        packed.append({static_cast<char>(count), static_cast<char>(rest[0] >> 16),
                       static_cast<char>(rest[0] >> 8), static_cast<char>(rest[0])});
        at += count;
    }
    return packed;
}

std::string unpackPixels(std::string_view packed, std::size_t width, std::size_t height) {
    const auto byteAt = [&](std::size_t at) {
        return static_cast<std::size_t>(static_cast<unsigned char>(packed[at]));
    };
    std::string rgb;
    while (packed.size() >= 3 && rgb.size() < 3 * width * height) {
        const bool copies = byteAt(0) == 0;
        // A copy may be longer than a row, and then repeats what it has just added.
        for (std::size_t left = copies ? 3 * (byteAt(1) << 8 | byteAt(2)) : 0;
             left > 0 && rgb.size() >= 3 * width; left -= std::min(left, 3 * width))
            rgb.append(rgb, rgb.size() - 3 * width, std::min(left, 3 * width));
        for (std::size_t left = byteAt(0); left > 0; --left)
            rgb += packed.substr(1, 3);
        packed.remove_prefix(std::min<std::size_t>(copies ? 3 : 4, packed.size()));
    }
    rgb.resize(3 * width * height);
    return rgb;
}

} // namespace reprise
