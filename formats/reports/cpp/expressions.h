#pragma once

#include "formats/steps/base/kind.h"

#include <map>

namespace reprise::cpp {

/// The map that holds the values of a case. No remembered value gets this name, because it has a capital.
inline constexpr const char* caseVariable = "testCase";

/// Writes the parts of a step in the C++ client's words.
class Expressions {
public:
    /// A text of a step, with a variable for each `${name}`.
    std::string text(std::string_view text, TextUse use = TextUse::Data) const;
    std::string argument(const CallArgument& value) const;
    /// `click({.count = 3})`, without what it is called on.
    std::string call(const Call& call) const;
    /// `ui.dialog().button("OK")`.
    std::string locator(const Target& target) const;
    /// `ui.dialog("Title")`, for a target's `window`.
    std::string window(const std::string& window) const;

    /// Gives the value a new C++ variable, by which later steps use it.
    std::string declare(const std::string& name);

private:
    std::string valueNamed(const std::string& name) const;
    std::string list(const Strings& texts) const;
    std::string pairs(const Parameters& values) const;
    std::string element(const Target& target) const;
    std::string part(const Target& target) const;

    std::map<std::string, std::string> variables_;
    std::map<std::string, int> declared_;
};

} // namespace reprise::cpp
