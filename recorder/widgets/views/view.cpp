#include "recorder/widgets/views/view.h"

#include "recorder/core/drag.h"
#include "recorder/core/strings.h"
#include "recorder/widgets/controls/families.h"
#include "recorder/widgets/placement.h"
#include "recorder/widgets/views/item.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>

namespace reprise::probe {
namespace {

QStringList columnTexts(QAbstractItemView* view, int column) {
    return Grid(view).texts(view->rootIndex(), column);
}

/// Dates and numbers, if that is what the model holds.
QVariantList columnData(QAbstractItemView* view, int column) {
    QVariantList data;
    bool ordered = true;
    Grid(view).eachChild(view->rootIndex(), [&](const QModelIndex& row) {
        data << row.siblingAtColumn(column).data(Qt::EditRole);
        ordered = data.back().typeId() != QMetaType::QString &&
                  QVariant::compare(data.front(), data.back()) != QPartialOrdering::Unordered;
        return ordered;
    });
    return ordered ? data : QVariantList();
}

class Column : public InWidget {
public:
    Column(QAbstractItemView* view, int column) : InWidget(view), column_(column) {}

    bool alive() const override {
        return InWidget::alive() &&
               Grid(const_cast<QAbstractItemView*>(static_cast<const QAbstractItemView*>(address())))
                   .columns()
                   .contains(column_);
    }
    Identity identity() const override { return {address(), static_cast<std::size_t>(column_), 5}; }
    QString role() const override { return "header"; }
    QStringList names() const override { return {Grid(view()).columnTitle(column_)}; }
    QStringList states() const override {
        return view()->isEnabled() ? QStringList() : QStringList("disabled");
    }
    QString describe() const override {
        return "column " + quote(Grid(view()).columnKey(column_)) + " of " + owner()->describe();
    }
    ElementPtr owner() const override { return elementFor(view()); }
    json::object partTarget() const override {
        return {{"column", Grid(view()).columnKey(column_).toStdString()}};
    }
    std::optional<QStringList> values() const override { return columnTexts(view(), column_); }
    QVariantList sortKeys() const override { return columnData(view(), column_); }

    /// Drags its border.
    Task<> resize(Job& job, QSize size) override {
        if (header()->sectionResizeMode(column_) != QHeaderView::Interactive)
            throw cannot("has no border that can be dragged");
        spot(std::nullopt);
        const bool mirrored = view()->isRightToLeft();
        const Spot border =
            spotIn({mirrored ? area().left() + 1 : area().right() - 1, 0, 1, area().height()});
        const Spot goal{border.window,
                        border.position + QPoint((size.width() - area().width()) * (mirrored ? -1 : 1), 0)};
        const std::function<Spot()> from = [&] { return Spot(border); };
        const std::function<Spot()> to = [&] { return Spot(goal); };
        const Click plain;
        co_await input::drag(job, from, to, plain);
    }

protected:
    QWidget* surface() const override { return header()->viewport(); }
    QRect area() const override {
        return {header()->sectionViewportPosition(column_), 0, header()->sectionSize(column_),
                header()->height()};
    }
    /// Clear of the borders, where a press would resize.
    QRect clickArea() const override { return area().width() > 16 ? area().adjusted(6, 0, -6, 0) : area(); }

    std::function<void()> scrollWithin() const override {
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
    QHeaderView* header() const { return Grid(view()).header(); }

    int column_;
};

class View : public Control {
public:
    using Control::Control;

    QString role() const override {
        return grid().tree() ? "tree" : qobject_cast<QTableView*>(widget()) ? "table" : "list";
    }

    QString note() const override {
        const Grid cells = grid();
        // Only a table knows its hidden rows without a visit to each.
        const int total = view()->model() ? view()->model()->rowCount(view()->rootIndex()) : 0;
        const qsizetype count =
            total > 5000 && role() != "table" ? total : cells.countChildren(view()->rootIndex());
        QString words = QString::number(count) + (count == 1 ? " row" : " rows");
        if (const QModelIndexList seen = cells.rowsOnScreen(1000); !cells.tree() && seen.size() < count)
            words += QString(" (%1 on screen)").arg(seen.size());
        if (cells.columns().size() > 1)
            words += ", columns " + jsonText(toJson(cells.columnKeys().mid(0, 30)));
        return words;
    }

    void report(json::object& result, RowRange range) const override { grid().report(result, range); }

    /// Headers, editors and index widgets.
    Elements children(bool withHidden) const override {
        const Grid cells = grid();
        Elements all;
        if (cells.header() && cells.header()->isVisible())
            for (const int column : cells.columns().mid(0, 500))
                all.push_back(columnElement(view(), column));
        std::ranges::copy(elementsIn(view()->viewport(), withHidden), std::back_inserter(all));
        return all;
    }

    Elements rows(RowRange range) const override {
        Elements all;
        for (const auto& row : range.first == 0 ? grid().rowsOnScreen(range.most) : grid().listed(range))
            all.push_back(std::make_shared<Item>(view(), row, Item::Row));
        return all;
    }

    Elements search(const std::function<bool(const QString&)>& passes, std::size_t most) const override {
        Elements found;
        for (const auto& cell : grid().search(passes, most))
            found.push_back(std::make_shared<Item>(view(), cell, Item::Cell));
        return found;
    }

    ElementPtr part(const json::object& target) const override {
        const Grid cells = grid();
        const bool hasRow = target.contains("row") || target.contains("item");
        if (!target.contains("column"))
            return std::make_shared<Item>(view(), cells.findRow(target), Item::Row);
        const int column = cells.columnNamed(target.at("column"));
        if (hasRow)
            return std::make_shared<Item>(view(), cells.findRow(target).siblingAtColumn(column), Item::Cell);
        return cells.header() ? columnElement(view(), column) : elementFor(view());
    }

    std::optional<qsizetype> rowCount() const override { return grid().countChildren(view()->rootIndex()); }
    std::optional<QStringList> values() const override { return columnTexts(view(), grid().itemColumn()); }
    QVariantList sortKeys() const override { return columnData(view(), grid().itemColumn()); }

    Task<> select(Job& job, QStringList item) override {
        if (item.isEmpty())
            throw refused("selecting in " + describe() + " needs an 'item', or a 'row' in the target");
        json::object path;
        path["item"] = toJson(item);
        const ElementPtr row = part(path);
        co_await row->select(job, QStringList());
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
    Grid grid() const { return Grid(view()); }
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
