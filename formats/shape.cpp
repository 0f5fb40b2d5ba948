#include "formats/shape.h"

#include "formats/text.h"

#include <algorithm>
#include <array>

namespace reprise {
namespace {

struct KindName {
    Shape::Kind kind;
    const char* schema;
    const char* words;
};
constexpr std::array<KindName, 6> kindNames{{{Shape::Text, "string", "text in quotes"},
                                             {Shape::Integer, "integer", "a whole number"},
                                             {Shape::Number, "number", "a number"},
                                             {Shape::Flag, "boolean", "true or false"},
                                             {Shape::List, "array", "a list [...]"},
                                             {Shape::Object, "object", "an object {...}"}}};

std::string subject(const std::string& pointer) {
    if (pointer.empty())
        return "the input";
    const auto slash = pointer.rfind('/');
    const std::string last = pointer.substr(slash + 1);
    const bool isIndex = last.find_first_not_of("0123456789") == std::string::npos;
    return isIndex ? "an item of " + subject(pointer.substr(0, slash)) : inQuotes(last);
}

json::value conformRecord(const json::object& object, const Shape& shape, const std::string& pointer) {
    for (const auto& member : object) {
        if (std::ranges::any_of(shape.fields, [&](const Field& field) { return field.name == member.key(); }))
            continue;
        std::vector<std::string> known;
        known.reserve(shape.fields.size());
        for (const auto& field : shape.fields)
            known.push_back(field.name);
        const std::string key(member.key());
        throw ShapeError(std::string(pointer).append("/").append(key),
                         "unknown field " + inQuotes(key) + ". " + suggestion(key, known));
    }
    json::object ordered;
    for (const auto& field : shape.fields) {
        if (const auto* value = object.if_contains(field.name))
            ordered[field.name] = conform(*value, field.shape, pointer + "/" + field.name);
        else if (field.required)
            throw ShapeError(pointer, "missing field " + inQuotes(field.name) +
                                          (field.about.empty() ? "." : ": " + field.about));
    }
    return ordered;
}

json::value conformKind(const json::value& value, const Shape& shape, const std::string& pointer) {
    if (value.is_string() && (shape.kinds & Shape::Text)) {
        const std::string word(value.get_string());
        if (!shape.words.empty() && std::ranges::find(shape.words, word) == shape.words.end())
            throw ShapeError(pointer, subject(pointer) + " cannot be " + inQuotes(clipped(word, 60)) + ". " +
                                          suggestion(word, shape.words));
        return value;
    }
    if ((value.is_bool() && (shape.kinds & Shape::Flag)) ||
        (value.is_number() && (shape.kinds & Shape::Number)))
        return value;
    if (value.is_number() && (shape.kinds & Shape::Integer)) {
        boost::system::error_code error;
        const auto number = value.to_number<std::int64_t>(error);
        if (error || number < shape.least || number > shape.most)
            throw ShapeError(pointer, subject(pointer) + " must be a whole number from " +
                                          std::to_string(shape.least) + " to " + std::to_string(shape.most) +
                                          ".");
        return number;
    }
    if (value.is_array() && (shape.kinds & Shape::List)) {
        if (shape.kinds == Shape::List && std::ssize(value.get_array()) < shape.least)
            throw ShapeError(pointer,
                             subject(pointer) + " needs at least " + counted(shape.least, "item") + ".");
        json::array items;
        for (const auto& item : value.get_array())
            items.push_back(conform(item, *shape.items, pointer + "/" + std::to_string(items.size())));
        return items;
    }
    if (value.is_object() && (shape.kinds & Shape::Object)) {
        if (shape.closed)
            return conformRecord(value.get_object(), shape, pointer);
        json::object members = value.get_object();
        if (shape.items)
            for (auto& member : members)
                member.value() =
                    conform(member.value(), *shape.items, pointer + "/" + std::string(member.key()));
        return members;
    }
    std::vector<std::string> wanted;
    for (const auto& name : kindNames)
        if (shape.kinds & name.kind)
            wanted.emplace_back(name.words);
    throw ShapeError(pointer, subject(pointer) + " must be " + joined(wanted, " or ") + ".");
}

} // namespace

namespace shapes {

Shape text() {
    return {.kinds = Shape::Text};
}
Shape flag() {
    return {.kinds = Shape::Flag};
}
Shape number() {
    return {.kinds = Shape::Number};
}
Shape integer(std::int64_t least, std::int64_t most) {
    return {.kinds = Shape::Integer, .least = least, .most = most};
}
Shape oneOf(std::vector<std::string> words) {
    return {.kinds = Shape::Text, .words = std::move(words)};
}
Shape listOf(Shape item, std::int64_t least) {
    return {.kinds = Shape::List, .least = least, .items = std::make_shared<const Shape>(std::move(item))};
}
Shape mapOf(Shape value) {
    return {.kinds = Shape::Object, .items = std::make_shared<const Shape>(std::move(value))};
}
Shape anyObject() {
    return {.kinds = Shape::Object};
}
Shape record(std::vector<Field> fields) {
    return {.kinds = Shape::Object, .fields = std::move(fields), .closed = true};
}
Shape either(Shape first, const Shape& second) {
    first.kinds |= second.kinds;
    if (second.kinds & Shape::Integer) {
        first.least = second.least;
        first.most = second.most;
    }
    if (second.items)
        first.items = second.items;
    return first;
}

} // namespace shapes

json::value conform(const json::value& value, const Shape& shape, const std::string& pointer) {
    json::value result = conformKind(value, shape, pointer);
    try {
        if (shape.rule)
            shape.rule(result, pointer);
    } catch (const ShapeError&) {
        throw;
    } catch (const Refusal& refusal) {
        throw ShapeError(pointer, refusal.what());
    }
    return result;
}

json::object jsonSchema(const Shape& shape, const std::function<json::value(const Shape&)>& refer) {
    const auto nested = [&](const Shape& inner) {
        const json::value standIn = inner.name.empty() ? json::value() : refer(inner);
        return standIn.is_object() ? standIn.get_object() : jsonSchema(inner, refer);
    };
    json::array types;
    for (const auto& name : kindNames)
        if (shape.kinds & name.kind)
            types.emplace_back(name.schema);
    json::object schema;
    schema["type"] = types.size() == 1 ? types.front() : json::value(types);
    if (!shape.words.empty())
        schema["enum"] = toArray(shape.words);
    if (shape.items)
        schema[shape.kinds & Shape::List ? "items" : "additionalProperties"] = nested(*shape.items);
    if (!shape.closed)
        return schema;
    json::object properties;
    json::array required;
    for (const auto& field : shape.fields) {
        json::object property = nested(field.shape);
        if (!field.about.empty())
            property["description"] = field.about;
        properties[field.name] = std::move(property);
        if (field.required)
            required.emplace_back(field.name);
    }
    schema["properties"] = std::move(properties);
    if (!required.empty())
        schema["required"] = std::move(required);
    schema["additionalProperties"] = false;
    return schema;
}

} // namespace reprise
