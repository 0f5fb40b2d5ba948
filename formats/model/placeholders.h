#pragma once

#include "formats/model/fields.h"

#include <map>
#include <optional>

/// `${name}` in a text stands for a value, and `$${` for a literal `${`.
namespace reprise {

using Variables = std::map<std::string, std::string>;

/// `${case.KEY}` is a value of the test's case, and `${service.NAME.port}` the port of a service.
inline constexpr const char* casePrefix = "case.";
inline constexpr const char* servicePrefix = "service.";

/// `${run.date}` or `${run.time}`, which the app itself fills in, with the format after a colon.
struct ClockName {
    bool isDate = true;
    /// As QDateTime::toString takes it, or "short" or "long". Empty for ISO 8601.
    std::string format;
};
std::optional<ClockName> parseClockName(std::string_view name);

/// The variables that every run has.
Variables runVariables(const std::string& dir, const std::string& id);

/// A stretch of literal text, or the name in one `${name}`.
struct Piece {
    bool isName = false;
    std::string text;
};
/// Throws Refusal for a `${` that no name and `}` follow.
std::vector<Piece> piecesOf(std::string_view text);
/// The inverse of piecesOf.
std::string textOf(const std::vector<Piece>& pieces);

/// Text that came from the app, written so that a `${` in it is literal.
std::string escapePlaceholders(const std::string& text);
/// The names that the text uses, in order.
Strings placeholdersIn(std::string_view text);
/// Fills in every `${name}`. In a pattern, a value matches only itself. Throws Refusal for an unknown name.
std::string expandText(std::string_view text, const Variables& variables, TextUse use = TextUse::Data);
/// Fills in these variables and leaves all else as it is, for a text in which `${...}` may be a shell's.
std::string expandKnownNames(std::string text, const Variables& variables);
/// Fills in a stand-in for each value, so that the text can be validated before any value is known.
std::string withSampleValues(std::string_view text);
/// What to tell someone who has used a name that has no value.
std::string hintForUnknownValue(const std::string& name, const Variables& variables);

/// Throws Refusal unless a value or a parameter may have this name.
void requireValueName(const std::string& name);

} // namespace reprise
