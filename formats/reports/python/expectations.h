#pragma once

#include "formats/reports/python/expressions.h"

namespace reprise::python {

/// A statement for each thing that the check says.
std::vector<Code> expectations(const Expressions& expressions, const Check& check, const Timeout& timeout);

} // namespace reprise::python
