#include "formats/steps/links.h"

#include "formats/steps/text_check.h"
#include "formats/steps/variables.h"

#include <set>

namespace reprise {
namespace {

/// The fields that hold the app's data, and not Reprise's own words.
bool holdsData(std::string_view key) {
    static const std::set<std::string_view> keys{"text",  "contains", "matches", "values", "item",
                                                 "row",   "name",     "path",    "file",   "window",
                                                 "scope", "params",   "button"};
    return keys.contains(key);
}

bool continuesWord(std::string_view text, std::size_t at, int direction) {
    const auto letterAt = [&](std::size_t index) {
        return index < text.size() ? static_cast<unsigned char>(text[index]) : ' ';
    };
    const auto next = letterAt(at + direction);
    if (next == '.' || next == ',' || next == ':')
        return std::isdigit(letterAt(at)) && std::isdigit(letterAt(at + 2 * direction));
    return std::isalnum(next) || next == '_' ||
           (next == '-' && std::isdigit(letterAt(at)) && (direction < 0 || std::isdigit(letterAt(at + 2))) &&
            std::isalnum(letterAt(at + 2 * direction)));
}

std::string substituted(std::string_view text, const std::string& value,
                        const std::vector<Piece>& replacement) {
    std::vector<Piece> pieces;
    for (const auto& piece : piecesOf(text)) {
        std::size_t done = 0;
        for (auto at = piece.isName ? std::string::npos : piece.text.find(value); at != std::string::npos;
             at = piece.text.find(value, std::max(done, at + 1))) {
            // After a dollar sign, a name would read as an escape.
            if (continuesWord(piece.text, at, -1) || continuesWord(piece.text, at + value.size() - 1, 1) ||
                (at > 0 && piece.text[at - 1] == '$'))
                continue;
            pieces.push_back({false, piece.text.substr(done, at - done)});
            pieces.insert(pieces.end(), replacement.begin(), replacement.end());
            done = at + value.size();
        }
        pieces.push_back({piece.isName, piece.text.substr(done)});
    }
    return textOf(pieces);
}

} // namespace

json::object withText(const json::object& step, const std::string& value, const std::string& replacement) {
    json::object result = rewriteStep(step, [&](std::string_view key, std::string_view text) {
        if (value.empty() || !holdsData(key) || (key == "matches" && quotePattern(value) != value))
            return std::string(text);
        return substituted(text, value, piecesOf(replacement));
    });
    // The name of a remembered value is no data.
    if (step.contains("name"))
        result["name"] = step.at("name");
    return result;
}

json::object withName(const json::object& step, const std::string& value, const std::string& name) {
    return withText(step, value, "${" + name + "}");
}

bool mentions(const json::object& step, const std::string& value) {
    return withName(step, value, "x") != step;
}

bool actsOn(const json::object& step, const std::string& value) {
    json::object leaning = step;
    json::array targets;
    for (const auto& check : arrayAt(step, "checks"))
        targets.push_back(objectAt(check.as_object(), "target"));
    leaning["checks"] = std::move(targets);
    return mentions(leaning, value);
}

json::object withValue(const json::object& step, const std::string& name, const std::string& value) {
    return rewriteStep(step, [&](std::string_view key, std::string_view text) {
        std::vector<Piece> pieces = piecesOf(text);
        for (auto& piece : pieces)
            if (piece.isName && piece.text == name)
                piece = {false, key == "matches" ? quotePattern(value) : value};
        return textOf(pieces);
    });
}

} // namespace reprise
