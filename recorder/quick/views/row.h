#pragma once

#include "recorder/quick/item_element.h"
#include "recorder/quick/views/rows.h"

namespace reprise::probe::quick {

/// A row or a cell of a view, whether or not it has a delegate now.
class Row : public InItem {
public:
    enum Extent { Whole, Cell };
    Row(QQuickItem* view, const QModelIndex& index, Extent extent);
    /// One that ends when its delegate goes to another row.
    static std::shared_ptr<Row> pinned(QQuickItem* view, const Rows& rows, const QModelIndex& index,
                                       Extent extent);
    /// The cell of a table whose first control this is.
    static ElementPtr hosting(const ItemElement& control);
    QModelIndex index() const { return index_; }

    bool alive() const override;
    Identity identity() const override { return {address(), qHash(index_), 3 + extent_}; }
    QString role() const override { return extent_ == Whole ? "row" : "cell"; }
    QStringList names() const override;
    std::optional<QString> text() const override;
    QStringList states() const override;
    QString describe() const override { return Rows(item()).describe(index_, extent_ == Cell); }
    ElementPtr owner() const override { return elementFor(item()); }
    json::object partTarget() const override { return Rows(item()).name(index_, extent_ == Cell); }
    ElementPtr wholeRow() const override { return std::make_shared<Row>(item(), index_, Whole); }
    std::optional<QStringList> values() const override;
    Spot spot(std::optional<QPoint> point) const override;
    QString sideAt(QPoint global) const override;
    ElementPtr typingField() override;

    Task<> click(Job& job, Click click, std::optional<QPoint> point) override;
    Task<> focus(Job& job) override;
    Task<> type(Job& job, QString text, bool commit) override;
    Task<> setChecked(Job& job, bool checked) override;
    Task<> select(Job& job, QStringList item) override;
    Task<> setExpanded(Job& job, bool expanded) override;

protected:
    QQuickItem* surface() const override { return delegate() ? delegate() : item(); }
    QRectF area() const override;
    QRectF clickArea() const override;

private:
    QQuickItem* delegate() const { return Rows(item()).delegateOf(index_); }
    /// The first control in its delegate that has one of these roles.
    ElementPtr control(const QStringList& roles) const;
    Task<ElementPtr> openEditor(Job& job, QStringList roles);

    QPersistentModelIndex index_;
    Extent extent_;
    std::optional<QPointer<QQuickItem>> pinnedTo_;
};

/// The row or cell that this item is the delegate of, if it is one.
std::shared_ptr<Row> rowShownIn(QQuickItem* delegate);
/// The same for the nearest delegate around an item.
std::shared_ptr<Row> rowAround(QQuickItem* item);
/// A column, by its header at this point of the scene.
ElementPtr columnAt(QQuickItem* header, QPointF scenePoint);

} // namespace reprise::probe::quick
