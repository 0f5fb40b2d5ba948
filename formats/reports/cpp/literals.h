#pragma once

#include <string>

namespace reprise::cpp {

/// An expression that holds exactly this text.
std::string literal(std::string_view text);
/// Text that cannot leave its `//` line.
std::string commentText(std::string_view text);
/// Lines of `// text`, wrapped.
std::string comment(std::string_view text, const std::string& indent);
/// Lower-case words with underscores, which no keyword is.
std::string identifier(const std::string& name);

} // namespace reprise::cpp
