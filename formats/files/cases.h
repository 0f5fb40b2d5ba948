#pragma once

#include "formats/codec/json.h"
#include "formats/files/entry.h"

/// The `cases` of a test. Each is a test of its own, whose header has that case alone.
namespace reprise {

std::string caseNameOf(const Parameters& values);
/// Empty unless the header has exactly one case.
std::string soleCaseOf(const TestHeader& header);
/// A header for each case. A test with no cases has only its own.
std::vector<TestHeader> headersOfCases(const TestHeader& header);

/// Whether `app.command` or `app.env` uses a `${case.KEY}`.
bool dependsOnCase(const AppConfig& app);
/// Fills in `${case.KEY}` in a word of a command, where any other `${...}` may be a shell's. Throws Refusal
/// for a key that the case lacks.
std::string withCaseValues(std::string_view word, const Variables& values);

/// Throws SchemaError for a case without a name of its own, or one that lacks a key that the test uses.
/// `file` is the JSON that the test was read from.
void requireUsableCases(const Test& test, const json::value& file);

} // namespace reprise
