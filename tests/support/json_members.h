#pragma once

#include "formats/codec/json.h"

#include <vector>

namespace reprise::testing {

// Tests read replies by key, as a user's script does. A missing or mistyped member gives the fallback.
std::string textAt(const json::object& object, std::string_view key, std::string_view fallback = {});
std::int64_t numberAt(const json::object& object, std::string_view key, std::int64_t fallback = 0);
bool flagAt(const json::object& object, std::string_view key, bool fallback = false);
const json::object& objectAt(const json::object& object, std::string_view key);
const json::array& arrayAt(const json::object& object, std::string_view key);
/// A string, or an array of strings, as a list.
std::vector<std::string> textsAt(const json::object& object, std::string_view key);

json::array toArray(const std::vector<std::string>& texts);
void mergeInto(json::object& object, const json::object& more);

} // namespace reprise::testing
