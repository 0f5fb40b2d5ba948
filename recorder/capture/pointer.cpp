#include "recorder/capture/pointer.h"

#include "recorder/capture/subject.h"
#include "recorder/core/strings.h"
#include "recorder/tree/screen.h"
#include "recorder/widgets/painted_parts.h"
#include "recorder/widgets/placement.h"
#include "recorder/widgets/views/item.h"

#include <QApplication>
#include <QCheckBox>
#include <QDialogButtonBox>
#include <QDockWidget>
#include <QHeaderView>
#include <QMouseEvent>
#include <QPushButton>
#include <QTabBar>
#include <QWizard>

namespace reprise::probe {
namespace {

using std::chrono::milliseconds;

json::object clickStep(const ElementPtr& element, const QMouseEvent& event) {
    json::object step = stepOn("click", element);
    if (event.button() != Qt::LeftButton)
        step["button"] = event.button() == Qt::RightButton ? "right" : "middle";
    QStringList modifiers;
    for (const auto& [modifier, name] : {std::pair(Qt::ControlModifier, "Ctrl"),
                                         {Qt::AltModifier, "Alt"},
                                         {Qt::ShiftModifier, "Shift"},
                                         {Qt::MetaModifier, "Meta"}})
        if (event.modifiers().testFlag(modifier))
            modifiers << name;
    if (!modifiers.isEmpty())
        step["modifiers"] = toJson(modifiers);
    return step;
}

json::object atPoint(json::object step, const Element& element, QPoint global) {
    const QPoint point = global - element.bounds().topLeft();
    step["target"].as_object()["point"] = json::array{std::max(point.x(), 0), std::max(point.y(), 0)};
    return step;
}

bool isButton(const Element& element) {
    return element.identity().kind == 0 && qobject_cast<QAbstractButton*>(widgetOf(element));
}

/// A widget of the app's own may do anything with a click, anywhere. Qt's containers do nothing.
bool paintsItself(const Element& element) {
    const QLatin1String kind(widgetOf(element)->metaObject()->className());
    const bool stock = kind.size() > 1 && kind[0] == u'Q' && QChar(kind[1]).isUpper();
    return (element.role() == "widget" && (!stock || !element.isPlain())) ||
           (element.role() == "text" && widgetOf(element)->inherits("QTextEdit"));
}

/// Whether `answer` with its text would press this very button.
bool answersDialog(const Element& button) {
    QWidget* widget = widgetOf(button);
    const bool inRow = qobject_cast<QDialogButtonBox*>(widget->parentWidget()) ||
                       (qobject_cast<QWizard*>(widget->window()) && widget->objectName().contains("qt_"));
    if (!inRow || button.window()->role() != "dialog" || button.name().isEmpty() || button.name() == "escape")
        return false;
    const ElementPtr pending = screen::pendingDialog();
    int namesakes = 0;
    walk(button.window(), false, [&](const ElementPtr& other) {
        namesakes += other->role() == "button" && other->name() == button.name();
    });
    return namesakes == 1 && (!pending || pending->identity() == button.window()->identity());
}

} // namespace

bool PointerCapture::pressInPopup(QWidget* hit) {
    QWidget* popup = QApplication::activePopupWidget();
    if (!popup)
        return false;
    // A completer's list and a date's calendar only change their field.
    QWidget* owner = popup->focusProxy() ? popup->focusProxy() : popup->parentWidget();
    if (const ElementPtr field = owner ? controlOf(owner) : nullptr; field && holdsValue(*field)) {
        notebook_.edit(field);
        return true;
    }
    if (popup->geometry().contains(handling_.global))
        return hit->window() != popup;
    notebook_.write(pressStep("Esc"));
    return true;
}

bool PointerCapture::pressOnFurniture(QWidget* hit) {
    if (auto* header = qobject_cast<QHeaderView*>(hit->parentWidget())) {
        // Dragging a border only changes the layout.
        if (header->testAttribute(Qt::WA_SetCursor) || !header->sectionsClickable())
            return true;
        if (header->orientation() == Qt::Vertical)
            notebook_.write(gapStep("Clicked a row header of " + controlOf(hit)->describe()));
        return header->orientation() == Qt::Vertical;
    }
    if (qobject_cast<QTabBar*>(hit->parentWidget()) && qobject_cast<QAbstractButton*>(hit)) {
        const ElementPtr tab = elementAt(hit->parentWidget(), hit->mapToGlobal(hit->rect().center()));
        if (!hit->objectName().startsWith("Scroll") && tab->role() == "tab")
            notebook_.write(stepOn("close", tab));
        return true;
    }
    for (const QWidget* each = hit; !each->isWindow(); each = each->parentWidget())
        if (isFurniture(each))
            return true;
    return false;
}

void PointerCapture::pressOnValue(const ElementPtr& control) {
    const QString role = control->role();
    const bool isNew = !notebook_.edited() || !notebook_.edited()->alive() ||
                       notebook_.edited()->identity() != control->identity();
    notebook_.edit(control);
    // If no typing follows, the click has still moved the focus.
    if (isNew && subjectOf(control) == control && role != "slider" && role != "combo" && role != "calendar")
        notebook_.revise(stepOn("click", control));
}

void PointerCapture::pressOnItem(const ElementPtr& cell, const QMouseEvent& event) {
    const auto& item = static_cast<const Item&>(*cell);
    const QPoint global = handling_.global;
    const bool plain = event.button() == Qt::LeftButton && !event.modifiers();
    const ElementPtr named = item.standsForRow() ? cell->wholeRow() : cell;
    json::object step = clickStep(named, event);
    if (plain && item.isOnBranchArrow(global)) {
        step["action"] = "expand";
        awaitedState_ = cell->is("expanded") ? "collapsed" : "expanded";
        if (cell->is("expanded"))
            step["expanded"] = false;
    } else if (plain && item.togglesAt(global)) {
        awaitedState_ = cell->is("checked") ? "unchecked" : "checked";
        step = stepOn("check", named);
        step["checked"] = !cell->is("checked");
    }
    notebook_.begin(std::move(step), cell);
}

bool PointerCapture::isSecondClick(const Element& element, const QMouseEvent& event) const {
    const json::object* first = notebook_.draftOn(element);
    return first && textAt(*first, "action") == "click" && !first->contains("count") &&
           event.button() == last_.button &&
           event.timestamp() - last_.time < static_cast<quint64>(QApplication::doubleClickInterval()) &&
           (handling_.global - last_.global).manhattanLength() <= QApplication::startDragDistance();
}

void PointerCapture::press(QWidget* hit, const QMouseEvent& event) {
    down_ = false;
    awaitedState_ = nullptr;
    const bool known = event.button() == Qt::LeftButton || event.button() == Qt::RightButton ||
                       event.button() == Qt::MiddleButton;
    if (popups_.absorbs(hit) || pressInPopup(hit) || !hit->isEnabled() || !known || pressOnFurniture(hit))
        return;
    const QPoint global = handling_.global;
    const ElementPtr element = elementAt(hit, global);
    const QString role = element->role();
    const bool left = event.button() == Qt::LeftButton;
    if (element->is("disabled"))
        return;
    if (isSecondClick(*element, event)) {
        json::object twice = *notebook_.draft();
        twice["count"] = 2;
        notebook_.revise(std::move(twice));
    } else if (isPaintedPart(*element)) {
        notebook_.begin(clickStep(element, event), element);
    } else if (left && holdsValue(*element)) {
        pressOnValue(element);
    } else if (role == "cell") {
        pressOnItem(element, event);
    } else if (left && (role == "tab" || (role == "subwindow" && !element->is("selected")))) {
        notebook_.begin(stepOn("select", element), element);
    } else if (left && static_cast<const InWidget&>(*element).togglesAt(global)) {
        json::object step = stepOn("check", element);
        step["checked"] = !element->is("checked");
        notebook_.begin(std::move(step), element);
    } else if (paintsItself(*element)) {
        notebook_.begin(atPoint(clickStep(element, event), *element, global), element);
    } else if (!left || isButton(*element) || role == "label" || role == "header" || role == "text" ||
               element->rowCount()) {
        notebook_.begin(clickStep(element, event), element);
    } else {
        return notebook_.flush();
    }
    last_ = {element, global, event.button(), event.timestamp()};
    down_ = true;
}

void PointerCapture::releaseButton(const ElementPtr& element, QPoint global) {
    const auto* button = static_cast<QAbstractButton*>(widgetOf(*element));
    const auto* box = qobject_cast<const QCheckBox*>(button);
    const json::object& click = *notebook_.draft();
    if (!element->bounds().contains(global))
        return notebook_.drop();
    if (click.size() > 2)
        return;
    // It is not down if the press missed its box and text, or if the app took the press for something else.
    if (!button->isDown())
        return element->role() == "button" ? void() : notebook_.revise(atPoint(click, *element, global));
    const bool staysOn = button->isChecked() && (button->autoExclusive() || button->group());
    if (button->isCheckable() && !staysOn && !(box && box->isTristate()) &&
        !button->inherits("QToolButton")) {
        const ElementPtr cell = element->role() == "button" ? nullptr : element->hostCell();
        json::object step = cell ? stepOn("check", cell) : click;
        step["action"] = "check";
        step["checked"] = !button->isChecked();
        notebook_.revise(std::move(step));
    } else if (answersDialog(*element)) {
        notebook_.revise({{"action", "answer"}, {"button", element->name().toStdString()}});
    }
}

void PointerCapture::release(const QMouseEvent& event) {
    if (const ElementPtr control = notebook_.edited(); control && control->alive()) {
        notebook_.edit(control);
        if (control->role() == "slider" || control->role() == "calendar")
            notebook_.end(milliseconds(QApplication::doubleClickInterval()));
    }
    if (!std::exchange(down_, false) || event.button() != last_.button || !notebook_.draft())
        return;
    const ElementPtr& element = last_.element;
    const QPoint global = handling_.global;
    const bool moved = (global - last_.global).manhattanLength() > 2 * QApplication::startDragDistance();
    if (element->alive() && isButton(*element) && event.button() == Qt::LeftButton)
        releaseButton(element, global);
    else if (element->alive() && moved && element->role() != "subwindow" && element->role() != "text" &&
             (paintsItself(*element) || !element->bounds().contains(global)))
        notebook_.revise(gapStep("Dragged from " + element->describe()));
    const json::object* step = notebook_.draft();
    if (step && textAt(*step, "action") == "click" && !step->contains("count"))
        notebook_.end(milliseconds(QApplication::doubleClickInterval()));
    else
        notebook_.end();
}

void PointerCapture::afterInput() {
    if (down_ || !awaitedState_ || !last_.element || !last_.element->alive())
        return;
    // The second half of a double click, for one, does not toggle.
    if (!last_.element->is(std::exchange(awaitedState_, nullptr)) && notebook_.draftOn(*last_.element) &&
        !last_.element->blocker())
        notebook_.drop();
}

void PointerCapture::wheel(QWidget* hit, const QWheelEvent& event) {
    if (popups_.absorbs(hit))
        return;
    const ElementPtr control = controlOf(hit);
    const QString role = control->role();
    if (holdsValue(*control) && role != "text" && role != "password")
        return notebook_.edit(control);
    // Plain scrolling needs no step, because every step scrolls to its target.
    const json::object gap = gapStep("Turned the wheel over " + control->describe());
    if ((event.modifiers().testFlag(Qt::ControlModifier) || role == "tabs") &&
        (!notebook_.draft() || *notebook_.draft() != gap) && (role != "tabs" || qobject_cast<QTabBar*>(hit)))
        notebook_.begin(gap);
}

void PointerCapture::drop() {
    const bool fromHere = std::exchange(down_, false) && last_.element->alive() && notebook_.draft();
    if (fromHere)
        notebook_.drop();
    notebook_.write(
        gapStep(fromHere ? "Dragged and dropped " + last_.element->describe() : "Dropped something"));
}

} // namespace reprise::probe
