#include "recorder/capture/gestures.h"

#include "recorder/capture/subject.h"
#include "recorder/core/strings.h"
#include "recorder/tree/screen.h"

#include <QGuiApplication>
#include <QMimeData>
#include <QMouseEvent>
#include <QStyleHints>
#include <QUrl>

namespace reprise::probe {
namespace {

using namespace std::chrono_literals;

void addModifiers(json::object& step, Qt::KeyboardModifiers held) {
    QStringList names;
    for (const auto& [modifier, name] : {std::pair(Qt::ControlModifier, "Ctrl"),
                                         {Qt::AltModifier, "Alt"},
                                         {Qt::ShiftModifier, "Shift"},
                                         {Qt::MetaModifier, "Meta"}})
        if (held.testFlag(modifier))
            names << name;
    if (!names.isEmpty())
        step["modifiers"] = toJson(names);
}

/// Where in it matters, as in a canvas or a form.
bool isSurface(const Element& element) {
    static const QStringList roles{"widget", "window", "dialog", "subwindow", "section", "scroll", "mdi"};
    return roles.contains(element.role()) && !element.isDropZone();
}

json::object placeIn(const ElementPtr& element, QPoint global) {
    const json::object step = stepOn("click", element);
    return objectAt(isSurface(*element) ? atPoint(step, *element, global) : step, "target");
}

/// A click, a selection or a toggle may all turn out to be the start of a drag.
json::object dragFrom(const json::object& draft) {
    json::object step{{"action", "drag"}};
    for (const char* key : {"target", "button", "modifiers"})
        if (draft.contains(key))
            step[key] = draft.at(key);
    return step;
}

} // namespace

json::object clickStep(const ElementPtr& element, const QMouseEvent& event) {
    json::object step = stepOn("click", element);
    if (event.button() != Qt::LeftButton)
        step["button"] = event.button() == Qt::RightButton ? "right" : "middle";
    addModifiers(step, event.modifiers());
    return step;
}

json::object atPoint(json::object step, const Element& element, QPoint global) {
    const QPoint point = global - element.bounds().topLeft();
    step["target"].as_object()["point"] = json::array{std::max(point.x(), 0), std::max(point.y(), 0)};
    return step;
}

void Gestures::pressed(const ElementPtr& element, const QMouseEvent& event, QPoint global) {
    element_ = element;
    global_ = global;
    button_ = event.button();
    time_ = event.timestamp();
}

bool Gestures::takeSecondClick(const Element& element, const QMouseEvent& event, QPoint global) {
    const QStyleHints* hints = QGuiApplication::styleHints();
    const json::object* first = notebook_.draftOn(element);
    if (!first || textAt(*first, "action") != "click" || first->contains("count") ||
        event.button() != button_ ||
        event.timestamp() - time_ >= static_cast<quint64>(hints->mouseDoubleClickInterval()) ||
        (global - global_).manhattanLength() > hints->startDragDistance())
        return false;
    json::object twice = *first;
    twice["count"] = 2;
    notebook_.revise(std::move(twice));
    return true;
}

bool Gestures::hasMoved(QPoint global) const {
    return (global - global_).manhattanLength() > QGuiApplication::styleHints()->startDragDistance();
}

void Gestures::dragged(const ElementPtr& goal, QPoint global) {
    const json::object* draft = notebook_.draft();
    if (!draft || !draft->contains("target") || textAt(*draft, "action") == "drag")
        return;
    json::object step = dragFrom(*draft);
    if (goal)
        step["to"] = placeIn(goal, global);
    else
        step["by"] = json::array{global.x() - global_.x(), global.y() - global_.y()};
    if (const QString side = goal ? goal->sideAt(global) : QString(); !side.isEmpty())
        step["side"] = side.toStdString();
    notebook_.revise(std::move(step));
}

void Gestures::released() {
    const json::object* step = notebook_.draft();
    if (step && textAt(*step, "action") == "click" && !step->contains("count"))
        notebook_.end(std::chrono::milliseconds(QGuiApplication::styleHints()->mouseDoubleClickInterval()));
    else
        notebook_.end();
}

void Gestures::dropped(QWindow* window, const QDropEvent& event) {
    const QPoint global = window->mapToGlobal(event.position().toPoint());
    const ElementPtr goal = screen::elementAt(window, global);
    const json::object* draft = notebook_.draft();
    if (goal && event.source() && draft && draft->contains("target")) {
        dragged(goal, global);
        json::object step = *notebook_.draft();
        // What counts is what is held at the drop.
        addModifiers(step, event.modifiers());
        notebook_.revise(std::move(step));
        return notebook_.end();
    }
    QStringList files;
    for (const QUrl& url : event.source() ? QList<QUrl>() : event.mimeData()->urls())
        files << url.toLocalFile();
    if (!goal || files.isEmpty() || files.contains(QString()))
        return notebook_.write(gapStep("Dropped something that is neither a file nor an element of the app"));
    notebook_.write({{"action", "drop"}, {"target", placeIn(goal, global)}, {"path", toJson(files)}});
}

void Gestures::turnedWheel(const ElementPtr& element, const QWheelEvent& event, QPoint global) {
    const bool sideways = event.angleDelta().y() == 0;
    json::object step{{"action", "wheel"}, {"target", placeIn(element, global)}};
    addModifiers(step, event.modifiers());
    if (sideways)
        step["sideways"] = true;
    // Turns in one direction at one place are one step. A touchpad sends parts of a notch.
    json::object earlier = notebook_.draft() ? *notebook_.draft() : json::object();
    const auto notches = numberAt(earlier, "notches");
    earlier.erase("notches");
    wheelAngle_ += sideways ? event.angleDelta().x() : event.angleDelta().y();
    const int more = wheelAngle_ / 120;
    wheelAngle_ %= 120;
    if (more == 0)
        return;
    const bool continues = earlier == step && (more > 0) == (notches > 0);
    step["notches"] = more + (continues ? notches : 0);
    if (continues)
        notebook_.revise(std::move(step));
    else
        notebook_.begin(std::move(step));
    notebook_.end(800ms);
}

void Gestures::resized(const ElementPtr& element, QSize size) {
    json::object step = stepOn("resize", element);
    step["width"] = size.width();
    if (size.height() > 0)
        step["height"] = size.height();
    if (const json::object* draft = notebook_.draftOn(*element);
        draft && textAt(*draft, "action") == "resize")
        notebook_.revise(std::move(step));
    else
        notebook_.begin(std::move(step), element);
    notebook_.end(800ms);
}

void Gestures::hovered(const ElementPtr& element, const Element& revealed) {
    // A bare wrapper has no name of its own, and its first label is as good a place for the pointer.
    ElementPtr named = element->id().isEmpty() && element->isPlain() ? nullptr : element;
    walk(element, false, [&](const ElementPtr& inner) {
        if (!named && inner->role() == "label" && !inner->isPlain() &&
            inner->identity() != revealed.identity())
            named = inner;
    });
    notebook_.write(stepOn("hover", named ? named : element));
}

} // namespace reprise::probe
