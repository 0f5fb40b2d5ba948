#pragma once

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <boost/json/value.hpp>

#include <string>
#include <string_view>

namespace reprise {

namespace json = boost::json;

/// Throws Refusal for anything but well-formed JSON.
json::value parseJson(std::string_view text);
std::string compactJson(const json::value& value);
/// On one line, with a space after each comma and colon.
std::string flatJson(const json::value& value);
/// Indented, with whatever fits kept on one line. Equal values give equal bytes.
std::string prettyJson(const json::value& value);
/// The value as prettyJson writes it when it is this member of a file.
std::string prettyMember(const std::string& name, const json::value& value);

} // namespace reprise
