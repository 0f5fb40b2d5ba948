#pragma once

#include <string>
#include <string_view>

namespace reprise {

/// JSON without what is no Unicode: bytes that are not UTF-8, and escapes of half a surrogate pair. A client
/// that cuts a text in JavaScript makes those, and still needs an answer under its request's id.
std::string withoutBrokenText(std::string_view json);

} // namespace reprise
