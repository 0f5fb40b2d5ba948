#include "formats/model/placeholders.h"

#include "formats/base/pattern.h"
#include "formats/base/refusal.h"
#include "formats/base/text.h"

#include <algorithm>

namespace reprise {
namespace {

bool isValueName(std::string_view name) {
    const auto fits = [](unsigned char letter) {
        return std::isalnum(letter) || letter == '_' || letter == '-';
    };
    return !name.empty() && name.size() <= 60 && std::isalpha(static_cast<unsigned char>(name.front())) &&
           std::ranges::all_of(name, fits);
}

bool isKnownKindOfName(std::string_view name) {
    const std::string_view key = name.substr(name.find('.') + 1);
    if (name.starts_with(casePrefix))
        return isValueName(key);
    if (name.starts_with(servicePrefix))
        return key.ends_with(".port") && isValueName(key.substr(0, key.rfind('.')));
    return isValueName(name) || parseClockName(name) || runVariables({}, {}).contains(std::string(name));
}

std::string placeholderFor(const std::string& name) {
    return "${" + name + "}";
}

/// The text may be a password, so the message does not repeat it.
Refusal unknownValue(const std::string& name, const Variables& variables) {
    return badInput("a ${...} names no known value. " + hintForUnknownValue(name, variables));
}

} // namespace

std::optional<ClockName> parseClockName(std::string_view name) {
    const std::string_view kind = name.substr(0, name.find(':'));
    if (kind != "run.date" && kind != "run.time")
        return std::nullopt;
    return ClockName{kind == "run.date", std::string(name.substr(std::min(kind.size() + 1, name.size())))};
}

Variables runVariables(const std::string& dir, const std::string& id) {
    return {{"run.dir", dir}, {"run.id", id}};
}

std::vector<Piece> piecesOf(std::string_view text) {
    std::vector<Piece> pieces;
    const auto keep = [&](std::string_view literal, std::size_t used) {
        if (pieces.empty() || pieces.back().isName)
            pieces.emplace_back();
        pieces.back().text += literal;
        text.remove_prefix(used);
    };
    while (!text.empty()) {
        if (text.starts_with("$${")) {
            keep("${", 3);
        } else if (text.starts_with("${")) {
            const auto end = text.find('}');
            const std::string name(text.substr(2, end - 2));
            if (end == std::string_view::npos || !isKnownKindOfName(name))
                throw unknownValue(name, runVariables({}, {}));
            pieces.push_back({true, name});
            text.remove_prefix(end + 1);
        } else {
            const std::string_view plain = text.substr(0, text.find('$', 1));
            keep(plain, plain.size());
        }
    }
    return pieces;
}

std::string textOf(const std::vector<Piece>& pieces) {
    std::string text;
    for (const auto& piece : pieces)
        text += piece.isName ? placeholderFor(piece.text) : escapePlaceholders(piece.text);
    return text;
}

std::string escapePlaceholders(const std::string& text) {
    return replaced(text, "${", "$${");
}

Strings placeholdersIn(std::string_view text) {
    Strings names;
    if (text.find("${") == std::string_view::npos)
        return names;
    for (const auto& piece : piecesOf(text))
        if (piece.isName)
            names.push_back(piece.text);
    return names;
}

std::string expandText(std::string_view text, const Variables& variables, TextUse use) {
    std::string expanded;
    for (const auto& piece : piecesOf(text)) {
        const auto value = piece.isName ? variables.find(piece.text) : variables.end();
        if (!piece.isName)
            expanded += piece.text;
        else if (value == variables.end())
            throw unknownValue(piece.text, variables);
        else
            expanded += use == TextUse::Pattern ? Pattern::quote(value->second) : value->second;
    }
    return expanded;
}

std::string expandKnownNames(std::string text, const Variables& variables) {
    for (const auto& [name, value] : variables)
        text = replaced(std::move(text), placeholderFor(name), value);
    return text;
}

std::string withSampleValues(std::string_view text) {
    Variables samples;
    for (const auto& name : placeholdersIn(text))
        samples[name] = "1";
    return expandText(text, samples);
}

std::string hintForUnknownValue(const std::string& name, const Variables& variables) {
    Strings known;
    for (const auto& variable : variables)
        known.push_back(placeholderFor(variable.first));
    return suggestion(placeholderFor(name), known) + " Write $${ for a literal ${.";
}

void requireValueName(const std::string& name) {
    if (!isValueName(name))
        throw badInput(inQuotes(clipped(name, 60)) +
                       " cannot be a name. Use letters, digits, _ and -, starting with a letter.");
}

} // namespace reprise
