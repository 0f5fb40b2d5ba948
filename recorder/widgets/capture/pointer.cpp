#include "recorder/capture/qt_input.h"
#include "recorder/capture/recorder.h"
#include "recorder/platform/qt_versions.h"
#include "recorder/platform/window_system.h"
#include "recorder/runtime/context.h"
#include "recorder/ui/screen.h"
#include "recorder/widgets/capture/hits.h"
#include "recorder/widgets/capture/widget_capture.h"
#include "recorder/widgets/completions.h"
#include "recorder/widgets/embedding.h"
#include "recorder/widgets/hit_test.h"
#include "recorder/widgets/toolkit.h"
#include "recorder/widgets/views/item.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDialogButtonBox>
#include <QMenuBar>
#include <QMouseEvent>
#include <QScrollArea>
#include <QTabBar>
#include <QWhatsThis>
#include <QWizard>

namespace reprise::probe {
namespace {

bool isInButtonRow(const QWidget* button) {
    return qobject_cast<QDialogButtonBox*>(button->parentWidget()) ||
           (qobject_cast<QWizard*>(button->window()) && button->objectName().contains("qt_"));
}

/// Whether the press opens or closes a menu. Any other press on a menu bar is a click like any other.
bool isAboutMenu(const QMenuBar& bar, const QMouseEvent& event) {
    const QAction* action = bar.actionAt(localPositionOf(event).toPoint());
    return activePopup() || (action && action->menu() && event.button() == Qt::LeftButton);
}

/// A widget of the app's own may do anything with the wheel, unless it only holds others in a scroll area.
bool mayUseWheel(const Element& element, QWidget* hit) {
    if (element.role() == Role::Tab || element.role() == Role::Tabs)
        return qobject_cast<QTabBar*>(hit) != nullptr;
    if (scrollsByItsOwnRules(element))
        return true;
    return element.role() == Role::Widget &&
           (!element.isWrapper() || (element.hasTellingClass() && !enclosing<QScrollArea>(hit)));
}

} // namespace

void WidgetCapture::press(QWidget* hit, const QMouseEvent& event) {
    pressWentToQuick_ = hostsQuick(hit) || isPageSurface(hit);
    const QPoint global = currentInput().global;
    if (const auto* bar = qobject_cast<QMenuBar*>(hit)) {
        if (isAboutMenu(*bar, event))
            return recorder().report(capture::ChooserInput{revealerOf(hit, elementFor(hit))});
    } else if (isHandledElsewhere(hit) || pressInPopup(hit)) {
        return;
    }
    FactReader& facts = recorder().facts();
    const Hit found = hitTest(hit, global);
    const ElementPtr& element = found.element;
    capture::PointerPressed pressed = facts.pressOn(element, pointerOf(event, global));
    // The field does not get this click, so it is no part of the typing that may follow.
    if (QWhatsThis::inWhatsThisMode() && pressed.element.holdsValue())
        return recorder().report(capture::PressCutOff{pressed.element, positionOf(global)});
    pressed.part = found.part;
    pressed.traits = pointerTraitsOf(found, hit, global);
    pressed.element.disabled = pressed.element.disabled || !hit->isEnabled();
    if (element->role() == Role::Cell && static_cast<const Item&>(*element).standsForRow()) {
        pressed.element.target = facts.targetOf(element->wholeRow());
        pressed.element.topLeft = positionOf(element->wholeRow()->bounds().topLeft());
    }
    if (found.part != capture::Part::Decoration)
        pressed.revealedBy = revealerOf(hit, element);
    recorder().report(pressed);
}

void WidgetCapture::cutOffPress() {
    if (currentInput().type != QEvent::MouseButtonPress || !std::exchange(awaitsWidget_, false) ||
        !windowAtInput_)
        return;
    const QPoint global = currentInput().global;
    QWidget* hit = windowAtInput_->childAt(windowAtInput_->mapFromGlobal(global));
    const ElementPtr element = elementUnder(hit ? hit : windowAtInput_.data(), global);
    recorder().report(capture::PressCutOff{recorder().facts().factsOf(element), positionOf(global)});
}

capture::Lazy<std::optional<capture::Revealer>> WidgetCapture::revealerOf(const QWidget* hit,
                                                                          const ElementPtr& element) {
    const std::optional<HoverWatch::Hover> hover = hover_.takeRevealerOf(hit);
    if (!hover)
        return {};
    return [this, hover = *hover, element]() -> std::optional<capture::Revealer> {
        FactReader& facts = recorder().facts();
        // A view shows one widget, and then moves it to whichever row the pointer is in.
        const ElementPtr under = elementUnder(hover.widget, currentInput().global);
        if (!hover.point || under->owner())
            return facts.revealerIn(under, *element);
        const QPoint global = hover.widget->mapToGlobal(*hover.point);
        return capture::Revealer{facts.factsOf(elementUnder(hover.widget, global)), positionOf(global)};
    };
}

void WidgetCapture::reportRestingPointer() {
    QWidget* source = statusTips_.takeSourceOfShownTip();
    if (!source)
        return;
    const QPoint middle = source->mapToGlobal(source->rect().center());
    // No step aims at what is disabled.
    while (!source->isEnabled() && !source->isWindow())
        source = source->parentWidget();
    recorder().report(
        capture::PointerRested{{recorder().facts().factsOf(controlOf(source)), positionOf(middle)}});
}

std::optional<capture::ElementFacts> WidgetCapture::fieldBehind(QWidget* popup) {
    QWidget* completed = fieldCompletedBy(popup);
    QWidget* owner = completed ? completed : popup->parentWidget();
    if (!owner)
        return std::nullopt;
    capture::ElementFacts field = recorder().facts().factsOf(controlOf(owner));
    return field.holdsValue() && (completed || field.role == Role::Date || field.isInCell())
               ? std::optional(std::move(field))
               : std::nullopt;
}

bool WidgetCapture::pressInPopup(QWidget* hit) {
    QWidget* popup = activePopup();
    if (!popup)
        return false;
    const bool isInside = popup->rect().contains(pointInWidget(popup, currentInput().global));
    // A date's calendar only changes its field. A replay cannot stop halfway through the editing of a cell.
    if (const auto field = fieldBehind(popup);
        field && (!isInside || field->role == Role::Date || field->isInCell())) {
        recorder().report(capture::FieldInput{*field});
        return true;
    }
    if (!isInside)
        recorder().report(capture::PopupDismissed{});
    return !isInside || hit->window() != popup;
}

/// On Wayland the app gets no press outside its windows. The compositor ends the popup instead.
void WidgetCapture::popupClosed(QWidget* popup) {
    if (!context().windowSystem().managerHasAsked() || currentInput().exists())
        return;
    beginInput({.type = QEvent::Close});
    // Menus and the lists of combos have watches of their own, which see that input close them.
    if (popup->inherits("QMenu") || comboOfList(popup))
        return;
    if (const auto field = fieldBehind(popup))
        recorder().report(capture::FieldInput{*field});
    else
        recorder().report(capture::PopupDismissed{});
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
        pressed.repeats = recorder().repeatsOfPress();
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
    const QPoint global = currentInput().global;
    const ElementPtr element = qobject_cast<QTabBar*>(hit) ? elementUnder(hit, global) : controlOf(hit);
    capture::ElementFacts facts = recorder().facts().factsOf(element);
    const bool isLiteral = stepsSoonerThanTyping(*element);
    const capture::WheelTraits traits{.stepsValue = !facts.isTextField() && !isLiteral,
                                      .hasHandler = isLiteral || mayUseWheel(*element, hit)};
    recorder().report(wheelTurnOf(event, global, std::move(facts), traits));
}

} // namespace reprise::probe
