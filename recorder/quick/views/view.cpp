#include "recorder/core/strings.h"
#include "recorder/quick/captions.h"
#include "recorder/quick/views/row.h"

namespace reprise::probe::quick {
namespace {

class Column : public InItem {
public:
    Column(QQuickItem* view, int column) : InItem(view), column_(column) {}
    Identity identity() const override { return {address(), static_cast<std::size_t>(column_), 5}; }
    QString role() const override { return "header"; }
    QStringList names() const override { return {Rows(item()).columnTitle(column_)}; }
    QStringList states() const override {
        return item()->isEnabled() ? QStringList() : QStringList("disabled");
    }
    QString describe() const override {
        return "column " + quote(Rows(item()).columnKey(column_)) + " of " + owner()->describe();
    }
    ElementPtr owner() const override { return elementFor(item()); }
    json::object partTarget() const override {
        return {{"column", Rows(item()).columnKey(column_).toStdString()}};
    }
    std::optional<QStringList> values() const override { return Rows(item()).texts({}, column_); }

    Spot spot(std::optional<QPoint> point) const override {
        if (!Rows(item()).header())
            throw cannot("has no header");
        if (cell())
            return InItem::spot(point);
        throw notActionable(
            describe() + " cannot be scrolled into view",
            [view = QPointer<QQuickItem>(item()), column = column_] {
                call(view, "positionViewAtColumn", {column, static_cast<int>(Qt::AlignHCenter)});
            });
    }

protected:
    QQuickItem* surface() const override { return cell() ? cell() : item(); }

private:
    QQuickItem* cell() const { return itemFrom(Rows(item()).header(), "itemAtCell", {QPoint(column_, 0)}); }
    int column_;
};

class View : public Control {
public:
    using Control::Control;
    QString role() const override {
        return isA(item(), "QQuickTreeView") ? "tree" : isA(item(), "QQuickTableView") ? "table" : "list";
    }
    std::optional<qsizetype> rowCount() const override { return Rows(item()).model()->rowCount(); }
    std::optional<QStringList> values() const override { return Rows(item()).texts({}, 0); }
    void report(json::object& result, RowRange range) const override { Rows(item()).report(result, range); }

    QString note() const override {
        const Rows rows(item());
        const int count = rows.model()->rowCount();
        QString words = QString::number(count) + (count == 1 ? " row" : " rows");
        if (const auto seen = rows.rowsOnScreen().size(); !rows.isTree() && seen < count)
            words += QString(" (%1 on screen)").arg(seen);
        return words + (rows.columns().size() > 1
                            ? ", columns " + jsonText(toJson(rows.columnKeys().mid(0, 30)))
                            : "");
    }

    /// Its headers, and what its delegates hold beside the text that their rows are called by.
    Elements children(bool withHidden) const override {
        const Rows rows(item());
        Elements all = elementsFor(extras(), withHidden);
        for (const int column : rows.header() ? rows.columns() : QList<int>())
            all.push_back(std::make_shared<Column>(item(), column));
        for (const auto& row : rows.rowsOnScreen())
            for (const int column : rows.columns())
                if (QQuickItem* delegate = rows.delegateOf(row.siblingAtColumn(column)))
                    addContent(all, delegate,
                               Row::pinned(item(), rows, row.siblingAtColumn(column), Row::Cell));
        return all;
    }

    Elements rows(RowRange range) const override {
        const Rows rows(item());
        Elements all;
        for (const auto& row : range.first == 0 ? rows.rowsOnScreen().mid(0, range.most) : rows.listed(range))
            all.push_back(Row::pinned(item(), rows, row, Row::Whole));
        return all;
    }

    Elements search(const std::function<bool(const QString&)>& passes, std::size_t most) const override {
        Elements found;
        for (const auto& cell : Rows(item()).search(passes, most))
            found.push_back(std::make_shared<Row>(item(), cell, Row::Cell));
        return found;
    }

    ElementPtr part(const json::object& target) const override {
        const Rows rows(item());
        if (!target.contains("column"))
            return std::make_shared<Row>(item(), rows.findRow(target), Row::Whole);
        const int column = rows.columnNamed(target.at("column"));
        if (target.contains("row") || target.contains("item"))
            return std::make_shared<Row>(item(), rows.findRow(target).siblingAtColumn(column), Row::Cell);
        return rows.hasHeader() ? std::make_shared<Column>(item(), column) : elementFor(item());
    }

    std::function<void()> creatorOf(const QString& scope) const override {
        const Rows rows(item());
        const QString wanted = bareName(scope.section(u':', 1));
        const QModelIndexList found =
            scope.startsWith("section:")
                ? rows.search([&](const QString& text) { return bareName(text) == wanted; }, 1)
                : QModelIndexList();
        if (found.isEmpty() || rows.rowsOnScreen().contains(found.front().siblingAtColumn(0)))
            return {};
        return [view = QPointer<QQuickItem>(item()), cell = QPersistentModelIndex(found.front())] {
            if (view && cell.isValid())
                Rows(view).reveal(cell);
        };
    }

    Task<> select(Job& job, QStringList item) override {
        if (item.isEmpty())
            throw refused("selecting in " + describe() + " needs an 'item', or a 'row' in the target");
        json::object path;
        path["item"] = toJson(item);
        const ElementPtr row = part(path);
        co_await row->select(job, QStringList());
    }

private:
    /// Its header and footer, and what lies over it.
    Items extras() const {
        Items items = item()->childItems() << itemOf(item(), "headerItem") << itemOf(item(), "footerItem");
        items.removeAll(itemOf(item(), "contentItem"));
        items.removeAll(nullptr);
        return items;
    }

    static void addContent(Elements& all, QQuickItem* delegate, const ElementPtr& row) {
        const QQuickItem* caption = mainTextOf(delegate);
        const std::function<void(const ElementPtr&)> add = [&](const ElementPtr& element) {
            const QQuickItem* item = itemBehind(*element);
            // The row stands for its delegate, and for whatever makes that take clicks.
            const bool isRow = item == caption || (item == delegate && !isField(item)) ||
                               (caption && item->isAncestorOf(caption)) ||
                               (element->role() == "widget" && element->name().isEmpty()) ||
                               (isA(item, "QQuickMouseArea") && item->parentItem() == delegate &&
                                item->width() >= 0.8 * delegate->width());
            if (!isRow && !element->isPlain())
                return all.push_back(element);
            std::ranges::for_each(element->children(false), add);
        };
        add(elementFor(delegate, row));
    }
};

} // namespace

std::shared_ptr<InItem> asView(QQuickItem* item) {
    const bool isTable = isA(item, "QQuickTableView") && !isA(item, "QQuickHeaderViewBase");
    return isTable || isA(item, "QQuickItemView") ? std::make_shared<View>(item) : nullptr;
}

ElementPtr columnAt(QQuickItem* header, QPointF scenePoint) {
    QQuickItem* view = itemOf(header, "syncView");
    for (const int column : view ? Rows(view).columns() : QList<int>())
        if (const QQuickItem* cell = itemFrom(header, "itemAtCell", {QPoint(column, 0)});
            cell && cell->contains(cell->mapFromScene(scenePoint)))
            return std::make_shared<Column>(view, column);
    return nullptr;
}

} // namespace reprise::probe::quick
