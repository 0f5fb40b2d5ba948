#pragma once

#include <map>
#include <string_view>

namespace reprise::probe {

/// Has every other loaded library call these functions in place of the imported ones with these mangled
/// names. It can be repeated, for libraries that have been loaded since.
void redirect(const std::map<std::string_view, void*>& replacements);

} // namespace reprise::probe
