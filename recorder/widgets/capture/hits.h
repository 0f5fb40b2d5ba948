#pragma once

#include "recorder/capture/reducer/gesture.h"
#include "recorder/ui/element.h"

class QAbstractButton;
class QWidget;

/// What the pointer has hit, and how that takes it.
namespace reprise::probe {

struct Hit {
    ElementPtr element;
    capture::Part part = capture::Part::Body;
};

/// `widget` is the one that gets the press.
Hit hitTest(QWidget* widget, QPoint global);
capture::PointerTraits pointerTraitsOf(const Hit& hit, const QWidget* widget, QPoint global);
/// Whether no step could scroll it to its target, so that the person's scrolling must be replayed.
bool scrollsByItsOwnRules(const Element& element);
/// Null unless the element is a whole button.
QAbstractButton* buttonBehind(const Element& element);

/// Whether it is a spin box that takes a step of its value at once, and may take typing only when that is
/// finished. No `type` can stand for its arrows.
bool stepsSoonerThanTyping(const Element& element);

} // namespace reprise::probe
