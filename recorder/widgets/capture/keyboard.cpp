#include "recorder/widgets/capture/keyboard.h"

#include "formats/steps/target.h"
#include "recorder/capture/keys.h"
#include "recorder/tree/durable.h"
#include "recorder/tree/screen.h"
#include "recorder/widgets/capture/subject.h"
#include "recorder/widgets/views/item.h"

#include <QAction>
#include <QApplication>
#include <QFileDialog>
#include <QKeyEvent>
#include <QKeySequenceEdit>
#include <QMenuBar>

namespace reprise::probe {
namespace {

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
    notebook_.write(pressIn(keys, focus), focus ? currentCell(*focus) : nullptr);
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
        pressInValue(notebook_,
                     {control, isMultiLine(*control),
                      !widgetOf(*control)->property("tabChangesFocus").toBool(), completing},
                     event))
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
    if (qobject_cast<QMenuBar*>(receiver) ||
        QByteArrayView(receiver->metaObject()->className()).startsWith("QQuick") ||
        receiver->inherits("QQuickItem") || (action && action->menu()) ||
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
