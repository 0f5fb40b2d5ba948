#include "engine/tools/null_arguments.h"

#include <algorithm>
#include <array>

namespace reprise {
namespace {

/// The user names the members of these. To drop one would change what a target matches or a check expects.
constexpr auto dataFields =
    std::to_array<std::string_view>({"args", "cases", "env", "params", "properties", "row", "texts"});

void dropNulls(json::value& value);

void dropNullsBelow(json::object& object) {
    for (auto& member : object)
        if (std::ranges::count(dataFields, std::string_view(member.key())) == 0)
            dropNulls(member.value());
}

void dropNullMembers(json::object& object) {
    // Erasing from an object would change the order of its members.
    json::object kept;
    for (auto& member : object)
        if (!member.value().is_null())
            kept.emplace(member.key(), std::move(member.value()));
    object = std::move(kept);
}

void dropNulls(json::value& value) {
    if (json::array* items = value.if_array()) {
        std::ranges::for_each(*items, dropNulls);
    } else if (json::object* object = value.if_object()) {
        dropNullMembers(*object);
        dropNullsBelow(*object);
    }
}

} // namespace

void dropNullArguments(const std::string& tool, json::value& arguments) {
    json::object* given = arguments.if_object();
    const json::value* op = given ? given->if_contains("op") : nullptr;
    if (tool != "recording" || !op || *op != "edit")
        return dropNulls(arguments);
    dropNullMembers(*given);
    // Its `step` or `check` holds the fields to change, with null for one to remove.
    for (const char* name : {"step", "check"})
        if (json::value* changes = given->if_contains(name); changes && changes->is_object())
            dropNullsBelow(changes->get_object());
}

} // namespace reprise
