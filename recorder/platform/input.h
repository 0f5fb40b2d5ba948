#pragma once

#include "recorder/runtime/job.h"

#include <QDeadlineTimer>
#include <QEvent>
#include <QPointer>
#include <QWindow>

namespace reprise::probe {

/// A point in a top-level window.
struct WindowPoint {
    QPointer<QWindow> window;
    QPoint position;
};

struct Click {
    Qt::MouseButton button = Qt::LeftButton;
    int count = 1;
    Qt::KeyboardModifiers modifiers;
    /// If it is set, the button stays down at the last press until this gives true.
    const std::function<bool()>* mayRelease = nullptr;
    /// A finger takes the place of the left button.
    bool isTap = false;
};

struct Key {
    int code = 0;
    Qt::KeyboardModifiers modifiers;
    QString text;
};

class PaintPacer;
struct DrivenDrag;

/// What sending input must remember from one event to the next.
struct InputState {
    /// Qt tells a double click from two clicks by their timestamps, so ours run on a clock of their own.
    unsigned timestamp = 1;
    /// The type of the event that the probe is sending, until that has arrived.
    QEvent::Type sending = QEvent::None;
    bool lastWasReal = false;
    /// The window that Qt knows the pointer to be in. It is only compared, so it may dangle.
    const QObject* entered = nullptr;
    WindowPoint doubleClickAt;
    /// Until then, a press at that place would be the third of a triple click.
    QDeadlineTimer tripleClickEnds;
    /// Until then, a view adds a character to those that it has searched for.
    QDeadlineTimer searchEnds;
    /// Set while a step drags, and until the app has come back from its QDrag.
    std::weak_ptr<DrivenDrag> drag;
};

/// Input through Qt's own pipeline, so that modality, focus and shortcuts work as they do for a person.
/// The real pointer stays where it is.
namespace input {

void mouse(const WindowPoint& spot, QEvent::Type type, const Click& click);

/// Moves the pointer there so that the element gets its enter and hover events.
void hover(const WindowPoint& spot, const Click& click);
/// Makes it the focus window in this process only. Asking the window system would take the person's focus.
void giveFocus(QWindow* window);
/// Makes sure that a press there is not taken for a part of the last click.
Task<> separateGesture(Job& job, WindowPoint spot);
/// Waits until a view would take a character for the start of a new search.
Task<> awaitEndOfSearch(Job& job);
/// Lets this much time pass on the input's clock, and none in truth.
void advanceClock(std::chrono::milliseconds time);
/// A move with the button held, by default a slow one.
void dragTo(const WindowPoint& spot, const Click& click,
            std::chrono::milliseconds after = std::chrono::milliseconds(120));
/// The fingers at these points of the window all go down, move or lift.
void touch(QWindow* window, const std::vector<QPointF>& points, Qt::TouchPointState state,
           std::chrono::milliseconds after);
/// Waits with a button down until `isDone`, and lets the input's clock run meanwhile.
Task<> holdUntil(Job& job, const std::function<bool()>& isDone);
void wheel(const WindowPoint& spot, QPoint angle, const Click& click);
/// `aim` is called again in the same turn of the event loop as the press, and throws if the target has become
/// unreachable.
Task<> click(Job& job, const std::function<WindowPoint()>& aim, Click click);
Task<> press(Job& job, const std::function<QWindow*()>& window, Key key, PaintPacer* pacer = nullptr);

/// Sends one half of a key's stroke.
void key(QWindow* window, QEvent::Type type, const Key& key);

/// It leaves out the names of other keys.
Qt::KeyboardModifiers modifiersNamed(const std::vector<std::string>& names);
std::vector<Key> keysNamed(const std::string& keys);
/// Each key as it goes down while those before it are held.
std::vector<Key> heldKeysNamed(const std::vector<std::string>& names);
/// As a person types the text, so that a tab is the Tab key and a backspace erases.
std::vector<Key> keystrokesFor(const QString& text);
/// Whether what has the focus asks for hidden text, as a password field does.
bool focusHidesText();
/// One key a character.
std::vector<Key> keysFor(const QString& text);

/// Whether this is a person's input, as it reaches a window or fires a shortcut. Call it exactly once for
/// every event. It clears `InputState::sending` when the probe's own event arrives, so that real input in a
/// nested loop is not taken for the probe's.
bool isReal(const QObject* receiver, const QEvent* event);

} // namespace input
} // namespace reprise::probe
