#pragma once

#include "recorder/core/job.h"
#include "recorder/tree/refs.h"

/// The requests that only look. Each gives its result, or throws Failure.
namespace reprise::probe {

inline const json::object& argumentsOf(const Job& job) {
    return objectAt(job.request(), "arguments");
}

Task<json::object> snapshot(Job& job, Refs& refs);
Task<json::object> read(Job& job, Refs& refs);
Task<json::object> screenshot(Job& job, Refs& refs);
Task<json::object> readClipboard(Job& job, Refs& refs);
Task<json::object> readFileChooser(Job& job, Refs& refs);
Task<json::object> matches(Job& job, Refs& refs);

} // namespace reprise::probe
