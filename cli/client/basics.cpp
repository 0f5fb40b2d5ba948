#include "cli/client/inside.h"

#include "formats/base/pattern.h"
#include "formats/base/text.h"

#include <cmath>
#include <ostream>

namespace reprise {
inline namespace client {
namespace {

json::value parsedAs(const Value& value, bool (json::value::*fits)() const noexcept, const char* kind) {
    json::value parsed = parseJson(value.json());
    if (!(parsed.*fits)())
        throw std::runtime_error("expected " + std::string(kind) + ", but the value is " +
                                 clipped(value.json(), 200));
    return parsed;
}

} // namespace

Failure::Failure(Where where, std::string reason, std::string report)
    : std::runtime_error(std::string(where.file) + ":" + std::to_string(where.line) + ": " + report),
      where(where), reason(std::move(reason)), report(std::move(report)) {}

Failure::~Failure() = default;

Value::Value(double number) : json_(std::isfinite(number) ? compactJson(number) : "null") {}

Value::Value(const std::string& text) : json_(compactJson(json::value(validUtf8(text)))) {}

Value Value::parse(std::string_view json) {
    Value value;
    value.json_ = compactJson(parseJson(json));
    return value;
}

Value Value::operator[](std::string_view key) const {
    const json::value whole = parseJson(json_);
    return whole.is_object() && whole.get_object().contains(key) ? valueOf(whole.at(key)) : Value();
}

Value Value::operator[](std::size_t index) const {
    const json::value whole = parseJson(json_);
    return whole.is_array() && index < whole.get_array().size() ? valueOf(whole.at(index)) : Value();
}

std::size_t Value::size() const {
    const json::value whole = parsedAs(*this, &json::value::is_structured, "a list or an object");
    return whole.is_array() ? whole.get_array().size() : whole.get_object().size();
}

bool Value::as_bool() const {
    return parsedAs(*this, &json::value::is_bool, "true or false").get_bool();
}

long long Value::as_int() const {
    return parsedAs(*this, &json::value::is_int64, "a whole number").get_int64();
}

double Value::as_double() const {
    return parsedAs(*this, &json::value::is_number, "a number").to_number<double>();
}

std::string Value::as_string() const {
    return std::string(parsedAs(*this, &json::value::is_string, "text").get_string());
}

std::ostream& operator<<(std::ostream& out, const Value& value) {
    return out << value.json();
}

std::string quote_pattern(std::string_view text) {
    return Pattern::quote(text);
}

Value valueOf(const json::value& value) {
    return Value::parse(compactJson(value));
}

json::value jsonOf(const Value& value) {
    return parseJson(value.json());
}

json::value jsonOf(const Fields& fields) {
    OrderedMap<json::value> members;
    for (const auto& [name, value] : fields)
        members[name] = jsonOf(value);
    return toJsonValue(members);
}

} // namespace client
} // namespace reprise
