#pragma once

#include "formats/model/fields.h"

/// Where a secret stands in a text.
namespace reprise {

struct TextSpan {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// One or two letters are in most words by chance.
bool isShortSecret(std::string_view secret);
/// Whether no letter or digit touches the span.
bool isWholeWord(std::string_view text, TextSpan span);
/// From left to right, and they may overlap. A short secret counts only as a whole word.
std::vector<TextSpan> occurrencesOf(std::string_view secret, std::string_view text);
/// The beginnings of the secret that stand right before a "…", and its ends right after one.
std::vector<TextSpan> cutPartsOf(std::string_view secret, std::string_view text);
/// How much of a field's text is Reprise's own, such as the "dialog:" of a window or the "tab:" of a scope.
std::size_t keywordLength(std::string_view text, const FieldPath& path);

} // namespace reprise
