#pragma once

#include <string>
#include <string_view>

namespace reprise {

std::string fromBase64(std::string_view text);
std::string toBase64(std::string_view bytes);

} // namespace reprise
