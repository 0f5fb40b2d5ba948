#pragma once

#include "formats/reports/cpp/expressions.h"

namespace reprise::cpp {

/// `.within(…)`, or nothing for no timeout.
std::string within(const std::optional<std::chrono::milliseconds>& timeout);
/// A check as one statement, which has several lines if it holds a table or an outline.
std::string expectation(const Expressions& expressions, const Check& check,
                        const std::optional<std::chrono::milliseconds>& timeout);

} // namespace reprise::cpp
