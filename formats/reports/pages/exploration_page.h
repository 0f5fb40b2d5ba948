#pragma once

#include "formats/reports/exploration.h"

#include <map>

namespace reprise {

/// `traces` has the page of each finding's trace, by the finding's name. They go inside this page.
std::string explorationPage(const Exploration& exploration, const std::map<std::string, std::string>& traces);

} // namespace reprise
