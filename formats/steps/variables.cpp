#include "formats/steps/variables.h"

#include "formats/shape.h"
#include "formats/text.h"

namespace reprise {
namespace {

using Rewrite = std::function<std::string(std::string_view)>;

void rewriteTexts(json::value& value, const Rewrite& rewrite, const std::string& pointer) {
    if (value.is_string()) {
        try {
            value = rewrite(value.get_string());
        } catch (const Refusal& refusal) {
            throw ShapeError(pointer, refusal.what());
        }
    } else if (auto* array = value.if_array()) {
        for (std::size_t index = 0; index < array->size(); ++index)
            rewriteTexts((*array)[index], rewrite, pointer + "/" + std::to_string(index));
    } else if (auto* object = value.if_object()) {
        for (auto& member : *object)
            if (member.key() != "say")
                rewriteTexts(member.value(), rewrite, pointer + "/" + std::string(member.key()));
    }
}

json::object rewritten(const json::object& step, const Rewrite& rewrite, const std::string& pointer) {
    json::value copy = step;
    rewriteTexts(copy, rewrite, pointer);
    return std::move(copy.get_object());
}

} // namespace

std::string expandText(std::string_view text, const Variables& variables) {
    std::string out;
    while (!text.empty()) {
        if (text.starts_with("$${")) {
            out += "${";
            text.remove_prefix(3);
        } else if (text.starts_with("${")) {
            const auto end = text.find('}');
            const auto found = variables.find(std::string(text.substr(2, end - 2)));
            if (end == std::string_view::npos || found == variables.end()) {
                std::vector<std::string> known;
                for (const auto& variable : variables)
                    known.push_back("${" + variable.first + "}");
                // The text may be a password, so the message does not repeat it.
                throw badInput("a ${...} names no known value. " +
                               suggestion(text.substr(0, end + 1), known) + " Write $${ for a literal ${.");
            }
            out += found->second;
            text.remove_prefix(end + 1);
        } else {
            out += text.front();
            text.remove_prefix(1);
        }
    }
    return out;
}

json::object expandStep(const json::object& step, const Variables& variables, const std::string& pointer) {
    return rewritten(
        step, [&](std::string_view text) { return expandText(text, variables); }, pointer);
}

json::object generaliseStep(const json::object& step, const std::string& runDir) {
    const auto generalise = [&](std::string_view text) {
        std::string literal = replaced(std::string(text), "${", "$${");
        if (runDir.size() < 2)
            return literal;
        return literal == runDir ? "${run.dir}" : replaced(literal, runDir + "/", "${run.dir}/");
    };
    return rewritten(step, generalise, {});
}

Variables runVariables(const std::string& dir, const std::string& id) {
    return {{"run.dir", dir}, {"run.id", id}};
}

} // namespace reprise
