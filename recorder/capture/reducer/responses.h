#pragma once

#include "recorder/capture/reducer/gesture.h"

/// What the pointer and the wheel can do to an element, judged by its role and by its adapter's facts.
namespace reprise::capture {

/// What moving the pointer with a button down can do to an element.
enum class DragResponse {
    /// Nothing but what the click does.
    None,
    /// It is a button, which does nothing if the pointer is released outside it.
    CancelsOutside,
    /// It counts as a drag only once the pointer has left the element.
    DragsOutside,
    Drags,
};

/// What turning the wheel can do to an element.
enum class WheelResponse { Scrolls, ChangesValue, Custom };

/// Whether a click here switches the element between checked and unchecked, and does nothing else.
bool isPlainToggle(const PointerPressed& pressed);
/// Only a known control earns a click without its point.
bool dependsOnPoint(const PointerPressed& pressed);
DragResponse dragResponseOf(const PointerPressed& pressed);
WheelResponse wheelResponseOf(const WheelTurned& turned);
/// What an element of this role has been dragged onto. Nothing if it has only been moved by a distance.
std::optional<Destination> destinationOf(Role dragged, const std::optional<Landing>& landing);

} // namespace reprise::capture
