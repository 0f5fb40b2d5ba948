#pragma once

#include "formats/codec/json.h"
#include "formats/reports/report.h"

/// results.json, which `reprise test` writes and `reprise merge` reads.
namespace reprise {

/// Every such file holds this, by which it is told from a user's own file with the same name.
constexpr std::string_view resultsMark = "\"shards\"";

json::value encodeReport(const SuiteReport& report);
/// Throws Refusal.
SuiteReport decodeReport(std::string_view bytes, const std::string& fileName);

} // namespace reprise
