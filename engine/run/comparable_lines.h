#pragma once

#include "engine/run/secret_mask.h"
#include "formats/model/placeholders.h"
#include "formats/model/screen_lines.h"

namespace reprise {

/// With names in place of the run's folder and its id, which are others in each run.
std::vector<ScreenLine> withRunNamed(std::vector<ScreenLine> lines, const Variables& variables);
std::vector<ScreenLine> maskedLines(std::vector<ScreenLine> lines, const SecretMask& mask);

} // namespace reprise
