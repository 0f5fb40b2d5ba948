#pragma once

#include "formats/base/pattern.h"
#include "formats/model/fields.h"

namespace reprise {

/// Puts names in place of what is bound to differ between two builds, and of what the user has ruled out.
/// The texts of both builds get the same names, so that naming alone never makes a difference.
class TextNames {
public:
    static constexpr const char* ignored = "‹ignored›";

    /// Throws Refusal unless `pattern` is a regular expression.
    void ignore(const std::string& pattern);
    /// Names the folders in which the two absolute paths differ `${build}`, and their file names `${program}`
    /// if those differ.
    void addPrograms(const std::string& oldPath, const std::string& newPath);

    std::string applied(std::string text) const;

private:
    std::vector<std::pair<Pattern, std::string>> names_;
};

} // namespace reprise
