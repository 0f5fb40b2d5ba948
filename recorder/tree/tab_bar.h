#pragma once

#include "recorder/tree/element.h"

namespace reprise::probe {

/// Selects the one of a bar's tabs that has this title.
Task<> selectTab(Job& job, const Element& bar, Elements tabs, QString title);

} // namespace reprise::probe
