#include "formats/codec/portable_schema.h"

namespace reprise {
namespace {

bool keywordAppliesTo(std::string_view keyword, const json::value& type) {
    if (keyword == "items")
        return type == "array";
    if (keyword == "properties" || keyword == "required" || keyword == "additionalProperties")
        return type == "object";
    return true;
}

json::object splitByType(const json::object& schema) {
    json::array alternatives;
    for (const json::value& type : schema.at("type").as_array()) {
        json::object alternative;
        for (const auto& [keyword, value] : schema)
            if (keywordAppliesTo(keyword, type) && (keyword != "description" || alternatives.empty()))
                alternative[keyword] = keyword == "type" ? type : value;
        alternatives.emplace_back(std::move(alternative));
    }
    json::object choice;
    choice["anyOf"] = std::move(alternatives);
    return choice;
}

} // namespace

json::object portableSchema(json::object schema, OtherMembers others) {
    if (others == OtherMembers::LeftOut)
        schema.erase("additionalProperties");
    const auto convert = [others](json::value& inner) {
        inner = portableSchema(std::move(inner.as_object()), others);
    };
    for (const char* keyword : {"items", "additionalProperties"})
        if (json::value* inner = schema.if_contains(keyword); inner && inner->is_object())
            convert(*inner);
    if (json::value* properties = schema.if_contains("properties"))
        for (auto& property : properties->as_object())
            convert(property.value());
    return schema.at("type").is_array() ? splitByType(schema) : schema;
}

} // namespace reprise
