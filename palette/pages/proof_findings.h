#pragma once

#include "palette/parts/controls.h"

namespace reprise::palette {

/// All that a proof has to tell besides its verdict, `contentWidth` wide. `accept` is given the number of a
/// proposed check that is clicked.
QWidget* makeFindings(const Proof& proof, const std::function<void(std::size_t)>& accept);

} // namespace reprise::palette
