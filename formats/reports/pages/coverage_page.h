#pragma once

#include "formats/reports/coverage.h"

namespace reprise {

/// A picture of each screen with its untouched controls boxed, and the menu entries as a list.
std::string coveragePage(const Coverage& coverage);

} // namespace reprise
