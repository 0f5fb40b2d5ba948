#pragma once

#include "formats/json.h"

#include <map>

namespace reprise::cpp {

/// Writes the parts of a step in the client library's words.
class Expressions {
public:
    /// A text of a step, with a variable for each `${name}`.
    std::string text(std::string_view text, bool isPattern = false) const;
    std::string field(const json::object& object, std::string_view key) const;
    /// `{"a", "b"}`.
    std::string list(const json::object& object, std::string_view key) const;
    /// `{{"a", 1}, {"b", "c"}}`.
    std::string pairs(const json::object& object) const;
    /// `ui.dialog().button("OK")`.
    std::string locator(const json::object& target) const;
    /// `ui.dialog("Title")`, for a `window` value.
    std::string window(const std::string& window) const;

    /// Gives the value a new C++ variable, by which later steps use it.
    std::string declare(const std::string& name);

private:
    std::string element(const json::object& target) const;
    std::string part(const json::object& target) const;

    std::map<std::string, std::string> variables_;
    std::map<std::string, int> declared_;
};

} // namespace reprise::cpp
