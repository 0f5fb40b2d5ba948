#pragma once

#include "formats/files/entry.h"

namespace reprise {

/// The test as a C++ file for doctest and the client library. Equal tests give equal bytes.
std::string writeCppTest(const Test& test);

} // namespace reprise
