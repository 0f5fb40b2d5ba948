#pragma once

#include "formats/reports/report.h"

namespace reprise {

std::string writeJUnit(const std::vector<TestOutcome>& outcomes);

} // namespace reprise
