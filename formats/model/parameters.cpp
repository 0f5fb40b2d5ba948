#include "formats/model/parameters.h"

#include "formats/base/overloaded.h"
#include "formats/base/refusal.h"
#include "formats/base/text.h"

#include <charconv>
#include <cmath>

namespace reprise {
namespace {

template <class Number>
std::optional<ParameterValue> numberIn(const std::string& text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number))
        return std::nullopt;
    return number;
}

std::optional<ParameterValue> convertedTo(ParameterType type, const ParameterValue& value) {
    const std::string text = spelt(value);
    switch (type) {
    case ParameterType::Text:
        return parameterTypeOf(value) == type ? std::optional(value) : std::nullopt;
    case ParameterType::Integer:
        return numberIn<std::int64_t>(text);
    case ParameterType::Number:
        return numberIn<double>(text);
    case ParameterType::Flag:
        if (text == "true" || text == "false")
            return text == "true";
    }
    return std::nullopt;
}

const char* wordsFor(ParameterType type) {
    switch (type) {
    case ParameterType::Text:
        return "text in quotes";
    case ParameterType::Integer:
        return "a whole number";
    case ParameterType::Number:
        return "a number";
    case ParameterType::Flag:
        break;
    }
    return "true or false";
}

} // namespace

ParameterType parameterTypeOf(const ParameterValue& value) {
    return std::visit(Overloaded{[](const std::string&) { return ParameterType::Text; },
                                 [](std::int64_t) { return ParameterType::Integer; },
                                 [](double) { return ParameterType::Number; },
                                 [](bool) { return ParameterType::Flag; }},
                      value);
}

std::string spelt(const ParameterValue& value) {
    return std::visit(Overloaded{[](const std::string& text) { return text; },
                                 [](std::int64_t number) { return std::to_string(number); },
                                 [](double number) { return shortestDigits(number); },
                                 [](bool flag) { return std::string(flag ? "true" : "false"); }},
                      value);
}

ParameterValue sampleValue(ParameterType type) {
    return convertedTo(type, std::string(type == ParameterType::Flag ? "true" : "1")).value();
}

Parameters sampleValues(const ParameterTypes& types) {
    Parameters samples;
    for (const auto& [name, type] : types)
        samples[name] = sampleValue(type);
    return samples;
}

Parameters bindParameters(const ParameterTypes& types, const Parameters& values, const std::string& what) {
    for (const auto& name : values.names())
        if (!types.contains(name))
            throw badInput(what + " has no parameter " + inQuotes(clipped(name, 60)) + ". " +
                           suggestion(name, types.names()));
    Parameters bound;
    for (const auto& [name, type] : types) {
        const ParameterValue* given = values.find(name);
        const auto value = given ? convertedTo(type, *given) : std::nullopt;
        if (!value)
            throw badInput(what + " needs " + wordsFor(type) + " for " + inQuotes(name) + ".");
        bound[name] = *value;
    }
    return bound;
}

std::string withBracesFilled(const std::string& sentence, const BraceFiller& fill) {
    std::string filled;
    for (std::size_t at = 0; at < sentence.size(); ++at) {
        const auto end = sentence[at] == '{' ? sentence.find('}', at) : std::string::npos;
        const auto text =
            end == std::string::npos ? std::nullopt : fill(sentence.substr(at + 1, end - at - 1));
        if (text) {
            filled += *text;
            at = end;
        } else {
            filled += sentence[at];
        }
    }
    return filled;
}

std::string sentenceWith(const std::string& sentence, const Parameters& values) {
    return withBracesFilled(sentence, [&](const std::string& name) {
        const ParameterValue* value = values.find(name);
        return value ? std::optional(spelt(*value)) : std::nullopt;
    });
}

} // namespace reprise
