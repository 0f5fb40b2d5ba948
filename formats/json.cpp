#include "formats/json.h"

#include "formats/refusal.h"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include <algorithm>
#include <array>
#include <charconv>

namespace reprise {
namespace {

constexpr std::size_t lineWidth = 110;

void writeText(std::string& out, std::string_view text) {
    if (std::ranges::any_of(text,
                            [](unsigned char byte) { return byte < ' ' || byte == '"' || byte == '\\'; }))
        out += json::serialize(json::string_view(text));
    else
        out.append(1, '"').append(text).append(1, '"');
}

void writeFlat(std::string& out, const json::value& value, std::string_view gap) {
    if (const auto* object = value.if_object()) {
        out += '{';
        for (const auto& member : *object) {
            if (&member != object->begin())
                out.append(",").append(gap);
            writeText(out, member.key());
            out.append(":").append(gap);
            writeFlat(out, member.value(), gap);
        }
        out += '}';
    } else if (const auto* array = value.if_array()) {
        out += '[';
        for (const auto& item : *array) {
            if (&item != array->begin())
                out.append(",").append(gap);
            writeFlat(out, item, gap);
        }
        out += ']';
    } else if (value.is_double()) {
        // Boost would write 0.4 as 4E-1.
        std::array<char, 32> digits{};
        out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value.get_double()).ptr);
    } else if (value.is_string()) {
        writeText(out, value.get_string());
    } else {
        out += json::serialize(value);
    }
}

void writeIndented(std::string& out, const json::value& value, std::size_t depth, bool unfold) {
    std::string flat;
    writeFlat(flat, value, " ");
    const std::size_t column = out.size() - (out.rfind('\n') + 1);
    const auto* object = value.if_object();
    const bool holdsSteps = object && object->contains("steps");
    if (value.is_primitive() || flat.size() == 2 ||
        (!unfold && !holdsSteps && column + flat.size() < lineWidth)) {
        out += flat;
        return;
    }
    const std::string indent = "\n" + std::string(2 * (depth + 1), ' ');
    out += object ? '{' : '[';
    if (object) {
        for (const auto& member : *object) {
            out.append(indent).append(json::serialize(member.key())).append(": ");
            writeIndented(out, member.value(), depth + 1, member.key() == "steps");
            out += ',';
        }
    } else {
        for (const auto& item : value.get_array()) {
            out += indent;
            writeIndented(out, item, depth + 1, false);
            out += ',';
        }
    }
    out.back() = '\n';
    out.append(2 * depth, ' ').append(object ? "}" : "]");
}

} // namespace

std::string textAt(const json::object& object, std::string_view key, std::string_view fallback) {
    const auto* value = object.if_contains(key);
    return value && value->is_string() ? std::string(value->get_string()) : std::string(fallback);
}

std::int64_t numberAt(const json::object& object, std::string_view key, std::int64_t fallback) {
    const auto* value = object.if_contains(key);
    if (!value)
        return fallback;
    boost::system::error_code error;
    const auto number = value->to_number<std::int64_t>(error);
    return error ? fallback : number;
}

bool flagAt(const json::object& object, std::string_view key, bool fallback) {
    const auto* value = object.if_contains(key);
    return value && value->is_bool() ? value->get_bool() : fallback;
}

const json::object& objectAt(const json::object& object, std::string_view key) {
    static const json::object none;
    const auto* value = object.if_contains(key);
    return value && value->is_object() ? value->get_object() : none;
}

const json::array& arrayAt(const json::object& object, std::string_view key) {
    static const json::array none;
    const auto* value = object.if_contains(key);
    return value && value->is_array() ? value->get_array() : none;
}

std::vector<std::string> textsAt(const json::object& object, std::string_view key) {
    if (const auto* value = object.if_contains(key); value && value->is_string())
        return {std::string(value->get_string())};
    std::vector<std::string> texts;
    for (const auto& item : arrayAt(object, key))
        if (item.is_string())
            texts.emplace_back(item.get_string());
    return texts;
}

json::array toArray(const std::vector<std::string>& texts) {
    json::array array;
    for (const auto& text : texts)
        array.emplace_back(text);
    return array;
}

void mergeInto(json::object& object, const json::object& more) {
    for (const auto& member : more)
        object[member.key()] = member.value();
}

json::value parseJson(std::string_view text) {
    boost::system::error_code error;
    json::parse_options options;
    options.max_depth = 128;
    json::value value = json::parse(text, error, {}, options);
    if (error == json::error::too_deep)
        throw badInput("nested more than 128 levels deep");
    if (error)
        throw badInput("not valid JSON: " + error.message());
    return value;
}

std::string compactJson(const json::value& value) {
    std::string out;
    writeFlat(out, value, "");
    return out;
}

std::string flatJson(const json::value& value) {
    std::string out;
    writeFlat(out, value, " ");
    return out;
}

std::string prettyJson(const json::value& value) {
    std::string out;
    writeIndented(out, value, 0, false);
    return out + "\n";
}

} // namespace reprise
