#include "formats/pixels.h"

#include <algorithm>

namespace reprise {

// A token is a count and a colour, or a zero and a two-byte count of pixels that are as in the row above.
std::string packPixels(std::span<const std::uint32_t> pixels, std::size_t width) {
    std::string packed;
    for (std::size_t at = 0; at < pixels.size();) {
        const auto rest = pixels.subspan(at, std::min<std::size_t>(pixels.size() - at, 0xFFFF));
        const std::size_t copied =
            at < width ? 0
                       : std::mismatch(rest.begin(), rest.end(), rest.begin() - width).first - rest.begin();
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

} // namespace reprise
