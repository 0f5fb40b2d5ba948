#include "recorder/steps/offered_controls.h"

#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/avoidance.h"
#include "recorder/ui/blemishes.h"
#include "recorder/ui/controls.h"
#include "recorder/ui/locate.h"
#include "recorder/ui/refs.h"
#include "recorder/ui/screen.h"
#include "recorder/ui/table.h"
#include "recorder/ui/toolkit.h"

#include <QAbstractProxyModel>
#include <QCoreApplication>
#include <QLocale>

namespace reprise::probe {
namespace {

/// Enough for the pages of a settings dialog.
constexpr int mostOfferedRows = 30;
constexpr int mostOfferedColumns = 8;
constexpr int mostOfferedItems = 12;
constexpr int mostOfferedShapes = 12;

/// Such a view could rename or delete the user's own files.
bool showsFileSystem(const QAbstractItemModel* model) {
    while (const auto* proxy = qobject_cast<const QAbstractProxyModel*>(model))
        model = proxy->sourceModel();
    return model && (model->inherits("QFileSystemModel") || model->inherits("QDirModel") ||
                     model->inherits("KDirModel"));
}

/// A printer is reached without a network.
bool startsPrinting(const Element& window) {
    const QObject* holder = window.propertyHolder();
    return holder && holder->inherits("QAbstractPrintDialog");
}

bool givesUp(const Element& button) {
    const QString name = bareName(button.name());
    for (const auto& [owner, text] :
         {std::pair("QPlatformTheme", "Cancel"), std::pair("QPlatformTheme", "Close"),
          std::pair("QPlatformTheme", "&No"), std::pair("QWizard", "< &Back")})
        if (name == bareName(withoutMnemonic(QCoreApplication::translate(owner, text))))
            return true;
    return false;
}

bool opensEditor(const Element& cell, const QModelIndex& index) {
    try {
        // With no gesture but the click, the view has no edit triggers.
        return index.flags().testFlag(Qt::ItemIsEditable) && cell.viewItem() &&
               cell.viewItem()->editGestures(ViewItem::Editor::Text).size() > 1;
    } catch (const Failure&) {
        return false;
    }
}

/// As a person would type them.
Strings endsOfRange(const Element& element) {
    Strings ends;
    const QObject* holder = element.propertyHolder();
    QLocale locale;
    locale.setNumberOptions(QLocale::OmitGroupSeparator);
    for (const char* name : {"minimum", "maximum", "from", "to"}) {
        bool isNumber = false;
        const double end = holder ? holder->property(name).toDouble(&isNumber) : 0;
        if (isNumber && std::abs(end) < 1e15)
            ends.push_back((element.role() == Role::Spin ? locale : QLocale::c())
                               .toString(end, 'f', QLocale::FloatingPointShortest)
                               .toStdString());
    }
    return ends;
}

class ControlOffers {
public:
    explicit ControlOffers(const wire::ReadControls& request)
        : request_(request), avoidance_(request.avoid) {}

    wire::OfferedControls take() {
        for (const ElementPtr& window : windowsThatTakeInput())
            addWindow(window);
        reading_.avoided = avoidance_.used();
        reading_.keysAreRisky = reading_.keysAreRisky || avoidance_.mayBeReachedByKeys();
        return std::move(reading_);
    }

private:
    wire::OfferedControl& offer(const ElementPtr& element, const QString& key) {
        const States states = element->states();
        return reading_.controls.emplace_back(
            wire::OfferedControl{key.toStdString(),
                                 context().refs().refFor(element).toStdString(),
                                 element->role(),
                                 {states.begin(), states.end()}});
    }

    void addWindow(const ElementPtr& window) {
        avoidedAreas_.clear();
        bool hasAvoidedButton = false;
        const WindowControls listed =
            listControls(window, [&](const Element& each, const QStringList& menus) {
                if (!avoidance_.names(each, menus))
                    return false;
                if (!each.menuEntry())
                    avoidedAreas_.push_back(each.bounds());
                hasAvoidedButton = hasAvoidedButton || each.role() == Role::Button;
                return true;
            });
        if (reading_.screen.empty()) {
            reading_.screen = listed.title.toStdString();
            reading_.fileChooser = window->toolkit().describeFileChooser(*window);
        }
        wire::OfferedControl& offered = offer(window, listed.key);
        offered.role = screen::isPopup(*window) ? Role::Popup : window->role();
        // Closing a dialog presses one of its buttons.
        if (hasAvoidedButton && window->role() == Role::Dialog)
            offered.states.push_back(ElementState::Disabled);
        if (avoidance_.names(*window) || startsPrinting(*window))
            return;
        if (request_.withBlemishes)
            std::ranges::move(blemishesOf(listed), std::back_inserter(reading_.blemishes));
        // A step looks in the first menu bar that has such an entry.
        const bool offersEntries = !hasOfferedEntries_;
        int shapes = 0;
        for (const ListedControl& control : listed.controls) {
            if (!control.path.isEmpty() && offersEntries)
                addEntry(control);
            else if (control.path.isEmpty() && !control.element->is(ElementState::Disabled) &&
                     (control.role != Role::Shape || ++shapes <= mostOfferedShapes))
                addControl(control);
        }
    }

