#include "formats/codec/schema.h"

#include "formats/base/text.h"

#include <array>

namespace reprise {
namespace {

struct KindName {
    Schema::Kind kind;
    const char* inJsonSchema;
    const char* inMessages;
};

constexpr std::array<KindName, 6> kindNames{{{Schema::Text, "string", "text in quotes"},
                                             {Schema::Integer, "integer", "a whole number"},
                                             {Schema::Number, "number", "a number"},
                                             {Schema::Flag, "boolean", "true or false"},
                                             {Schema::List, "array", "a list [...]"},
                                             {Schema::Object, "object", "an object {...}"}}};

std::string subjectAt(const FieldPath& path) {
    if (!path.parent)
        return "the input";
    return path.isItem ? "an item of " + subjectAt(*path.parent) : inQuotes(path.name);
}

SchemaError faultAt(const FieldPath& path, const std::string& predicate) {
    return {path.pointer(), subjectAt(path) + " " + predicate};
}

void requireKnownWord(std::string_view word, const Schema& schema, const FieldPath& path) {
    if (!schema.words.empty() && std::ranges::find(schema.words, word) == schema.words.end())
        throw faultAt(path,
                      "cannot be " + inQuotes(clipped(word, 60)) + ". " + suggestion(word, schema.words));
}

void requireInRange(const json::value& value, const Schema& schema, const FieldPath& path) {
    boost::system::error_code error;
    const auto number = value.to_number<std::int64_t>(error);
    if (error || number < schema.least || number > schema.most)
        throw faultAt(path, "must be a whole number from " + std::to_string(schema.least) + " to " +
                                std::to_string(schema.most) + ".");
}

void requireItems(const json::array& items, const Schema& schema, const FieldPath& path) {
    if (std::ssize(items) < schema.fewestItems)
        throw faultAt(path, "needs at least " + counted(schema.fewestItems, "item") + ".");
    for (std::size_t index = 0; index < items.size(); ++index)
        requireFits(items[index], *schema.items, path.item(index));
}

SchemaError unknownField(std::string_view name, const Schema& schema, const FieldPath& path) {
    Strings known;
    for (const auto& field : schema.fields)
        known.emplace_back(field.name);
    return {path.member(name).pointer(), "unknown field " + inQuotes(name) + ". " + suggestion(name, known)};
}

void requireMembers(const json::object& object, const Schema& schema, const FieldPath& path) {
    for (const auto& member : object) {
        if (schema.closed && !schema.fieldNamed(member.key()))
            throw unknownField(member.key(), schema, path);
        if (!schema.closed && schema.items)
            requireFits(member.value(), *schema.items, path.member(member.key()));
    }
    for (const auto& field : schema.fields) {
        if (const auto* value = object.if_contains(field.name))
            requireFits(*value, *field.schema, path.member(field.name));
        else if (field.required)
            throw SchemaError(path.pointer(),
                              "missing field " + inQuotes(field.name) +
                                  (field.about.empty() ? "." : ": " + std::string(field.about)));
    }
}

} // namespace

const Field* Schema::fieldNamed(std::string_view wanted) const {
    const auto found = std::ranges::find(fields, wanted, &Field::name);
    return found == fields.end() ? nullptr : &*found;
}

namespace schemas {

Schema text() {
    return {.kinds = Schema::Text};
}

Schema flag() {
    return {.kinds = Schema::Flag};
}

Schema number() {
    return {.kinds = Schema::Number};
}

Schema integer(std::int64_t least, std::int64_t most) {
    return {.kinds = Schema::Integer, .least = least, .most = most};
}

Schema oneOf(Strings words) {
    return {.kinds = Schema::Text, .words = std::move(words)};
}

Schema listOf(Schema item, std::int64_t fewestItems) {
    return {.kinds = Schema::List,
            .fewestItems = fewestItems,
            .items = std::make_shared<const Schema>(std::move(item))};
}

Schema mapOf(Schema value) {
    return {.kinds = Schema::Object, .items = std::make_shared<const Schema>(std::move(value))};
}

Schema anyObject() {
    return {.kinds = Schema::Object};
}

Schema record(std::vector<Field> fields) {
    return {.kinds = Schema::Object, .fields = std::move(fields), .closed = true};
}

Schema anyOf(const std::vector<Schema>& alternatives, std::string name) {
    Schema any{.name = std::move(name)};
    for (const auto& alternative : alternatives) {
        any.kinds |= alternative.kinds;
        if (alternative.kinds & Schema::Integer) {
            any.least = alternative.least;
            any.most = alternative.most;
        }
        if (alternative.kinds & Schema::Text)
            any.words = alternative.words;
        if (alternative.items)
            any.items = alternative.items;
        if (alternative.closed) {
            any.fields = alternative.fields;
            any.closed = true;
        }
    }
    if (any.kinds & Schema::Number)
        any.kinds &= ~Schema::Integer;
    // JSON Schema's `enum` would rule out the other kinds.
    any.publishesWords = false;
    return any;
}

} // namespace schemas

void requireFits(const json::value& value, const Schema& schema, const FieldPath& path) {
    const auto allows = [&](Schema::Kind kind) { return (schema.kinds & kind) != 0; };
    if ((value.is_bool() && allows(Schema::Flag)) || (value.is_number() && allows(Schema::Number)))
        return;
    if (value.is_string() && allows(Schema::Text))
        return requireKnownWord(value.get_string(), schema, path);
    if (value.is_number() && allows(Schema::Integer))
        return requireInRange(value, schema, path);
    if (value.is_array() && allows(Schema::List))
        return requireItems(value.get_array(), schema, path);
    if (value.is_object() && allows(Schema::Object))
        return requireMembers(value.get_object(), schema, path);

    Strings wanted;
    for (const auto& name : kindNames)
        if (allows(name.kind))
            wanted.emplace_back(name.inMessages);
    throw faultAt(path, "must be " + joined(wanted, " or ") + ".");
}

json::object jsonSchema(const Schema& schema, const std::function<json::value(const Schema&)>& refer) {
    const auto nested = [&](const Schema& inner) {
        const json::value standIn = inner.name.empty() ? json::value() : refer(inner);
        return standIn.is_object() ? standIn.get_object() : jsonSchema(inner, refer);
    };
    json::array types;
    for (const auto& name : kindNames)
        if (schema.kinds & name.kind)
            types.emplace_back(name.inJsonSchema);

    json::object written;
    written["type"] = types.size() == 1 ? types.front() : json::value(types);
    if (!schema.words.empty() && schema.publishesWords)
        written["enum"] = json::array(schema.words.begin(), schema.words.end());
    if (schema.items)
        written[schema.kinds & Schema::List ? "items" : "additionalProperties"] = nested(*schema.items);
    if (!schema.closed)
        return written;

    json::object properties;
    json::array required;
    for (const auto& field : schema.fields) {
        auto property = nested(*field.schema);
        if (!field.about.empty())
            property["description"] = field.about;
        properties[field.name] = std::move(property);
        if (field.required)
            required.emplace_back(field.name);
    }
    written["properties"] = std::move(properties);
    if (!required.empty())
        written["required"] = std::move(required);
    written["additionalProperties"] = false;
    return written;
}

} // namespace reprise
