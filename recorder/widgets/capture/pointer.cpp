#include "recorder/capture/qt_input.h"
#include "recorder/capture/recorder.h"
#include "recorder/ui/screen.h"
#include "recorder/widgets/capture/widget_capture.h"
#include "recorder/widgets/hit_test.h"
#include "recorder/widgets/painted_parts.h"
#include "recorder/widgets/placement.h"
#include "recorder/widgets/toolkit.h"
#include "recorder/widgets/views/item.h"
#include "recorder/widgets/views/view.h"

#include <QApplication>
#include <QCheckBox>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QMouseEvent>
#include <QScrollArea>
#include <QTabBar>
#include <QWizard>

namespace reprise::probe {
namespace {

/// What a press has hit.
struct Hit {
    ElementPtr element;
    capture::Part part = capture::Part::Body;
};

QAbstractButton* buttonBehind(const Element& element) {
    return element.identity().kind == Identity::Whole ? qobject_cast<QAbstractButton*>(widgetOf(element))
                                                      : nullptr;
}

/// A widget of the app's own may do anything with a click, anywhere. Qt's containers do nothing.
bool paintsItself(const Element& element) {
    const QWidget* widget = widgetOf(element);
    if (element.role() == Role::Text)
        return widget->inherits("QTextEdit");
    const QLatin1String name(widget->metaObject()->className());
    const bool isFromQt = name.size() > 1 && name[0] == u'Q' && QChar(name[1]).isUpper();
    return element.role() == Role::Widget &&
           (!isFromQt || widget->inherits("QGraphicsView") || !element.isWrapper());
}

bool isInButtonRow(const QWidget* button) {
    return qobject_cast<QDialogButtonBox*>(button->parentWidget()) ||
           (qobject_cast<QWizard*>(button->window()) && button->objectName().contains("qt_"));
}

/// Nothing for a column's header that can be clicked or moved, which is an element like any other.
std::optional<Hit> hitInHeader(QHeaderView* header, QWidget* viewport, QPoint global) {
    // A header sets a cursor while the pointer is on the border of a section.
    const bool onBorder = header->testAttribute(Qt::WA_SetCursor);
    auto* view = qobject_cast<QAbstractItemView*>(header->parentWidget());
    if (onBorder && view && header->orientation() == Qt::Horizontal) {
        const int intoColumn = header->isRightToLeft() ? 8 : -8;
        const int column = header->logicalIndexAt(viewport->mapFromGlobal(global).x() + intoColumn);
        if (column >= 0)
            return Hit{columnElement(view, column), capture::Part::ColumnBorder};
    }
    if (onBorder || !(header->sectionsClickable() || header->sectionsMovable()))
        return Hit{controlOf(viewport), capture::Part::Decoration};
    if (header->orientation() == Qt::Vertical)
        return Hit{controlOf(viewport), capture::Part::RowHeader};
    return std::nullopt;
}

Hit hitOnTabBarButton(QWidget* button) {
    const ElementPtr tab = elementUnder(button->parentWidget(), button->mapToGlobal(button->rect().center()));
    const bool closes = !button->objectName().startsWith("Scroll") && tab->role() == Role::Tab;
    return {tab, closes ? capture::Part::CloseButton : capture::Part::Decoration};
}

bool isInDecoration(const QWidget* widget) {
    for (; !widget->isWindow(); widget = widget->parentWidget())
        if (isDecoration(widget))
            return true;
    return false;
}

capture::Part partAt(const Element& element, QPoint global) {
    if (element.role() == Role::Cell && static_cast<const Item&>(element).isOnBranchArrow(global))
        return capture::Part::BranchArrow;
    return static_cast<const WidgetBasedElement&>(element).togglesAt(global) ? capture::Part::CheckBox
                                                                             : capture::Part::Body;
}

Hit hitTest(QWidget* widget, QPoint global) {
    if (auto* header = qobject_cast<QHeaderView*>(widget->parentWidget())) {
        if (const auto hit = hitInHeader(header, widget, global))
            return *hit;
    } else if (qobject_cast<QTabBar*>(widget->parentWidget()) && qobject_cast<QAbstractButton*>(widget)) {
        return hitOnTabBarButton(widget);
    } else if (isInDecoration(widget)) {
        return {controlOf(widget), capture::Part::Decoration};
    }
    const ElementPtr element = elementUnder(widget, global);
    return {element, partAt(*element, global)};
}

capture::PointerTraits pointerTraitsOf(const Element& element) {
    const QAbstractButton* button = buttonBehind(element);
    const auto* box = qobject_cast<const QCheckBox*>(button);
    return {.isButton = button != nullptr,
            .isPaintedPart = isPaintedPart(element),
            .isCanvas = paintsItself(element),
            .tabsMove = true,
            .togglesAnywhere = button != nullptr,
            .isTristate = box && box->isTristate(),
            .runsCommand = button && button->inherits("QToolButton")};
}

} // namespace

void WidgetCapture::press(QWidget* hit, const QMouseEvent& event) {
    pressWentToQuick_ = hostsQuick(hit);
    if (isHandledElsewhere(hit) || pressInPopup(hit))
        return;
    FactReader& facts = recorder().facts();
    const QPoint global = currentInput().global;
    const Hit found = hitTest(hit, global);
    const ElementPtr& element = found.element;
    capture::PointerPressed pressed{.pointer = pointerOf(event, global),
                                    .element = facts.factsOf(element),
                                    .part = found.part,
                                    .traits = pointerTraitsOf(*element)};
    pressed.element.disabled = pressed.element.disabled || !hit->isEnabled();
    if (found.part == capture::Part::ColumnBorder)
        pressed.columnWidth = element->bounds().width();
    if (element->role() == Role::Cell && static_cast<const Item&>(*element).standsForRow())
        pressed.element.target = facts.targetOf(element->wholeRow());
    if (QWidget* hovered = found.part == capture::Part::Decoration ? nullptr : hover_.takeRevealerOf(hit))
        pressed.revealedBy = [&, hovered] {
            return facts.hoverTargetIn(elementUnder(hovered, global), *element);
        };
    recorder().report(pressed);
}

bool WidgetCapture::pressInPopup(QWidget* hit) {
    QWidget* popup = QApplication::activePopupWidget();
    if (!popup)
        return false;
    // A list of completions and a date's calendar only change their field.
    if (QWidget* owner = ownerOfPopup(popup)) {
        if (const capture::ElementFacts field = recorder().facts().factsOf(controlOf(owner));
            field.holdsValue()) {
            recorder().report(capture::FieldInput{field});
            return true;
        }
    }
    if (popup->geometry().contains(currentInput().global))
        return hit->window() != popup;
    recorder().report(capture::PopupDismissed{});
    return true;
}

void WidgetCapture::release(const QMouseEvent& event) {
    if (pressWentToQuick_)
        return;
    const QPoint global = currentInput().global;
    capture::PointerReleased released{.pointer = pointerOf(event, global)};
    if (const ElementPtr element = recorder().pressedElement(widgetToolkit())) {
        const QAbstractButton* button = buttonBehind(*element);
        capture::PressedElement pressed =
            pressedElementFacts(element, global, button && isInButtonRow(button));
        pressed.ignoredPress = button && !button->isDown();
        released.pressed = std::move(pressed);
        released.landing = [this, element, global]() -> std::optional<capture::Landing> {
            const ElementPtr under = screen::elementAt(screen::handleOf(*element->window()), global);
            if (!under)
                return std::nullopt;
            return recorder().facts().landingOn(under, *element, global);
        };
    }
    recorder().report(released);
}

void WidgetCapture::wheel(QWidget* hit, const QWheelEvent& event) {
    if (isHandledElsewhere(hit))
        return;
    const bool inTabBar = qobject_cast<QTabBar*>(hit) != nullptr;
    const bool inScene = hit->parentWidget() && hit->parentWidget()->inherits("QGraphicsView");
    const ElementPtr element =
        inTabBar ? elementUnder(hit, currentInput().global) : controlOf(inScene ? hit->parentWidget() : hit);
    capture::ElementFacts facts = recorder().facts().factsOf(element);
    const bool isCanvas = facts.role == Role::Widget && paintsItself(*element) &&
                          (inScene || !enclosing<QScrollArea>(hit) || !element->isWrapper());
    const capture::WheelTraits traits{.stepsValue = !facts.isTextField(), .hasHandler = inTabBar || isCanvas};
    recorder().report(wheelTurnOf(event, currentInput().global, std::move(facts), traits));
}

} // namespace reprise::probe
