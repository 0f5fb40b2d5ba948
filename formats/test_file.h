#pragma once

#include "formats/entry.h"

namespace reprise {

constexpr std::int64_t testFileVersion = 1;

/// Throws Refusal with the file, line and step of the first fault.
Test readTestFile(std::string_view bytes, const std::string& fileName);
/// For a test that is already JSON. Throws Refusal with the step of the first fault.
Test readTest(const json::value& value);

/// Equal tests give equal bytes.
std::string writeTestFile(const Test& test);

json::object testFileSchema();

} // namespace reprise
