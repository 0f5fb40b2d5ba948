#pragma once

#include "formats/reports/report.h"

namespace reprise {

/// A suite's tests, failures first, with links to their traces. The page is to lie in `folder`.
std::string indexPage(const std::vector<TestOutcome>& outcomes, const std::string& folder);

} // namespace reprise
