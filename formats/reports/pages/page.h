#pragma once

#include <string>

namespace reprise {

/// Every page holds this, also those of earlier releases, by which it is told from a user's own file.
constexpr std::string_view pageMark = "--bad-back";

/// A whole HTML page that needs no other file and runs no script. `body` is markup.
std::string pageOf(const std::string& title, std::string_view style, const std::string& body);

/// "340 ms", "2.1 s".
std::string duration(double milliseconds);

} // namespace reprise
