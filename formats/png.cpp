#include "formats/pixels.h"

#include <boost/beast/zlib/deflate_stream.hpp>
#include <boost/crc.hpp>

namespace reprise {
namespace {

std::string unpacked(std::string_view packed, std::size_t width, std::size_t height) {
    const auto byteAt = [&](std::size_t at) {
        return static_cast<std::size_t>(static_cast<unsigned char>(packed[at]));
    };
    std::string rgb;
    while (packed.size() >= 3 && rgb.size() < 3 * width * height) {
        const bool copies = byteAt(0) == 0;
        for (std::size_t left = copies ? 3 * (byteAt(1) << 8 | byteAt(2)) : 0;
             left > 0 && rgb.size() >= 3 * width; --left)
            rgb += rgb[rgb.size() - 3 * width];
        for (std::size_t left = byteAt(0); left > 0; --left)
            rgb += packed.substr(1, 3);
        packed.remove_prefix(std::min<std::size_t>(copies ? 3 : 4, packed.size()));
    }
    rgb.resize(3 * width * height);
    return rgb;
}

std::string bigEndian(std::size_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
            static_cast<char>(number)};
}

std::string zlibStream(const std::string& bytes) {
    namespace zlib = boost::beast::zlib;
    zlib::deflate_stream stream;
    stream.reset(4, 15, 8, zlib::Strategy::normal);
    std::string deflated(stream.upper_bound(bytes.size()), '\0');
    zlib::z_params io{.next_in = bytes.data(),
                      .avail_in = bytes.size(),
                      .next_out = deflated.data(),
                      .avail_out = deflated.size()};
    boost::system::error_code ended;
    stream.write(io, zlib::Flush::finish, ended);
    deflated.resize(io.total_out);
    // Beast writes the bare stream, without the header and Adler-32 sum around it.
    std::uint64_t low = 1;
    std::uint64_t high = 0;
    for (const unsigned char byte : bytes) {
        low += byte;
        high += low;
    }
    return "\x78\x5e" + deflated + bigEndian(high % 65521 << 16 | low % 65521);
}

std::string chunk(const std::string& typeAndData) {
    boost::crc_32_type crc;
    crc.process_bytes(typeAndData.data(), typeAndData.size());
    return bigEndian(typeAndData.size() - 4) + typeAndData + bigEndian(crc.checksum());
}

} // namespace

std::string pngOf(std::string_view packed, std::size_t width, std::size_t height) {
    const std::string rgb = unpacked(packed, width, height);
    std::string rows;
    for (std::size_t row = 0; row < height; ++row)
        rows.append(1, '\0').append(rgb, 3 * width * row, 3 * width);
    const std::string eightBitColour("\x08\x02\0\0\0", 5);
    return "\x89PNG\r\n\x1a\n" + chunk("IHDR" + bigEndian(width) + bigEndian(height) + eightBitColour) +
           chunk("IDAT" + zlibStream(rows)) + chunk("IEND");
}

} // namespace reprise
