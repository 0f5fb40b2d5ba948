#include "recorder/capture/qt_input.h"
#include "recorder/capture/recorder.h"
#include "recorder/widgets/capture/hits.h"
#include "recorder/widgets/capture/widget_capture.h"
#include "recorder/widgets/completions.h"
#include "recorder/widgets/embedding.h"
#include "recorder/widgets/hit_test.h"
#include "recorder/widgets/views/item.h"

#include <QAction>
#include <QApplication>
#include <QFileDialog>
#include <QKeyEvent>
#include <QKeySequenceEdit>
#include <QMenuBar>
#include <QWhatsThis>

namespace reprise::probe {
namespace {

ElementPtr currentCellOf(const Element& control) {
    auto* view = qobject_cast<QAbstractItemView*>(widgetOf(control));
    if (!view || !view->currentIndex().isValid())
        return nullptr;
    return std::make_shared<Item>(view, view->currentIndex(), Item::Cell);
}

std::optional<capture::CurrentCell> currentCellFacts(FactReader& facts, const Element& control) {
    const ElementPtr cell = currentCellOf(control);
    if (!cell)
        return std::nullopt;
    const auto triggers = static_cast<QAbstractItemView*>(widgetOf(control))->editTriggers();
    return capture::CurrentCell{.id = facts.idOf(cell),
                                .readOnly = cell->is(ElementState::ReadOnly),
                                .editsOnTyping = triggers.testFlag(QAbstractItemView::AnyKeyPressed),
                                .target = facts.targetOf(cell)};
}

/// Qt takes Escape for that even from an open menu, and any other key from a widget with no help of its own.
bool onlyLeavesWhatsThisMode(const QKeyEvent& event, const QWidget& focus) {
    if (!QWhatsThis::inWhatsThisMode())
        return false;
    return event.key() == Qt::Key_Escape || (!focus.testAttribute(Qt::WA_CustomWhatsThis) &&
                                             keyOf(event, std::nullopt).kind != capture::KeyKind::Modifier);
}

} // namespace

void WidgetCapture::keyPress(QWidget* window, const QKeyEvent& event) {
    QWidget* popup = activePopup();
    QWidget* top = popup ? popup : window;
    QWidget* widget = innermostFocus(top->focusWidget() ? top->focusWidget() : top);
    // Qt follows the Menu key with a ContextMenu event, which is reported in its place.
    if (event.key() == Qt::Key_Menu)
        return recorder().report(capture::InputPassed{InputOutcome::PartOfChoice});
    if (onlyLeavesWhatsThisMode(event, *widget))
        return recorder().report(capture::ShortcutPressed{chordOf(QKeySequence(Qt::Key_Escape))});
    // Any key closes the help text, even a modifier.
    if (popup && popup->inherits("QWhatsThat"))
        return recorder().report(capture::PopupDismissed{});
    if (event.key() == Qt::Key_Escape && qobject_cast<QMenuBar*>(widget))
        return recorder().report(capture::MenuBarLeft{});
    if (isHandledElsewhere(widget))
        return;
    FactReader& facts = recorder().facts();
    QWidget* completed = popup ? fieldCompletedBy(popup) : nullptr;
    if (const auto field = popup && !completed ? fieldBehind(popup) : std::nullopt)
        return recorder().report(capture::FieldInput{*field});
    if (completed)
        widget = completed;
    const ElementPtr control = controlOf(widget);
    capture::Focus focus = facts.focusOn(control);
    focus.keepsTab = !widgetOf(*control)->property("tabChangesFocus").toBool();
    focus.completing = completed != nullptr;
    const capture::Key key = keyOf(event, focus);
    focus.needsThisKey = enclosing<QKeySequenceEdit>(widget) ||
                         (key.kind == capture::KeyKind::Vertical && stepsSoonerThanTyping(*control));
    reportIfPasting(event, focus);
    recorder().report(capture::KeyPressed{key, focus, currentCellFacts(facts, *control), frontWindowName});
}

void WidgetCapture::shortcut(QObject* receiver, const QShortcutEvent& event) {
    if (isQuickShortcut(receiver))
        return;
    const auto* action = qobject_cast<QAction*>(receiver);
    const bool opensMenu = qobject_cast<QMenuBar*>(receiver) || (action && action->menu());
    QWidget* focus = QApplication::focusWidget();
    if (opensMenu || (focus && enclosing<QFileDialog>(focus) && choosers_.takesInputTo(focus)))
        recorder().report(capture::ChooserInput{});
    else
        reportShortcut(event.key());
}

void WidgetCapture::menuKey() {
    QWidget* focus = innermostFocus(QApplication::focusWidget());
    if (!focus || isHandledElsewhere(focus))
        return;
    const ElementPtr control = controlOf(focus);
    const ElementPtr cell = currentCellOf(*control);
    recorder().report(capture::MenuKeyPressed{recorder().facts().factsOf(cell ? cell : control)});
}

} // namespace reprise::probe
