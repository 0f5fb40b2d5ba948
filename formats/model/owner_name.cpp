#include "formats/model/owner_name.h"

#include "formats/base/refusal.h"
#include "formats/base/text.h"

#include <algorithm>

namespace reprise {
namespace {

constexpr std::size_t longestNameBytes = 200;

bool isControlByte(unsigned char byte) {
    return byte < ' ' || byte == 0x7F;
}

bool isBlank(const std::string& name) {
    return name.find_first_not_of(' ') == std::string::npos;
}

} // namespace

void requireName(const std::string& name, const std::string& what) {
    if (isBlank(name) || name.size() > longestNameBytes || std::ranges::any_of(name, isControlByte) ||
        validUtf8(name) != name)
        throw badInput(what + " is needed, as one line of text of at most " +
                       std::to_string(longestNameBytes) + " bytes.");
}

std::string ownerNameFor(const std::string& test) {
    constexpr std::size_t roomForEllipsis = 10;
    std::string name = validUtf8(test);
    std::ranges::replace_if(name, isControlByte, ' ');
    return isBlank(name) ? "test" : clipped(name, longestNameBytes - roomForEllipsis);
}

} // namespace reprise
