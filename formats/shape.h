#pragma once

#include "formats/json.h"
#include "formats/refusal.h"

#include <functional>
#include <limits>
#include <memory>

namespace reprise {

/// Bad input, with the place of the fault as a JSON Pointer.
class ShapeError : public Refusal {
public:
    ShapeError(std::string pointer, const std::string& message)
        : Refusal("BAD_INPUT", message), pointer_(std::move(pointer)) {}
    const std::string& pointer() const { return pointer_; }

private:
    std::string pointer_;
};

struct Field;

/// What a JSON value may be. It is declared once; validation, field order, schemas and help derive from it.
struct Shape {
    enum Kind : unsigned { Text = 1, Integer = 2, Number = 4, Flag = 8, List = 16, Object = 32 };

    unsigned kinds = 0;
    /// A named shape is described once in a schema and referred to elsewhere.
    std::string name;
    std::vector<std::string> words;
    std::int64_t least = 0;
    std::int64_t most = std::numeric_limits<std::int32_t>::max();
    /// The items of a list, or the values of an object that has no fixed fields.
    std::shared_ptr<const Shape> items;
    std::vector<Field> fields;
    bool closed = false;
    /// Checks what the fields cannot say alone, and may rewrite the value. Throws Refusal.
    std::function<void(json::value&, const std::string& pointer)> rule;
};

struct Field {
    std::string name;
    Shape shape;
    std::string about;
    bool required = false;
};

namespace shapes {
Shape text();
Shape flag();
Shape number();
Shape integer(std::int64_t least = 0, std::int64_t most = std::numeric_limits<std::int32_t>::max());
Shape oneOf(std::vector<std::string> words);
Shape listOf(Shape item, std::int64_t least = 0);
Shape mapOf(Shape value);
Shape anyObject();
Shape record(std::vector<Field> fields);
/// For shapes of different kinds.
Shape either(Shape first, const Shape& second);
} // namespace shapes

/// The value with its fields in declared order. Throws ShapeError.
json::value conform(const json::value& value, const Shape& shape, const std::string& pointer = {});

/// `refer` may return a stand-in for a nested shape that has a name; null has it written out.
json::object jsonSchema(const Shape& shape, const std::function<json::value(const Shape&)>& refer);

} // namespace reprise
