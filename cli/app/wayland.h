#pragma once

#include "cli/app/app_spec.h"

namespace reprise {

/// A headless compositor has no seat, and Qt 6.4's own input method then crashes in the first text field.
/// True if this environment leads to such a compositor, and names no other input method.
bool needsPlainInputMethod(const Environment& environment);

} // namespace reprise
