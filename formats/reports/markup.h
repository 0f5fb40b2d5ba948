#pragma once

#include <string>

namespace reprise {

/// An element whose content is markup. `attributes` start with a space.
std::string tag(const std::string& name, const std::string& content, const std::string& attributes = {});
std::string attribute(const std::string& name, const std::string& value);
/// Text as markup.
std::string words(const std::string& text);

} // namespace reprise
