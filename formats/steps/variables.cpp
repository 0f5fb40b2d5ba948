#include "formats/steps/variables.h"

#include "formats/shape.h"
#include "formats/steps/text_check.h"
#include "formats/text.h"

#include <algorithm>

namespace reprise {
namespace {

void rewriteTexts(json::value& value, std::string_view key, const Rewrite& rewrite,
                  const std::string& pointer) {
    if (value.is_string()) {
        try {
            value = rewrite(key, value.get_string());
        } catch (const Refusal& refusal) {
            throw ShapeError(pointer, refusal.what());
        }
    } else if (auto* array = value.if_array()) {
        for (std::size_t index = 0; index < array->size(); ++index)
            rewriteTexts((*array)[index], key, rewrite, pointer + "/" + std::to_string(index));
    } else if (auto* object = value.if_object()) {
        // The keys of these are the app's words, and not fields.
        const bool isMap = key == "row" || key == "params";
        for (auto& member : *object)
            if (isMap || member.key() != "say")
                rewriteTexts(member.value(), isMap ? key : std::string_view(member.key()), rewrite,
                             pointer + "/" + std::string(member.key()));
    }
}

bool isValueName(std::string_view name) {
    const auto fits = [](unsigned char letter) {
        return std::isalnum(letter) || letter == '_' || letter == '-';
    };
    return !name.empty() && name.size() <= 60 && std::isalpha(static_cast<unsigned char>(name.front())) &&
           std::ranges::all_of(name, fits);
}

Refusal unknownValue(std::string_view name, const Variables& variables) {
    std::vector<std::string> known;
    for (const auto& variable : variables)
        known.push_back("${" + variable.first + "}");
    // The text may be a password, so the message does not repeat it.
    return badInput("a ${...} names no known value. " + suggestion("${" + std::string(name) + "}", known) +
                    " Write $${ for a literal ${.");
}

std::string filled(std::string_view text, const Variables& variables, bool inPattern) {
    std::string out;
    for (const auto& piece : piecesOf(text)) {
        if (piece.isName && !variables.contains(piece.text))
            throw unknownValue(piece.text, variables);
        out += !piece.isName ? piece.text
               : inPattern   ? quotePattern(variables.at(piece.text))
                             : variables.at(piece.text);
    }
    return out;
}

} // namespace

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
            if (end == std::string_view::npos || !(isValueName(name) || runVariables({}, {}).contains(name)))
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
        text += piece.isName ? "${" + piece.text + "}" : replaced(piece.text, "${", "$${");
    return text;
}

std::string expandText(std::string_view text, const Variables& variables) {
    return filled(text, variables, false);
}

json::object rewriteStep(const json::object& step, const Rewrite& rewrite, const std::string& pointer) {
    json::value copy = step;
    rewriteTexts(copy, {}, rewrite, pointer);
    return std::move(copy.get_object());
}

json::object expandStep(const json::object& step, const Variables& variables, const std::string& pointer) {
    return rewriteStep(
        step,
        [&](std::string_view key, std::string_view text) {
            return filled(text, variables, key == "matches");
        },
        pointer);
}

json::object generaliseStep(const json::object& step, const std::string& runDir) {
    return rewriteStep(step, [&](std::string_view /*key*/, std::string_view text) {
        std::string literal = replaced(std::string(text), "${", "$${");
        if (runDir.size() < 2)
            return literal;
        return literal == runDir ? "${run.dir}" : replaced(literal, runDir + "/", "${run.dir}/");
    });
}

Variables runVariables(const std::string& dir, const std::string& id) {
    return {{"run.dir", dir}, {"run.id", id}};
}

std::vector<std::string> namesIn(const json::object& step) {
    std::vector<std::string> names;
    rewriteStep(step, [&](std::string_view /*key*/, std::string_view text) {
        for (const auto& piece : piecesOf(text))
            if (piece.isName)
                names.push_back(piece.text);
        return std::string();
    });
    return names;
}

Variables samplesFor(const json::object& step) {
    Variables samples;
    for (const auto& name : namesIn(step))
        samples[name] = "1";
    return samples;
}

void requireValueName(const std::string& name) {
    if (!isValueName(name))
        throw badInput(inQuotes(clipped(name, 60)) +
                       " cannot be a name. Use letters, digits, _ and -, starting with a letter.");
}

} // namespace reprise
