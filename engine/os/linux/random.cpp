#include "engine/os/random.h"

#include <unistd.h>

#include <system_error>
#include <vector>

namespace reprise {

std::string randomHex(std::size_t bytes) {
    std::vector<unsigned char> noise(bytes);
    if (getentropy(noise.data(), noise.size()) != 0)
        throw std::system_error(errno, std::generic_category(), "no source of randomness");
    std::string hex;
    for (const unsigned char byte : noise)
        hex.append(1, "0123456789abcdef"[byte >> 4]).append(1, "0123456789abcdef"[byte & 15]);
    return hex;
}

} // namespace reprise
