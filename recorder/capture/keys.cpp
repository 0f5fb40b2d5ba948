#include "recorder/capture/keys.h"

#include "formats/refusal.h"
#include "formats/steps/keys.h"
#include "formats/steps/target.h"
#include "recorder/capture/subject.h"
#include "recorder/tree/durable.h"
#include "recorder/tree/screen.h"

#include <QKeyEvent>

namespace reprise::probe {
namespace {

/// Whether a field takes this key to change its text or move within it.
bool edits(const QKeyEvent& event) {
    for (const auto standard : {QKeySequence::SelectAll, QKeySequence::Copy, QKeySequence::Cut,
                                QKeySequence::Paste, QKeySequence::Undo, QKeySequence::Redo,
                                QKeySequence::DeleteEndOfLine, QKeySequence::DeleteCompleteLine})
        if (event.matches(standard))
            return true;
    const QList<int> keys{Qt::Key_Backspace, Qt::Key_Delete, Qt::Key_Left,  Qt::Key_Right,
                          Qt::Key_Home,      Qt::Key_End,    Qt::Key_Insert};
    return isText(event) || keys.contains(event.key());
}

} // namespace

bool isModifier(int key) {
    return (key >= Qt::Key_Shift && key <= Qt::Key_ScrollLock) || key == Qt::Key_AltGr ||
           key == Qt::Key_Super_L || key == Qt::Key_Super_R ||
           (key >= Qt::Key_Multi_key && key <= Qt::Key_Dead_Longsolidusoverlay);
}

bool isText(const QKeyEvent& event) {
    return !event.text().isEmpty() &&
           (event.text().front().isPrint() || event.text().front().isSurrogate()) &&
           !event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
}

QString spelt(const QKeySequence& keys) {
    return keys.toString(QKeySequence::PortableText)
        .replace("Num+", "")
        .replace("Shift+Backtab", "Shift+Tab")
        .replace("Return", "Enter");
}

QString spelt(const QKeyEvent& event) {
    return isText(event) && event.key() != Qt::Key_Space ? event.text()
                                                         : spelt(QKeySequence(event.keyCombination()));
}

json::object pressIn(const QString& keys, const ElementPtr& focus) {
    json::object step = pressStep(keys.toStdString());
    try {
        parseKeys(keys.toStdString());
    } catch (const Refusal&) {
        return gapStep("Pressed " + keys);
    }
    // With its target the key finds the focus where it was, however the focus got there.
    const ElementPtr front = screen::frontWindow();
    const bool nameable = focus && keys != "Esc" && !focus->hostCell() &&
                          focus->identity() != focus->window()->identity() &&
                          !screen::isPopup(*focus->window()) && !focus->isPlain();
    if (const json::object target = nameable ? recordedTarget(focus) : json::object();
        nameable && !isFragile(target))
        step["target"] = target;
    else if (front && !screen::isPopup(*front))
        step["window"] = durableWindow(*front).toStdString();
    return step;
}

bool pressInValue(Notebook& notebook, const Typing& typing, const QKeyEvent& event) {
    const ElementPtr& control = typing.control;
    const int key = event.key();
    const QString role = control->role();
    const bool plain =
        !event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
    const bool enter = (key == Qt::Key_Return || key == Qt::Key_Enter) && plain;
    const bool vertical =
        key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
    const bool oneLine = role == "password" || (role == "text" && !typing.multiLine);
    const bool keepsTab = key == Qt::Key_Tab && plain && typing.multiLine && typing.keepsTab;
    const bool inCell = control->hostCell() != nullptr;
    if (edits(event) || keepsTab || (vertical && (!oneLine || typing.completing)) ||
        (role == "combo" && key == Qt::Key_F4) || (typing.completing && key == Qt::Key_Escape) ||
        (enter && typing.multiLine)) {
        notebook.edit(control);
        if (enter)
            notebook.expectLineBreak();
        return true;
    }
    const bool changed = notebook.hasChanged() && notebook.edited()->identity() == control->identity();
    if (enter && changed && (inCell || notebook.editIsTyped())) {
        notebook.commitEdit();
        return true;
    }
    if (!inCell || (!enter && key != Qt::Key_Escape))
        return false;
    // The editor closes with nothing changed. On replay it is open only if the draft opened it.
    notebook.cancelEdit();
    return !notebook.draftOn(*subjectOf(control));
}

} // namespace reprise::probe