    void addEntry(const ListedControl& entry) {
        hasOfferedEntries_ = true;
        const bool isBelowDisabled =
            !disabledMenu_.isEmpty() && entry.path.mid(0, disabledMenu_.size()) == disabledMenu_;
        if (isBelowDisabled)
            return;
        const States states = entry.element->states();
        if (states.contains(ElementState::Disabled))
            disabledMenu_ = entry.path;
        else if (!entry.leadsToMenu())
            reading_.controls.push_back({.key = entry.key.toStdString(),
                                         .role = Role::MenuItem,
                                         .states = {states.begin(), states.end()},
                                         .path = toStd(entry.path)});
        // An app may fill or enable a menu only as it opens.
        else if (!entry.isInClosedMenu && !entry.element->bounds().isEmpty())
            reading_.controls.push_back({.key = entry.key.toStdString(),
                                         .ref = context().refs().refFor(entry.element).toStdString(),
                                         .role = Role::Menu,
                                         .path = toStd(entry.path),
                                         .opensMenu = true});
    }

    /// A click on a row or a canvas may land on whatever is in it.
    bool holdsAvoided(const ElementPtr& element) {
        if (request_.avoid.empty())
            return false;
        bool holds = std::ranges::any_of(avoidedAreas_, [box = element->bounds()](const QRect& area) {
            return box.contains(area.center());
        });
        walk(element, false, [&](const ElementPtr& each) { holds = holds || avoidance_.names(*each); });
        return holds;
    }

    void addControl(const ListedControl& control) {
        const ElementPtr& element = control.element;
        if (element->tabular())
            return addView(control);
        if (control.role == Role::Widget && holdsAvoided(element))
            return;
        wire::OfferedControl& offered = offer(element, control.key);
        offered.opensMenu = element->pressable() && element->pressable()->hasMenu();
        offered.givesUp = control.role == Role::Button && givesUp(*element);
        if (control.role == Role::Spin || control.role == Role::Slider)
            offered.values = endsOfRange(*element);
        if (control.role == Role::Widget || control.role == Role::Shape) {
            const QRect bounds = element->bounds();
            offered.bounds = Rect{bounds.x(), bounds.y(), bounds.width(), bounds.height()};
            offered.peers = control.role == Role::Shape ? mostOfferedShapes : 0;
        }
        if (const Choosable* combo = element->choosable()) {
            offered.takesText = combo->textEditor() != nullptr;
            const QStringList items = element->values().value_or(QStringList());
            for (int index = 0; index < items.size(); ++index)
                if ((index < mostOfferedItems || index + 1 == items.size()) && combo->isItemEnabled(index) &&
                    !items[index].isEmpty() && !avoidance_.namesText(items[index]))
                    offered.values.push_back(items[index].toStdString());
        }
    }

    void addView(const ListedControl& view) {
        const Tabular& tabular = *view.element->tabular();
        const std::unique_ptr<Table> table = tabular.table();
        const QModelIndexList rows = table->listed({1, mostOfferedRows});
        if (showsFileSystem(rows.value(0, table->root()).model()))
            return;
        const QList<int> columns = table->columns().mid(0, mostOfferedColumns);
        const std::size_t first = reading_.controls.size();
        bool hasAvoidedRow = false;
        for (int number = 0; number < rows.size(); ++number) {
            const ElementPtr row = tabular.rowElement(rows[number]);
            const bool isAvoided =
                !request_.avoid.empty() &&
                (holdsAvoided(row) ||
                 std::ranges::any_of(table->cells(rows[number]),
                                     [this](const QString& text) { return avoidance_.namesText(text); }));
            hasAvoidedRow = hasAvoidedRow || isAvoided;
            if (isAvoided || row->is(ElementState::Disabled))
                continue;
            const QString key = view.key + " / row " + QString::number(number + 1);
            offer(row, key);
            // Each row offers another of its cells, so that all columns get their turn.
            for (int at = 0; at < columns.size(); ++at)
                if (const QModelIndex cell = rows[number].siblingAtColumn(columns[at]);
                    at % rows.size() == number && opensEditor(*tabular.cellElement(cell), cell))
                    offer(tabular.cellElement(cell), key + " / cell " + QString::number(at + 1)).takesText =
                        true;
        }
        for (const int column : table->hasHeader() ? columns : QList<int>())
            if (const ElementPtr header = tabular.columnElement(column); !avoidance_.names(*header))
                offer(header, view.key + " / column " + QString::number(column + 1));
        for (std::size_t at = first; at < reading_.controls.size(); ++at)
            reading_.controls[at].peers = static_cast<int>(reading_.controls.size() - first);
        // A click on the view itself may land on any row, and so may a key.
        reading_.keysAreRisky = reading_.keysAreRisky || hasAvoidedRow;
        if (!hasAvoidedRow)
            offer(view.element, view.key);
    }

    const wire::ReadControls& request_;
    Avoidance avoidance_;
    wire::OfferedControls reading_;
    /// Where the avoided controls of the current window are.
    std::vector<QRect> avoidedAreas_;
    bool hasOfferedEntries_ = false;
    /// The path of the last entry that was disabled.
    QStringList disabledMenu_;
};

} // namespace

Task<> handle(Job& job, const wire::ReadControls& request) {
    // Scrolling a list to read it would be input that no step tells of.
    const auto watching = context().toolkits().watchOnly();
    wire::OfferedControls reading = ControlOffers(request).take();
    reading.showsOnlyDialogs = std::ranges::none_of(
        screen::windows(), [](const ElementPtr& window) { return window->role() == Role::Window; });
    for (std::size_t position = 0; position < request.watched.size(); ++position)
        if (const Target& target = request.watched[position];
            locateIfThere(target) || matchesOf(target).size() > 1)
            reading.shown.push_back(position);
    job.response.reading = std::move(reading);
    co_return;
}

} // namespace reprise::probe
