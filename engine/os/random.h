#pragma once

#include <string>

namespace reprise {

/// From the system's source of randomness, so fit for tokens.
std::string randomHex(std::size_t bytes);

} // namespace reprise
