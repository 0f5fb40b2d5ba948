#include "recorder/capture/keyboard.h"

#include "formats/refusal.h"
#include "formats/steps/keys.h"
#include "formats/steps/target.h"
#include "recorder/capture/subject.h"
#include "recorder/tree/durable.h"
#include "recorder/tree/screen.h"
#include "recorder/widgets/views/item.h"

#include <QAction>
#include <QApplication>
#include <QFileDialog>
#include <QKeyEvent>
#include <QKeySequenceEdit>
#include <QMenuBar>

namespace reprise::probe {
namespace {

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

bool isMultiLine(const Element& control) {
    return control.role() == "text" && !widgetOf(control)->inherits("QLineEdit");
}

ElementPtr currentCell(const Element& control) {
    auto* view = qobject_cast<QAbstractItemView*>(widgetOf(control));
    return view && view->currentIndex().isValid()
               ? std::make_shared<Item>(view, view->currentIndex(), Item::Cell)
               : nullptr;
}

} // namespace

void KeyCapture::writePress(const QString& keys, const ElementPtr& focus) {
    json::object step = pressStep(keys.toStdString());
    try {
        parseKeys(keys.toStdString());
    } catch (const Refusal&) {
        return notebook_.write(gapStep("Pressed " + keys));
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
    notebook_.write(std::move(step), focus ? currentCell(*focus) : nullptr);
}

bool KeyCapture::pressInValue(const ElementPtr& control, const QKeyEvent& event, bool completing) {
    const int key = event.key();
    const QString role = control->role();
    const bool plain =
        !event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
    const bool enter = (key == Qt::Key_Return || key == Qt::Key_Enter) && plain;
    const bool vertical =
        key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
    const bool oneLine = role == "password" || (role == "text" && !isMultiLine(*control));
    const bool keepsTab = key == Qt::Key_Tab && plain && isMultiLine(*control) &&
                          !widgetOf(*control)->property("tabChangesFocus").toBool();
    const bool inCell = control->hostCell() != nullptr;
    if (edits(event) || keepsTab || (vertical && (!oneLine || completing)) ||
        (role == "combo" && key == Qt::Key_F4) || (completing && key == Qt::Key_Escape) ||
        (enter && isMultiLine(*control))) {
        notebook_.edit(control);
        if (enter)
            notebook_.expectLineBreak();
        return true;
    }
    const bool changed = notebook_.hasChanged() && notebook_.edited()->identity() == control->identity();
    if (enter && changed && (inCell || notebook_.editIsTyped())) {
        notebook_.commitEdit();
        return true;
    }
    if (!inCell || (!enter && key != Qt::Key_Escape))
        return false;
    // The editor closes with nothing changed. On replay it is open only if the draft opened it.
    notebook_.cancelEdit();
    return !notebook_.draftOn(*subjectOf(control));
}

void KeyCapture::press(QWidget* window, const QKeyEvent& event) {
    typedOnCell_.reset();
    QWidget* popup = QApplication::activePopupWidget();
    QWidget* top = popup ? popup : window;
    QWidget* focus = top->focusWidget() ? top->focusWidget() : top;
    if (isModifier(event.key()) || event.key() == Qt::Key_Menu || popups_.absorbs(focus) ||
        (popup && popups_.absorbs(popup)))
        return;
    const bool completing = popup && popup->focusProxy();
    if (QWidget* owner = completing ? popup->focusProxy()
                         : popup    ? popup->parentWidget()
                                    : nullptr;
        owner && holdsValue(*controlOf(owner))) {
        focus = owner;
        if (!completing)
            return notebook_.edit(controlOf(owner));
    }
    const ElementPtr control = controlOf(focus);
    if (holdsValue(*control) && !enclosing<QKeySequenceEdit>(focus) &&
        pressInValue(control, event, completing))
        return;
    if (control->role() == "password" && isText(event))
        return;
    // A click that has just made this cell current is part of typing into it.
    const ElementPtr cell = currentCell(*control);
    const json::object* lead = cell ? notebook_.draftOn(*cell) : nullptr;
    const bool startsEditing = cell && !cell->is("readonly") &&
                               (event.key() == Qt::Key_F2 || (isText(event) && event.key() != Qt::Key_Space));
    const auto triggers = cell ? static_cast<QAbstractItemView*>(widgetOf(*control))->editTriggers()
                               : QAbstractItemView::NoEditTriggers;
    if (startsEditing && isText(event) && triggers.testFlag(QAbstractItemView::AnyKeyPressed) && lead &&
        textAt(*lead, "action") == "click")
        notebook_.drop();
    writePress(spelt(event), control);
    typedOnCell_ = startsEditing ? cell : nullptr;
    typedText_ = isText(event);
}

void KeyCapture::afterInput() {
    const ElementPtr cell = std::exchange(typedOnCell_, nullptr);
    if (!cell || !cell->alive() || !notebook_.draftOn(*cell))
        return;
    if (const ElementPtr editor = cell->typingField(); editor != cell) {
        notebook_.edit(editor, typedText_);
        notebook_.sample();
    }
}

void KeyCapture::shortcut(QObject* receiver, const QShortcutEvent& event) {
    const auto* action = qobject_cast<QAction*>(receiver);
    QWidget* focus = QApplication::focusWidget();
    // Opening a menu by its mnemonic is the start of a `menu` step.
    if (qobject_cast<QMenuBar*>(receiver) || (action && action->menu()) ||
        (focus && enclosing<QFileDialog>(focus) && popups_.absorbs(focus)))
        return;
    writePress(spelt(event.key()), nullptr);
}

void KeyCapture::inputMethod(QWidget* field) {
    if (const ElementPtr control = controlOf(field); !popups_.absorbs(field) && holdsValue(*control))
        notebook_.edit(control);
}

void KeyCapture::contextMenuKey() {
    QWidget* focus = QApplication::focusWidget();
    if (!focus || popups_.absorbs(focus))
        return;
    const ElementPtr control = controlOf(focus);
    const ElementPtr cell = currentCell(*control);
    json::object step = stepOn("click", cell ? cell : control);
    step["button"] = "right";
    notebook_.write(std::move(step));
}

} // namespace reprise::probe
