#include "recorder/widgets/capture/pointer.h"

#include "recorder/core/strings.h"
#include "recorder/tree/screen.h"
#include "recorder/tree/window_system.h"
#include "recorder/widgets/capture/subject.h"
#include "recorder/widgets/painted_parts.h"
#include "recorder/widgets/placement.h"
#include "recorder/widgets/toolkit.h"
#include "recorder/widgets/views/item.h"
#include "recorder/widgets/views/view.h"

#include <QApplication>
#include <QCheckBox>
#include <QDialogButtonBox>
#include <QDockWidget>
#include <QHeaderView>
#include <QMouseEvent>
#include <QPushButton>
#include <QScrollArea>
#include <QTabBar>
#include <QWizard>

namespace reprise::probe {
namespace {

using std::chrono::milliseconds;

bool isButton(const Element& element) {
    return element.identity().kind == 0 && qobject_cast<QAbstractButton*>(widgetOf(element));
}

/// A widget of the app's own may do anything with a click, anywhere. Qt's containers do nothing.
bool paintsItself(const Element& element) {
    const QLatin1String kind(widgetOf(element)->metaObject()->className());
    const bool stock = kind.size() > 1 && kind[0] == u'Q' && QChar(kind[1]).isUpper();
    return (element.role() == "widget" &&
            (!stock || widgetOf(element)->inherits("QGraphicsView") || !element.isPlain())) ||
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
        auto* view = qobject_cast<QAbstractItemView*>(header->parentWidget());
        if (view && header->testAttribute(Qt::WA_SetCursor) && header->orientation() == Qt::Horizontal) {
            const int x = hit->mapFromGlobal(handling_.global).x() + (header->isRightToLeft() ? 8 : -8);
            column_ =
                header->logicalIndexAt(x) < 0 ? nullptr : columnElement(view, header->logicalIndexAt(x));
            columnWidth_ = column_ ? column_->bounds().width() : 0;
        }
        if (header->testAttribute(Qt::WA_SetCursor) ||
            !(header->sectionsClickable() || header->sectionsMovable()))
            return true;
        if (header->orientation() == Qt::Vertical)
            notebook_.write(gapStep("Clicked a row header of " + controlOf(hit)->describe()));
        return header->orientation() == Qt::Vertical;
    }
    if (qobject_cast<QTabBar*>(hit->parentWidget()) && qobject_cast<QAbstractButton*>(hit)) {
        const ElementPtr tab = elementUnder(hit->parentWidget(), hit->mapToGlobal(hit->rect().center()));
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

void PointerCapture::watchHover(QObject* receiver, const QEvent* event, bool real) {
    const QEvent::Type type = event->type();
    auto* widget = receiver->isWidgetType() ? static_cast<QWidget*>(receiver) : nullptr;
    const bool arrives = type == QEvent::Enter || type == QEvent::HoverEnter || type == QEvent::HoverMove ||
                         type == QEvent::MouseMove;
    // Qt also tells a widget of the pointer when a click has shown it there.
    if (receiver->isWindowType() && (real || type == QEvent::Enter))
        moving_ = arrives;
    if (widget && arrives && moving_ && QApplication::mouseButtons() == Qt::NoButton &&
        !WindowSystem::instance()->isDriving()) {
        entering_ = widget;
    } else if (widget && type == QEvent::Show && entering_ && !widget->isWindow()) {
        revealedBy_.removeIf([&](const auto& pair) {
            return !pair.first || !pair.first->isVisible() || pair.first == widget;
        });
        revealedBy_.emplace_back(widget, entering_);
    } else if (real || type == QEvent::Timer || type == QEvent::MetaCall || type == QEvent::SockAct ||
               type == QEvent::UpdateRequest) {
        entering_.clear();
        moving_ = moving_ && real;
    }
}

void PointerCapture::writeNeededHover(QWidget* hit, const Element& element) {
    for (const auto& [shown, cause] : std::exchange(revealedBy_, {}))
        if (shown && cause && (shown == hit || shown->isAncestorOf(hit)))
            return gestures_.hovered(elementUnder(cause, handling_.global), element);
}

void PointerCapture::press(QWidget* hit, const QMouseEvent& event) {
    down_ = false;
    awaitedState_ = nullptr;
    const bool known = event.button() == Qt::LeftButton || event.button() == Qt::RightButton ||
                       event.button() == Qt::MiddleButton;
    if (popups_.absorbs(hit) || pressInPopup(hit) || !hit->isEnabled() || !known || pressOnFurniture(hit))
        return;
    const QPoint global = handling_.global;
    const ElementPtr element = elementUnder(hit, global);
    const QString role = element->role();
    const bool left = event.button() == Qt::LeftButton;
    if (element->is("disabled"))
        return;
    writeNeededHover(hit, *element);
    if (gestures_.takeSecondClick(*element, event, global)) {
        // The draft is a double click now.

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
    } else if (paintsItself(*element) && !isPaintedPart(*element)) {
        notebook_.begin(atPoint(clickStep(element, event), *element, global), element);
    } else if (!left || isButton(*element) || role == "label" || role == "header" || role == "text" ||
               role == "shape" || role == "splitter" || isPaintedPart(*element) || element->rowCount()) {
        notebook_.begin(clickStep(element, event), element);
    } else {
        return notebook_.flush();
    }
    gestures_.pressed(element, event, global);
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
    if (const ElementPtr column = std::exchange(column_, nullptr);
        column && column->alive() && column->bounds().width() != columnWidth_)
        gestures_.resized(column, {column->bounds().width(), 0});
    if (!std::exchange(down_, false) || event.button() != gestures_.pressedButton() || !notebook_.draft())
        return;
    const ElementPtr element = gestures_.pressedElement();
    const QPoint global = handling_.global;
    if (textAt(*notebook_.draft(), "action") == "drag")
        return;
    if (element->alive() && isButton(*element) && event.button() == Qt::LeftButton)
        releaseButton(element, global);
    else if (element->alive() && gestures_.hasMoved(global))
        releaseDrag(element, global);
    gestures_.released();
}

void PointerCapture::releaseDrag(const ElementPtr& element, QPoint global) {
    const QString role = element->role();
    const bool moves = paintsItself(*element) || role == "shape" || role == "splitter" || role == "label" ||
                       role == "tab" || role == "header";
    if (role == "subwindow" || role == "text" || (!moves && element->bounds().contains(global)))
        return;
    // From row to row it selects, or reorders. Anything else is moved by a distance.
    const ElementPtr goal =
        role == "cell" ? screen::elementAt(screen::handleOf(*element->window()), global) : nullptr;
    gestures_.dragged(goal && goal->role() == role ? goal : nullptr, global);
}

void PointerCapture::afterInput() {
    const ElementPtr element = gestures_.pressedElement();
    if (down_ || !awaitedState_ || !element || !element->alive())
        return;
    // The second half of a double click, for one, does not toggle.
    if (!element->is(std::exchange(awaitedState_, nullptr)) && notebook_.draftOn(*element) &&
        !element->blocker())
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
    const ElementPtr canvas = hit->parentWidget() && hit->parentWidget()->inherits("QGraphicsView")
                                  ? controlOf(hit->parentWidget())
                                  : control;
    const bool onlyScrolls = canvas->role() != "widget" || !paintsItself(*canvas) ||
                             (canvas == control && enclosing<QScrollArea>(hit) && canvas->isPlain());
    if (event.modifiers().testFlag(Qt::ControlModifier) || qobject_cast<QTabBar*>(hit) || !onlyScrolls)
        gestures_.turnedWheel(qobject_cast<QTabBar*>(hit) ? elementUnder(hit, handling_.global) : canvas,
                              event, handling_.global);
}

} // namespace reprise::probe
