#pragma once

namespace reprise {

/// One notch of a mouse wheel, in the eighths of a degree of QWheelEvent::angleDelta.
inline constexpr int anglePerNotch = 120;

} // namespace reprise
