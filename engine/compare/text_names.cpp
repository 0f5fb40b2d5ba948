#include "engine/compare/text_names.h"

#include <filesystem>

namespace reprise {
namespace {

/// Either text, where it is no part of a longer name.
Pattern eitherName(std::string one, std::string other) {
    if (one.size() < other.size())
        one.swap(other);
    // The root folder has no name, and would be found everywhere.
    const std::string second = other == "/" ? "" : "|" + Pattern::quote(other);
    return Pattern(R"((?<![\w-])(?:)" + Pattern::quote(one) + second + R"()(?![\w-]))");
}

} // namespace

void TextNames::ignore(const std::string& pattern) {
    names_.emplace_back(Pattern(pattern), ignored);
}

void TextNames::addPrograms(const std::string& oldPath, const std::string& newPath) {
    const std::filesystem::path oldFile(oldPath);
    const std::filesystem::path newFile(newPath);
    std::filesystem::path oldRoot = oldFile.parent_path();
    std::filesystem::path newRoot = newFile.parent_path();
    // An app in old/bin finds its data in old/share.
    while (oldRoot != newRoot && oldRoot.filename() == newRoot.filename()) {
        oldRoot = oldRoot.parent_path();
        newRoot = newRoot.parent_path();
    }
    if (oldRoot != newRoot)
        names_.emplace_back(eitherName(oldRoot, newRoot), "${build}");
    if (oldFile.filename() != newFile.filename())
        names_.emplace_back(eitherName(oldFile.filename(), newFile.filename()), "${program}");
}

std::string TextNames::applied(std::string text) const {
    for (const auto& [pattern, name] : names_)
        text = pattern.replaceAll(text, name);
    return text;
}

} // namespace reprise
