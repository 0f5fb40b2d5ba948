#pragma once

#include "formats/base/refusal.h"
#include "formats/codec/json.h"
#include "formats/model/fields.h"

#include <functional>
#include <limits>
#include <memory>

namespace reprise {

/// Bad input, with the place of the fault as a JSON Pointer.
class SchemaError : public Refusal {
public:
    SchemaError(std::string pointer, const std::string& message)
        : Refusal(Reason::BadInput, message), pointer_(std::move(pointer)) {}

    const std::string& pointer() const { return pointer_; }

private:
    std::string pointer_;
};

struct Field;

/// What a JSON value may be. schemaOf<T>() in codec.h derives it from a type.
struct Schema {
    enum Kind : unsigned { Text = 1, Integer = 2, Number = 4, Flag = 8, List = 16, Object = 32 };

    unsigned kinds = 0;
    /// A named schema is written out once, and referred to elsewhere.
    std::string name;
    /// If there are any, a text must be one of them.
    Strings words;
    bool publishesWords = true;
    std::int64_t least = 0;
    std::int64_t most = std::numeric_limits<std::int32_t>::max();
    std::int64_t fewestItems = 0;
    /// The items of a list, or the values of an object that has no fixed fields.
    std::shared_ptr<const Schema> items;
    std::vector<Field> fields;
    /// An object has no members but `fields`.
    bool closed = false;

    /// Null if there is none.
    const Field* fieldNamed(std::string_view wanted) const;
};

/// Every start of the command line builds the schemas of all tools, so a field is cheap to copy. Its texts
/// must be static.
struct Field {
    Field(std::string_view name, Schema schema, std::string_view about = {}, bool required = false)
        : name(name), schema(std::make_shared<const Schema>(std::move(schema))), about(about),
          required(required) {}

    std::string_view name;
    std::shared_ptr<const Schema> schema;
    std::string_view about;
    bool required;
};

namespace schemas {

Schema text();
Schema flag();
Schema number();
Schema integer(std::int64_t least = 0, std::int64_t most = std::numeric_limits<std::int32_t>::max());
Schema oneOf(Strings words);
Schema listOf(Schema item, std::int64_t fewestItems = 0);
Schema mapOf(Schema value);
Schema anyObject();
Schema record(std::vector<Field> fields);
/// For schemas of different kinds.
Schema anyOf(const std::vector<Schema>& alternatives, std::string name = {});

} // namespace schemas

/// Throws SchemaError unless the value fits.
void requireFits(const json::value& value, const Schema& schema, const FieldPath& path = {});

/// As JSON Schema. `refer` may return a stand-in for a nested schema that has a name; null has it written
/// out.
json::object jsonSchema(const Schema& schema, const std::function<json::value(const Schema&)>& refer);

} // namespace reprise
