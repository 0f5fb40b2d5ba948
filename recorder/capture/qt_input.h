#pragma once

#include "recorder/capture/reducer/gesture.h"

#include <QPoint>

class QEvent;
class QKeyEvent;
class QKeySequence;
class QObject;
class QInputEvent;
class QWheelEvent;

/// Qt's input events in the terms of gestures.
namespace reprise::probe {

/// A press, a release, a double click or a move.
bool isMouseEvent(const QEvent* event);
/// A press, a release, or the override with which Qt asks before it looks for a shortcut.
bool isKeyEvent(const QEvent* event);
/// A press, a release or a turn of the wheel.
bool isPointerInput(const QEvent* event);
/// Whether it is the event in which an input method commits text.
bool commitsText(const QEvent* event);
capture::Position positionOf(QPoint global);
capture::HeldKeys heldKeysOf(Qt::KeyboardModifiers modifiers);
capture::Pointer pointerOf(const QInputEvent& event, QPoint global);
capture::WheelTurned wheelTurnOf(const QWheelEvent& event, QPoint global, capture::ElementFacts element,
                                 capture::WheelTraits traits);

/// The keys as a `press` step spells them.
std::string chordOf(const QKeySequence& keys);
/// A character that goes to a password field is left unspelt, and kept only as a Secret.
capture::Key keyOf(const QKeyEvent& event, const std::optional<capture::Focus>& focus);
bool isEnter(int key);
/// Whether the receiver of a Shortcut event belongs to Qt Quick. Each adapter reports only its own.
bool isQuickShortcut(const QObject* receiver);

} // namespace reprise::probe
