#pragma once

#include "recorder/quick/item_element.h"
#include "recorder/quick/view_parts.h"
#include "recorder/quick/views/view_table.h"

namespace reprise::probe::quick {

/// A row or a cell of a view, whether or not it has a delegate now.
class Row : public ItemBasedElement, public ViewItem, public Selectable {
public:
    enum Extent { Whole, Cell };
    Row(QQuickItem* view, const QModelIndex& index, Extent extent);
    /// A row that stops being alive when its delegate is reused for another row.
    static std::shared_ptr<Row> pinned(QQuickItem* view, const QuickViewTable& rows, const QModelIndex& index,
                                       Extent extent);

    QModelIndex index() const { return index_; }

    bool alive() const override;
    Identity identity() const override {
        return {address(), qHash(index_), extent_ == Cell ? Identity::Cell : Identity::Row};
    }
    Role role() const override { return extent_ == Whole ? Role::Row : Role::Cell; }
    QStringList names() const override;
    std::optional<QString> text() const override;
    const QObject* propertyHolder() const override { return delegate(); }
    States states() const override;
    QString whyUnseen() const override;
    QString describe() const override { return QuickViewTable(item()).describe(index_, extent_ == Cell); }
    ElementPtr owner() const override { return elementFor(item()); }
    Target partTarget() const override { return QuickViewTable(item()).name(index_, extent_ == Cell); }
    ElementPtr wholeRow() const override { return std::make_shared<Row>(item(), index_, Whole); }
    std::optional<QStringList> values() const override;
    WindowPoint clickablePoint(std::optional<QPoint> point) const override;
    std::optional<steps::DropSide> sideAt(QPoint global) const override;

    const Selectable* selectable() const override { return this; }
    /// What a click selects is up to each delegate.
    std::optional<bool> isSelected() const override { return std::nullopt; }

    QString whyNothingIsSelected() const override;

    const ViewItem* viewItem() const override { return this; }
    Target cellPlace() const override;
    QString cellText() const override { return QuickViewTable(item()).text(index_); }
    bool isCurrent() const override { return is(ElementState::Selected); }
    ElementPtr control(const Roles& roles) const override;

    ElementPtr checkBox() const override;
    std::vector<EditGesture> editGestures(Editor kind) const override;
    bool hasOpenEditor() const override { return control(rolesOf(Editor::Text)) != nullptr; }
    CommitGesture commitGesture(const Element& editor) const override;
    bool textShowsEdit(Editor kind) const override;
    bool canExpand() const override {
        return QuickViewTable(item()).isBranch(QModelIndex(index_).siblingAtColumn(0));
    }
    void setExpanded(bool expanded) const override;

protected:
    QQuickItem* surface() const override { return delegate() ? delegate() : item(); }
    QRectF area() const override;
    QRectF clickArea() const override;

private:
    QQuickItem* delegate() const { return QuickViewTable(item()).delegateOf(index_); }

    QPersistentModelIndex index_;
    Extent extent_;
    std::optional<QPointer<QQuickItem>> pinnedTo_;
};

} // namespace reprise::probe::quick
