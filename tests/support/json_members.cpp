#include "tests/support/json_members.h"

namespace reprise::testing {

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

} // namespace reprise::testing
