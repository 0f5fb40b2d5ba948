#include "recorder/quick/captions.h"
#include "recorder/quick/views/row.h"
#include "recorder/runtime/strings.h"

namespace reprise::probe::quick {
namespace {

class Column : public ItemBasedElement {
public:
    Column(QQuickItem* view, int column) : ItemBasedElement(view), column_(column) {}
    Identity identity() const override {
        return {address(), static_cast<std::size_t>(column_), Identity::Column};
    }
    Role role() const override { return Role::Header; }
    QStringList names() const override { return {QuickViewTable(item()).columnTitle(column_)}; }
    States states() const override { return item()->isEnabled() ? States() : States{ElementState::Disabled}; }
    QString describe() const override { return QuickViewTable(item()).describeColumn(column_); }
    ElementPtr owner() const override { return elementFor(item()); }
    Target partTarget() const override {
        return {.column = QuickViewTable(item()).columnKey(column_).toStdString()};
    }
    std::optional<QStringList> values() const override { return QuickViewTable(item()).texts({}, column_); }

    WindowPoint clickablePoint(std::optional<QPoint> point) const override {
        if (!QuickViewTable(item()).header())
            throw cannot("has no header");
        if (cell())
            return ItemBasedElement::clickablePoint(point);
        throw outOfView([view = QPointer<QQuickItem>(item()), column = column_] {
            call(view, "positionViewAtColumn", {column, static_cast<int>(Qt::AlignHCenter)});
        });
    }

protected:
    QQuickItem* surface() const override { return cell() ? cell() : item(); }

private:
    QQuickItem* cell() const {
        return itemFrom(QuickViewTable(item()).header(), "itemAtCell", {QPoint(column_, 0)});
    }
    int column_;
};

class View : public Control, public Tabular {
public:
    using Control::Control;
    Role role() const override {
        return isA(item(), "QQuickTreeView")    ? Role::Tree
               : isA(item(), "QQuickTableView") ? Role::Table
                                                : Role::List;
    }
    std::optional<qsizetype> rowCount() const override { return QuickViewTable(item()).model()->rowCount(); }
    std::optional<QStringList> values() const override {
        const QuickViewTable rows(item());
        return rows.knowsAllTexts() ? std::optional(rows.texts({}, 0)) : std::nullopt;
    }

    QString note() const override {
        const QuickViewTable rows(item());
        return rows.describeSize(rows.model()->rowCount(), rows.rowsOnScreen().size());
    }

    /// Its headers, and what its delegates hold beside the text that their rows are called by.
    Elements children(bool withHidden) const override {
        const QuickViewTable rows(item());
        Elements all = elementsFor(extras(), withHidden);
        for (const int column : rows.header() ? rows.columns() : QList<int>())
            all.push_back(columnElement(column));
        for (const auto& row : rows.rowsOnScreen())
            for (const int column : rows.columns())
                if (QQuickItem* delegate = rows.delegateOf(row.siblingAtColumn(column)))
                    addContent(all, delegate,
                               Row::pinned(item(), rows, row.siblingAtColumn(column), Row::Cell));
        return all;
    }

    QStringList innerTexts() const override {
        const QuickViewTable rows(item());
        QStringList texts;
        for (const auto& row : rows.rowsOnScreen())
            for (const int column : rows.columns())
                if (const QQuickItem* delegate = rows.delegateOf(row.siblingAtColumn(column)))
                    texts << seenTextsIn(delegate);
        return texts;
    }

    Elements rows(RowRange range) const override {
        const QuickViewTable rows(item());
        Elements all;
        for (const auto& row : range.first == 0 ? rows.rowsOnScreen().mid(0, range.most) : rows.listed(range))
            all.push_back(Row::pinned(item(), rows, row, Row::Whole));
        return all;
    }

    std::function<void()> remedyToCreate(const ScopeName& scope) const override {
        const QuickViewTable rows(item());
        const QString wanted = bareName(toQt(scope.name));
        const QModelIndexList found =
            scope.kind == ScopeKind::Section
                ? rows.search([&](const QString& text) { return bareName(text) == wanted; }, 1)
                : QModelIndexList();
        if (found.isEmpty() || rows.rowsOnScreen().contains(found.front().siblingAtColumn(0)))
            return {};
        return [view = QPointer<QQuickItem>(item()), cell = QPersistentModelIndex(found.front())] {
            if (view && cell.isValid())
                QuickViewTable(view).reveal(cell);
        };
    }

    const Tabular* tabular() const override { return this; }
    std::unique_ptr<Table> table() const override { return std::make_unique<QuickViewTable>(item()); }
    ElementPtr rowElement(const QModelIndex& row) const override {
        return std::make_shared<Row>(item(), row, Row::Whole);
    }
    ElementPtr cellElement(const QModelIndex& cell) const override {
        return std::make_shared<Row>(item(), cell, Row::Cell);
    }
    ElementPtr columnElement(int column) const override { return std::make_shared<Column>(item(), column); }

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
            const QQuickItem* item = quickItemOf(*element);
            // The row stands for its delegate, and for whatever makes that take clicks.
            const bool isRow = item == caption || (item == delegate && !isField(item)) ||
                               (caption && item->isAncestorOf(caption)) ||
                               (element->role() == Role::Widget && element->name().isEmpty()) ||
                               (isA(item, "QQuickMouseArea") && item->parentItem() == delegate &&
                                item->width() >= 0.8 * delegate->width());
            if (!isRow && !element->isWrapper())
                return all.push_back(element);
            std::ranges::for_each(element->children(false), add);
        };
        add(elementFor(delegate, row));
    }
};

} // namespace

std::shared_ptr<ItemBasedElement> asView(QQuickItem* item) {
    const bool isTable = isA(item, "QQuickTableView") && !isA(item, "QQuickHeaderViewBase");
    return isTable || isA(item, "QQuickItemView") ? std::make_shared<View>(item) : nullptr;
}

ElementPtr columnAt(QQuickItem* header, QPointF scenePoint) {
    QQuickItem* view = itemOf(header, "syncView");
    for (const int column : view ? QuickViewTable(view).columns() : QList<int>())
        if (const QQuickItem* cell = itemFrom(header, "itemAtCell", {QPoint(column, 0)});
            cell && cell->contains(cell->mapFromScene(scenePoint)))
            return std::make_shared<Column>(view, column);
    return nullptr;
}

} // namespace reprise::probe::quick
