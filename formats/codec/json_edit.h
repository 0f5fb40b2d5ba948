#pragma once

#include <string>
#include <vector>

namespace reprise {

/// New text for the value at a JSON Pointer.
struct JsonEdit {
    std::string pointer;
    std::string text;
    /// For the heading of its hunk.
    std::string about;
};

/// Changes values in a well-formed file, and leaves every other byte alone. UTF-16 becomes UTF-8.
std::string edited(std::string_view bytes, const std::vector<JsonEdit>& edits);
/// The same as a unified diff.
std::string diffOf(std::string_view bytes, const std::vector<JsonEdit>& edits, const std::string& fileName);

} // namespace reprise
