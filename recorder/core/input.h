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

/// `aim` is asked again in the very turn of the press, and throws if the target has become unreachable.
Task<> click(Job& job, const std::function<Spot()>& aim, Click click);
Task<> press(Job& job, const std::function<QWindow*()>& window, Key key);

Qt::KeyboardModifiers modifiersNamed(const std::vector<std::string>& names);
std::vector<Key> keysNamed(const std::string& keys);
/// One key a character.
std::vector<Key> keysFor(const QString& text);

/// Whether an input event that has reached a window was sent from here. Ask for every such event: the mark
/// is used up by the first one, so real input inside a nested loop is not taken for ours.
bool isSynthetic();

} // namespace input
} // namespace reprise::probe
