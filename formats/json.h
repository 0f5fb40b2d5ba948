#pragma once

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <boost/json/value.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

namespace json = boost::json;

// Readers for objects that were validated earlier: a missing or mistyped member gives the fallback.
std::string textAt(const json::object& object, std::string_view key, std::string_view fallback = {});
std::int64_t numberAt(const json::object& object, std::string_view key, std::int64_t fallback = 0);
bool flagAt(const json::object& object, std::string_view key, bool fallback = false);
const json::object& objectAt(const json::object& object, std::string_view key);
const json::array& arrayAt(const json::object& object, std::string_view key);
/// A string, or an array of strings, as a list.
std::vector<std::string> textsAt(const json::object& object, std::string_view key);

json::array toArray(const std::vector<std::string>& texts);
void mergeInto(json::object& object, const json::object& more);

/// Throws Refusal for anything but well-formed JSON.
json::value parseJson(std::string_view text);
std::string compactJson(const json::value& value);
/// On one line, with a space after each comma and colon.
std::string flatJson(const json::value& value);
/// Indented, with whatever fits kept on one line. Equal values give equal bytes.
std::string prettyJson(const json::value& value);

} // namespace reprise
