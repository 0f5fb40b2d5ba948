#include "recorder/widgets/views/view.h"

#include "recorder/platform/library.h"
#include "recorder/platform/qt_versions.h"
#include "recorder/runtime/strings.h"
#include "recorder/widgets/families.h"
#include "recorder/widgets/placement.h"
#include "recorder/widgets/views/item.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>

namespace reprise::probe {
namespace {

QStringList columnTexts(QAbstractItemView* view, int column) {
    return ItemViewTable(view).texts(view->rootIndex(), column);
}

/// Dates and numbers, if that is what the model holds.
QVariantList columnData(QAbstractItemView* view, int column) {
    QVariantList data;
    bool ordered = true;
    ItemViewTable(view).eachChild(view->rootIndex(), [&](const QModelIndex& row) {
        data << row.siblingAtColumn(column).data(Qt::EditRole);
        ordered = data.back().userType() != QMetaType::QString && areOrdered(data.front(), data.back());
        return ordered;
    });
    return ordered ? data : QVariantList();
}

class Column : public WidgetBasedElement, public Resizable {
public:
    Column(QAbstractItemView* view, int column) : WidgetBasedElement(view), column_(column) {}

    bool alive() const override {
        return WidgetBasedElement::alive() &&
               ItemViewTable(const_cast<QAbstractItemView*>(static_cast<const QAbstractItemView*>(address())))
                   .columns()
                   .contains(column_);
    }
    Identity identity() const override {
        return {address(), static_cast<std::size_t>(column_), Identity::Column};
    }
    Role role() const override { return Role::Header; }
    QStringList names() const override { return {ItemViewTable(view()).columnTitle(column_)}; }
    States states() const override { return view()->isEnabled() ? States() : States{ElementState::Disabled}; }
    QString describe() const override { return ItemViewTable(view()).describeColumn(column_); }
    ElementPtr owner() const override { return elementFor(view()); }
    Target partTarget() const override {
        return {.column = ItemViewTable(view()).columnKey(column_).toStdString()};
    }
    std::optional<QStringList> values() const override { return columnTexts(view(), column_); }
    QVariantList sortKeys() const override { return columnData(view(), column_); }

    /// A header of the app's own may paint a check box or a filter button.
    bool isCanvasAt(const QWidget* /*hit*/, QPoint /*global*/) const override {
        return !isOfQtClass(header());
    }
    const Resizable* resizable() const override { return this; }

    Plan planToResize(QSize size) const override {
        if (header()->sectionResizeMode(column_) != QHeaderView::Interactive)
            throw cannot("has no border that can be dragged");
        requireClickable();
        const bool mirrored = view()->isRightToLeft();
        const WindowPoint border =
            clickablePointIn({mirrored ? area().left() + 1 : area().right() - 1, 0, 1, area().height()});
        const WindowPoint goal{border.window,
                               border.position +
                                   QPoint((size.width() - area().width()) * (mirrored ? -1 : 1), 0)};
        return {.dragFrom = border, .dragTo = goal};
    }

protected:
    QWidget* surface() const override { return header()->viewport(); }
    QRect area() const override {
        return {header()->sectionViewportPosition(column_), 0, header()->sectionSize(column_),
                header()->height()};
    }
    /// Clear of the borders, where a press would resize.
    QRect clickArea() const override { return area().width() > 16 ? area().adjusted(6, 0, -6, 0) : area(); }

    std::function<void()> remedyToScroll() const override {
        if (!header()->isVisible() || clickArea().intersects(surface()->rect()))
            return {};
        const int step = (area().x() < 0) == view()->isRightToLeft() ? 1 : -1;
        return [bar = QPointer<QScrollBar>(view()->horizontalScrollBar()), step] {
            if (bar)
                bar->setValue(bar->value() + step * std::max(1, bar->pageStep() / 2));
        };
    }

private:
    QAbstractItemView* view() const { return as<QAbstractItemView>(); }
    QHeaderView* header() const { return ItemViewTable(view()).header(); }

    int column_;
};

class View : public Control, public Tabular {
public:
    using Control::Control;

    Role role() const override {
        return grid().tree() ? Role::Tree : qobject_cast<QTableView*>(widget()) ? Role::Table : Role::List;
    }

    QString note() const override {
        const ItemViewTable cells = grid();
        // Only a table knows its hidden rows without a visit to each.
        const int total = view()->model() ? view()->model()->rowCount(view()->rootIndex()) : 0;
        const qsizetype count =
            total > 5000 && role() != Role::Table ? total : cells.countChildren(view()->rootIndex());
        return cells.describeSize(count, cells.rowsOnScreen(1000).size());
    }

    /// Headers, editors and index widgets.
    Elements children(bool withHidden) const override {
        const ItemViewTable cells = grid();
        Elements all;
        if (cells.header() && cells.header()->isVisible())
            for (const int column : cells.columns().mid(0, 500))
                all.push_back(columnElement(column));
        std::ranges::copy(elementsIn(view()->viewport(), withHidden), std::back_inserter(all));
        return all;
    }

    Elements rows(RowRange range) const override {
        Elements all;
        for (const auto& row : range.first == 0 ? grid().rowsOnScreen(range.most) : grid().listed(range))
            all.push_back(rowElement(row));
        return all;
    }

    std::optional<qsizetype> rowCount() const override { return grid().countChildren(view()->rootIndex()); }
    std::optional<QStringList> values() const override { return columnTexts(view(), grid().itemColumn()); }
    QVariantList sortKeys() const override { return columnData(view(), grid().itemColumn()); }

    /// Where there is no row, a view of the app's own may paint anything.
    bool isCanvasAt(const QWidget* hit, QPoint global) const override {
        return Control::isCanvasAt(hit, global) || !isOfQtClass(view());
    }

    const Tabular* tabular() const override { return this; }
    std::unique_ptr<Table> table() const override { return std::make_unique<ItemViewTable>(view()); }
    ElementPtr rowElement(const QModelIndex& row) const override {
        return std::make_shared<Item>(view(), row, Item::Row);
    }
    ElementPtr cellElement(const QModelIndex& cell) const override {
        return std::make_shared<Item>(view(), cell, Item::Cell);
    }
    ElementPtr columnElement(int column) const override { return std::make_shared<Column>(view(), column); }
    bool isSelected(const QModelIndex& cell) const override {
        return view()->selectionModel() && view()->selectionModel()->isSelected(cell);
    }

protected:
    QWidget* surface() const override { return view()->viewport(); }

    /// Below the last row if there is room, so that a click on the view is not one on some row.
    QRect clickArea() const override {
        const QRect corner(area().center().x(), area().bottom() - 4, 2, 2);
        return view()->indexAt(corner.center()).isValid() || !unclippedRect(surface()).contains(corner)
                   ? area()
                   : corner;
    }

private:
    QAbstractItemView* view() const { return as<QAbstractItemView>(); }
    ItemViewTable grid() const { return ItemViewTable(view()); }
};

} // namespace

ElementPtr columnElement(QAbstractItemView* view, int column) {
    return std::make_shared<Column>(view, column);
}

ElementPtr asView(QWidget* widget) {
    // A column view is only the frame of its lists.
    return qobject_cast<QAbstractItemView*>(widget) && !widget->inherits("QColumnView")
               ? std::make_shared<View>(widget)
               : nullptr;
}

} // namespace reprise::probe
