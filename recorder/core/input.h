#pragma once

#include "recorder/core/job.h"

#include <QPointer>
#include <QWindow>

namespace reprise::probe {

/// A point in a top-level window.
struct Spot {
    QPointer<QWindow> window;
    QPoint position;
};

struct Click {
    Qt::MouseButton button = Qt::LeftButton;
    int count = 1;
    Qt::KeyboardModifiers modifiers;
};

struct Key {
    int code = 0;
    Qt::KeyboardModifiers modifiers;
    QString text;
};

/// Input through Qt's own pipeline, so that modality, focus and shortcuts work as they do for a person.
/// The real pointer stays where it is.
namespace input {

void mouse(const Spot& spot, QEvent::Type type, const Click& click);

/// Moves the pointer there in a way that every element on the way hears of.
void hover(const Spot& spot, const Click& click);
/// In this process only: asking the window system would take the person's focus.
void giveFocus(QWindow* window);
/// The next press is not the second of a double click.
void separateGesture();
/// A slow move with the button held.
void dragTo(const Spot& spot, const Click& click);
void wheel(const Spot& spot, QPoint angle, const Click& click);
/// `aim` is asked again in the very turn of the press, and throws if the target has become unreachable.
Task<> click(Job& job, const std::function<Spot()>& aim, Click click);
Task<> press(Job& job, const std::function<QWindow*()>& window, Key key);

Qt::KeyboardModifiers modifiersNamed(const std::vector<std::string>& names);
std::vector<Key> keysNamed(const std::string& keys);
/// One key a character.
std::vector<Key> keysFor(const QString& text);

/// Whether this is a person's input, as it reaches a window or fires a shortcut. Ask once for every event:
/// what is sent from here leaves a mark that its event uses up, so real input in a nested loop is not taken
/// for ours.
bool isReal(const QObject* receiver, const QEvent* event);

} // namespace input
} // namespace reprise::probe
