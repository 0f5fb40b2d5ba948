#include "recorder/widgets/views/item_view_table.h"

#include "recorder/platform/qt_widgets_versions.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/text_reading.h"
#include "recorder/widgets/views/delegate_text.h"
#include "recorder/widgets/widget_element.h"

#include <QHeaderView>
#include <QListView>
#include <QStyledItemDelegate>
#include <QTableView>
#include <QTreeView>

namespace reprise::probe {

ItemViewTable::ItemViewTable(QAbstractItemView* view) : view_(view), model_(view->model()) {
    if (!model_)
        return;
    if (const QHeaderView* head = header()) {
        for (int place = 0; place < head->count(); ++place)
            if (!head->isSectionHidden(head->logicalIndex(place)))
                columns_ << head->logicalIndex(place);
    } else {
        const auto* list = qobject_cast<QListView*>(view);
        columns_ << (list ? list->modelColumn() : 0);
    }
}

QTreeView* ItemViewTable::tree() const {
    return qobject_cast<QTreeView*>(view_);
}

QHeaderView* ItemViewTable::header() const {
    if (const auto* table = qobject_cast<QTableView*>(view_))
        return table->horizontalHeader();
    return tree() ? tree()->header() : nullptr;
}

int ItemViewTable::itemColumn() const {
    return tree() && columns_.contains(tree()->treePosition()) ? tree()->treePosition() : columns_.value(0);
}

QString ItemViewTable::columnTitle(int column) const {
    return model_ && header() ? model_->headerData(column, Qt::Horizontal).toString().simplified()
                              : QString();
}

QString ItemViewTable::cellText(const QModelIndex& cell) const {
    const QVariant value = cell.data();
    TextReading& reading = context().textReading();
    QString own = modelText(cell, value);
    const auto displayed = reading.fromModel ? std::nullopt : displayedText(view_, cell, value);
    if (!displayed || displayed == own)
        return own;
    reading.delegateDiffered = true;
    return *displayed;
}

QString ItemViewTable::modelText(const QModelIndex& cell, const QVariant& value) const {
    if (value.userType() == QMetaType::QString || !value.isValid()) {
        const ElementPtr inner =
            value.toString().isEmpty()
                ? control(cell, {Role::Text, Role::Spin, Role::Date, Role::Combo, Role::Label, Role::Progress,
                                 Role::Slider, Role::Button})
                : nullptr;
        return inner ? inner->text().value_or(inner->name()) : value.toString();
    }
    const auto* delegate = qobject_cast<QStyledItemDelegate*>(delegateFor(view_, cell));
    // As the view paints it, which leaves out group separators.
    QLocale locale = view_->locale();
    locale.setNumberOptions(QLocale::OmitGroupSeparator);
    return delegate ? delegate->displayText(value, locale) : value.toString();
}

ElementPtr ItemViewTable::control(const QModelIndex& cell, const Roles& roles) const {
    ElementPtr found;
    const std::function<void(const ElementPtr&)> search = [&](const ElementPtr& element) {
        if (roles.isEmpty() ? !element->isWrapper() : roles.contains(element->role()))
            found = element;
        // A view hides the widgets of rows that are scrolled out.
        for (const auto& child : found || element->rowCount() ? Elements() : element->children(true))
            if (!found && !widgetOf(*child)->isHidden())
                search(child);
    };
    if (QWidget* editor = view_->indexWidget(cell))
        search(elementFor(editor));
    return found;
}

bool ItemViewTable::isBranch(const QModelIndex& row) const {
    return tree() && (tree()->itemsExpandable() || tree()->isExpanded(row)) && model_->hasChildren(row);
}

bool ItemViewTable::isHidden(const QModelIndex& row) const {
    if (const auto* table = qobject_cast<QTableView*>(view_))
        return table->isRowHidden(row.row());
    if (const auto* list = qobject_cast<QListView*>(view_))
        return list->isRowHidden(row.row());
    return tree() && tree()->isRowHidden(row.row(), row.parent());
}

void ItemViewTable::eachChild(const QModelIndex& parent,
                              const std::function<bool(const QModelIndex&)>& visit) const {
    const auto* table = qobject_cast<QTableView*>(view_);
    const int count = model_ ? model_->rowCount(parent) : 0;
    for (int place = 0; place < count; ++place) {
        const bool moved = table && table->verticalHeader()->sectionsMoved();
        const QModelIndex row =
            model_->index(moved ? table->verticalHeader()->logicalIndex(place) : place, 0, parent);
        if (row.isValid() && !isHidden(row) && !visit(row))
            return;
    }
}

bool ItemViewTable::isOpen(const QModelIndex& row) const {
    return tree() && tree()->isExpanded(row);
}

QString ItemViewTable::describeView() const {
    return elementFor(view_)->describe();
}

std::function<void()> ItemViewTable::remedyToLoadRows(const QModelIndex& parent) const {
    const QPointer<QAbstractItemView> view = view_;
    const QPersistentModelIndex branch = parent;
    if (tree() && parent != root() && !isOpen(parent) && model_->hasChildren(parent) &&
        tree()->itemsExpandable())
        return [view, branch] {
            if (view && branch.isValid())
                ItemViewTable(view).tree()->expand(branch);
        };
    if (!model_ || !model_->canFetchMore(parent))
        return {};
    return [view, branch] {
        if (view && view->model())
            view->model()->fetchMore(branch);
    };
}

std::function<std::unique_ptr<Table>()> ItemViewTable::tableFactory() const {
    return [view = QPointer<QAbstractItemView>(view_)] {
        return view ? std::make_unique<ItemViewTable>(view) : nullptr;
    };
}

qsizetype ItemViewTable::countChildren(const QModelIndex& parent) const {
    if (const auto* table = qobject_cast<QTableView*>(view_); table && model_)
        return model_->rowCount(parent) - table->verticalHeader()->hiddenSectionCount();
    qsizetype count = 0;
    eachChild(parent, [&](const QModelIndex&) { return ++count > 0; });
    return count;
}

QModelIndexList ItemViewTable::rowsOnScreen(int most) const {
    QModelIndexList rows;
    if (columns_.isEmpty())
        return rows;
    const QRect port = view_->viewport()->rect();
    const QModelIndex root = view_->rootIndex();
    if (const auto* table = qobject_cast<QTableView*>(view_)) {
        const QHeaderView* side = table->verticalHeader();
        for (int place = side->visualIndexAt(0); place >= 0 && place < side->count() && rows.size() < most;
             ++place) {
            const int row = side->logicalIndex(place);
            if (side->isSectionHidden(row))
                continue;
            if (side->sectionViewportPosition(row) > port.bottom())
                break;
            rows << model_->index(row, 0, root);
        }
    } else if (tree()) {
        const int x = tree()->columnViewportPosition(columns_.front()) + 1;
        for (QModelIndex row = tree()->indexAt({x, 1}).siblingAtColumn(0);
             row.isValid() && rows.size() < most; row = tree()->indexBelow(row)) {
            if (tree()->visualRect(row.siblingAtColumn(columns_.front())).top() > port.bottom())
                break;
            rows << row;
        }
    } else {
        // A list may be a grid of icons with gaps, so look for any item near the top and spread out from it.
        QModelIndex first;
        for (int offset = 1; !first.isValid() && offset < std::min(port.height(), 200); offset += 6)
            for (int x = 4; !first.isValid() && x < std::min(port.width(), 200); x += 16)
                first = view_->indexAt({view_->isRightToLeft() ? port.right() - x : x, offset});
        for (int number = first.isValid() ? first.row() : 0;
             number < model_->rowCount(root) && rows.size() < most; ++number) {
            const QModelIndex row = model_->index(number, 0, root);
            if (isHidden(row))
                continue;
            if (view_->visualRect(row.siblingAtColumn(columns_.front())).intersects(port))
                rows << row;
            else if (!rows.isEmpty())
                break;
        }
    }
    return rows;
}

} // namespace reprise::probe
