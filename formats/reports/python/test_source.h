#pragma once

#include "formats/files/entry.h"

namespace reprise {

/// The test as a Python file for pytest and the package `reprise`. Equal tests give equal bytes.
std::string writePythonTest(const Test& test);

} // namespace reprise
