#include "formats/codec/json.h"

#include "formats/base/refusal.h"
#include "formats/base/text.h"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include <algorithm>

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
        out += shortestDigits(value.get_double());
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

std::string prettyMember(const std::string& name, const json::value& value) {
    const std::string start = "  \"" + name + "\": ";
    std::string out = start;
    writeIndented(out, value, 1, false);
    return out.substr(start.size());
}

std::string prettyJson(const json::value& value) {
    std::string out;
    writeIndented(out, value, 0, false);
    return out + "\n";
}

} // namespace reprise
