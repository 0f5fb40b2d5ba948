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

/// Where a value stands in a text, in bytes.
struct JsonSpan {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// For a well-formed text in UTF-8 that has a value at this JSON Pointer.
JsonSpan spanAt(const std::string& text, const std::string& pointer);

/// Changes values in a well-formed file, and leaves every other byte alone. UTF-16 becomes UTF-8.
std::string edited(std::string_view bytes, const std::vector<JsonEdit>& edits);
/// The same as a unified diff.
std::string diffOf(std::string_view bytes, const std::vector<JsonEdit>& edits, const std::string& fileName);

} // namespace reprise
