#pragma once

#include "formats/codec/json.h"
#include "formats/files/entry.h"

namespace reprise {

constexpr std::int64_t testFileVersion = 2;

/// Throws Refusal with the file, line and step of the first fault.
Test readTestFile(std::string_view bytes, const std::string& fileName);
/// For a test that is already JSON. Throws Refusal with the step of the first fault.
Test readTest(const json::value& value);
/// With the version in its header, or else the newest. Equal tests give equal bytes. Throws Refusal if the
/// test has no steps, or a header that is not valid.
std::string writeTestFile(const Test& test);

/// The name in its header, or else that of its file, if it came from one. With one case, it is NAME[case].
std::string testNameOf(const TestHeader& header, const std::string& file, const char* ifUnnamed = "test");

/// Those that it `requires`, and those that carried its steps out when they were recorded.
Strings pluginsNeededBy(const TestHeader& header, std::span<const Entry> entries);

/// As JSON Schema.
json::value testFileSchema();

} // namespace reprise
