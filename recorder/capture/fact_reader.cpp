#include "recorder/capture/fact_reader.h"

#include "recorder/capture/qt_input.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/carets.h"
#include "recorder/ui/durable.h"
#include "recorder/ui/fingerprints.h"
#include "recorder/ui/locate.h"
#include "recorder/ui/process_role.h"
#include "recorder/ui/screen.h"
#include "recorder/ui/toolkit.h"

#include <QInputMethod>
#include <QWindow>

namespace reprise::probe {
namespace {

std::optional<capture::Value> enteredValue(const Element& control) {
    const std::optional<QString> entered = control.entered();
    if (!entered)
        return std::nullopt;
    if (!control.isPassword() || entered->isEmpty())
        return entered->toStdString();
    return Secret(entered->toStdString());
}

bool isEditor(const Element& element) {
    return element.role() == Role::Text && element.editable() && element.editable()->isMultiLine() &&
           !element.hostCell();
}

std::optional<Caret> caretIn(const Element& element, QPoint global) {
    const QString text =
        element.textLayout() && !element.hostCell() ? element.text().value_or(QString()) : QString();
    // A path in a field differs from run to run.
    if (text.isEmpty() || (!isEditor(element) && text.contains(u'/')))
        return std::nullopt;
    return caretAt(text, element.textLayout()->positionAt(global));
}

std::optional<capture::DialogButton> asDialogButton(const Element& button) {
    const ElementPtr dialog = dialogToAnswer();
    if (!dialog || dialog->identity() != button.window()->identity())
        return std::nullopt;
    const QString name = button.name();
    int namesakes = 0;
    walk(dialog, false, [&](const ElementPtr& other) {
        namesakes += other->role() == Role::Button && other->name() == name;
    });
    return capture::DialogButton{name.toStdString(), namesakes, dialogByTitle(*dialog).text(),
                                 dialog->toolkit().dialogFacts(*dialog).kind};
}

/// Counts `nth` without the entries of the submenus, which are in front of this entry's own menu.
void leaveOutSubmenus(Target& target, const Element& entry) {
    if (!target.nth)
        return;
    const Elements matches = matchesOf(target);
    const auto first = std::ranges::find(matches, entry.window()->identity(),
                                         [](const ElementPtr& match) { return match->window()->identity(); });
    if (first == matches.end())
        return;
    *target.nth -= static_cast<int>(first - matches.begin());
    if (matches.end() - first == 1)
        target.nth.reset();
}

/// The target of an entry whose menu is open, for a replay that clicks the entry while that menu is closed.
Target targetBeforeMenuOpened(const ElementPtr& entry) {
    Target target = durableTarget(entry, Naming::ToAct);
    // An open menu has the role and name of its entry in the menu bar. Without it, only a second bar calls
    // for naming the window.
    if (target.windowName().kind == WindowKind::Main && entry->toolkit().menuBars().size() == 1 &&
        !context().processRole().hasPeers)
        target.window.clear();
    if (target.windowName().kind == WindowKind::Popup)
        leaveOutSubmenus(target, *entry);
    return target;
}

/// A path alone could lead into the menu bar of another process.
std::optional<Target> menuBarToName(const Element& entry) {
    for (const ElementPtr& bar : context().processRole().hasPeers ? entry.toolkit().menuBars() : Elements())
        if (std::ranges::count(bar->menu()->entries(), entry.identity(), &Element::identity) > 0)
            return durableTarget(bar, Naming::ToAct);
    return std::nullopt;
}

} // namespace

capture::ElementId FactReader::idOf(const ElementPtr& element) {
    const Identity identity = element->identity();
    for (const auto& [id, known] : elements_)
        if (known->alive() && known->identity() == identity)
            return id;
    const capture::ElementId id{++lastId_};
    elements_.emplace(id, element);
    return id;
}

ElementPtr FactReader::elementWith(capture::ElementId id) const {
    const auto found = elements_.find(id);
    return found != elements_.end() && found->second->alive() ? found->second : nullptr;
}

void FactReader::forgetAllBut(const std::vector<capture::ElementId>& ids) {
    std::erase_if(elements_, [&](const auto& known) { return std::ranges::count(ids, known.first) == 0; });
}

capture::ElementFacts FactReader::factsOf(const ElementPtr& element) {
    const ElementPtr cell = element->hostCell();
    const States states = element->states();
    const std::optional<Checkable> checkable = element->checkable();
    return {
        .id = idOf(element),
        .cell = cell ? idOf(cell) : capture::ElementId::None,
        .role = element->role(),
        .target = targetOf(element),
        .description = [element] { return element->describe().toStdString(); },
        .value = [element] { return enteredValue(*element); },
        .topLeft = [named = cell ? cell : element] { return positionOf(named->bounds().topLeft()); },
        .namedAncestor = [this, element] { return namedAncestorOf(*element); },
        .caretAt =
            [element](capture::Position at) {
                return caretIn(*element, {at.x, at.y});
            },
        .offers =
            [element](const std::string& item) {
                const std::optional<QStringList> items = element->values();
                return !items || items->contains(QString::fromStdString(item));
            },
        .hasRows = [element] { return element->rowCount().has_value(); },
        .hasSelection =
            [] { return !QInputMethod::queryFocusObject(Qt::ImCurrentSelection, {}).toString().isEmpty(); },
        .nameOrId = [element] { return element->nameOrId().toStdString(); },
        .disabled = states.contains(ElementState::Disabled),
        .readOnly = states.contains(ElementState::ReadOnly),
        .checkable = checkable.has_value(),
        .checked = states.contains(ElementState::Checked),
        .exclusive = checkable && checkable->exclusive,
        .expanded = states.contains(ElementState::Expanded),
        .selected = states.contains(ElementState::Selected),
        .onlySelects = element->onlySelects(),
        .isDropZone = element->isDropZone(),
        .isEditor = isEditor(*element),
        .isIncomplete = element->editable() && !element->editable()->hasAcceptableInput()};
}

std::optional<capture::Anchor> FactReader::namedAncestorOf(const Element& element) {
    const QRect bounds = element.bounds();
    for (ElementPtr outer = element.container(); outer && outer->container(); outer = outer->container())
        if (outer->bounds().contains(bounds) &&
            (!outer->name().isEmpty() || !outer->id().isEmpty() || outer->hasTellingClass()))
            if (Target target = recordTarget(outer); !target.nth)
                return capture::Anchor{std::move(target), positionOf(outer->bounds().topLeft())};
    return std::nullopt;
}

capture::PointerPressed FactReader::pressOn(const ElementPtr& element, capture::Pointer pointer) {
    const auto filledWindow = [this, element]() -> std::optional<steps::Resize> {
        const ElementPtr window = element->window();
        const QWindow* handle = screen::isPopup(*window) ? nullptr : screen::handleOf(*window);
        const QSize size = window->bounds().size();
        if (!handle || !(handle->windowStates() & (Qt::WindowMaximized | Qt::WindowFullScreen)) ||
            handle->size() != size)
            return std::nullopt;
        return steps::Resize{recordTarget(window), size.width(), size.height()};
    };
    const QSize size = element->bounds().size();
    return {.pointer = pointer,
            .element = factsOf(element),
            .size = {size.width(), size.height()},
            .filledWindow = filledWindow};
}

capture::Lazy<Target> FactReader::targetOf(const ElementPtr& element) {
    return [this, element] { return recordTarget(element); };
}

capture::Focus FactReader::focusOn(const ElementPtr& control) {
    const auto canBeTarget = [control] {
        const ElementPtr window = control->window();
        return control->identity() != window->identity() &&
               (!screen::isPopup(*window) || window->role() == Role::Menu) && !control->isWrapper();
    };
    const Editable* editable = control->editable();
    return {.element = factsOf(control),
            .canBeTarget = canBeTarget,
            .multiLine = editable && editable->isMultiLine()};
}

capture::Destination FactReader::destinationIn(const ElementPtr& element, QPoint global) {
    return {factsOf(element), element->sideAt(global)};
}

capture::Landing FactReader::landingOn(const ElementPtr& element, const Element& dragged, QPoint global) {
    const ElementPtr view = element->owner();
    const ElementPtr draggedView = dragged.owner();
    return {.destination = destinationIn(element, global),
            .inSameView = view && draggedView && view->identity() == draggedView->identity()};
}

capture::OpenMenu FactReader::openMenu(const QObject* menu, const ElementPtr& entry) {
    if (!entry)
        return {.id = menuIdOf(menu)};
    return {.id = menuIdOf(menu),
            .entry = entry->name().toStdString(),
            .entryTarget = [this, entry] { return recordAs(entry, targetBeforeMenuOpened(entry)); },
            .menuBar = menuBarToName(*entry)};
}

capture::ComboItemChosen FactReader::choiceIn(const ElementPtr& combo, const QString& item, int index) {
    return {.combo = factsOf(combo),
            .item = item.toStdString(),
            .quotedItem = quote(item).toStdString(),
            .namesakes = static_cast<int>(combo->values().value_or(QStringList()).count(item)),
            .row = index + 1};
}

capture::Revealer FactReader::revealerIn(const ElementPtr& region, const Element& revealed) {
    // A bare wrapper has no name of its own, and its first label is as good a place for the pointer.
    ElementPtr named = region->id().isEmpty() && region->isWrapper() ? nullptr : region;
    walk(region, false, [&](const ElementPtr& inner) {
        if (!named && inner->role() == Role::Label && !inner->isWrapper() &&
            inner->identity() != revealed.identity())
            named = inner;
    });
    return {factsOf(named ? named : region)};
}

void FactReader::noteMenuEntry(const QString& entry, const Element& menu) {
    keep(fingerprintsOf(Role::MenuItem, entry, menu.values().value_or(QStringList())));
}

Fingerprints FactReader::fingerprintsOfStep(const Step& step) const {
    Fingerprints newest;
    for (const std::string& key : fingerprintKeys(step))
        for (const Fingerprints& each : fingerprints_)
            if (const auto* found = each.find(key))
                newest[key] = *found;
    return newest;
}

Target FactReader::recordTarget(const ElementPtr& element) {
    Target target = durableTarget(element, Naming::ToAct);
    // Only a step that names its title may dismiss an error box.
    if (const ElementPtr window = element->window(); screen::isErrorBox(*window))
        target.window = dialogByTitle(*window).text();
    return recordAs(element, std::move(target));
}

Target FactReader::recordAs(const ElementPtr& element, Target target) {
    const ElementPtr cell = element->hostCell();
    keep(fingerprintsOf(cell ? cell : element, target));
    return target;
}

void FactReader::keep(const Fingerprints& fingerprints) {
    constexpr std::size_t most = 32;
    if (!fingerprints_.empty() && fingerprints_.back() == fingerprints)
        return;
    fingerprints_.push_back(fingerprints);
    if (fingerprints_.size() > most)
        fingerprints_.pop_front();
}

capture::PressedElement pressedElementFacts(const ElementPtr& element, QPoint global, bool inButtonRow) {
    const QRect bounds = element->bounds();
    return {.containsPointer = bounds.contains(global),
            .disabled = element->is(ElementState::Disabled),
            .size = {bounds.width(), bounds.height()},
            .caret = [=] { return caretIn(*element, global); },
            .dialogButton = [=] { return inButtonRow ? asDialogButton(*element) : std::nullopt; }};
}

capture::ClickedElement clickedElementFacts(const ElementPtr& element) {
    const States states = element->states();
    return {.checked = states.contains(ElementState::Checked),
            .expanded = states.contains(ElementState::Expanded),
            .selected = states.contains(ElementState::Selected),
            .outOfReach = [element] { return !element->isReachable(); }};
}

capture::MenuId menuIdOf(const QObject* menu) {
    return capture::MenuId{reinterpret_cast<std::uintptr_t>(menu)};
}

std::string frontWindowName() {
    const ElementPtr front = screen::frontWindow();
    if (!front)
        return {};
    return (screen::isErrorBox(*front) ? dialogByTitle(*front) : durableWindow(*front)).text();
}

} // namespace reprise::probe
