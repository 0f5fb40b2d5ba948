#pragma once

#include "recorder/widgets/views/item_view_table.h"
#include "recorder/widgets/widget_element.h"

#include <QTreeView>

namespace reprise::probe {

/// A row or a cell of a view. It follows its data through sorting and filtering.
class Item : public WidgetBasedElement, public ViewItem, public Selectable {
public:
    enum Extent { Row, Cell };

    Item(QAbstractItemView* view, const QModelIndex& index, Extent extent);

    bool alive() const override;
    Identity identity() const override {
        return {address(), qHash(index_), extent_ == Cell ? Identity::Cell : Identity::Row};
    }
    Role role() const override { return extent_ == Row ? Role::Row : Role::Cell; }
    QStringList names() const override;
    std::optional<QString> text() const override;
    std::optional<QString> paintedText() const override;
    QVariantMap otherProperties() const override;
    States states() const override;
    QString note() const override;
    QString describe() const override;
    void report(wire::ElementInfo& result, RowRange rows) const override;
    QStringList scopes() const override;
    QString whyHidden() const override;

    ElementPtr owner() const override { return elementFor(view()); }
    Target partTarget() const override;
    ElementPtr wholeRow() const override;
    std::optional<QStringList> values() const override;

    /// Whether a click on the whole row would land in this cell.
    bool standsForRow() const { return Item(view(), row(), Row).cell() == cell(); }
    bool isOnBranchArrow(QPoint global) const;
    bool togglesAt(QPoint global) const override;
    bool isCanvasAt(const QWidget* hit, QPoint global) const override;
    WindowPoint clickablePoint(std::optional<QPoint> point) const override;
    WindowPoint subControlPoint(SubControl part) const override;
    std::optional<steps::DropSide> sideAt(QPoint global) const override;
    QString tooltip() const override;

    const Selectable* selectable() const override { return this; }
    std::optional<bool> isSelected() const override;
    QString whyNothingIsSelected() const override;
    bool clickDeselects() const override;

    const ViewItem* viewItem() const override { return this; }
    Target cellPlace() const override { return ItemViewTable(view()).name(cell(), true); }
    QString cellText() const override { return ItemViewTable(view()).text(cell()); }
    bool isCurrent() const override { return view()->currentIndex() == cell(); }
    ElementPtr control(const Roles& roles) const override;

    ElementPtr checkBox() const override;
    std::vector<EditGesture> editGestures(Editor kind) const override;
    bool hasOpenEditor() const override { return view()->indexWidget(cell()) != nullptr; }
    void edit() const override { view()->edit(cell()); }
    CommitGesture commitGesture(const Element& editor) const override;
    void leaveEditor() const override { view()->setFocus(Qt::OtherFocusReason); }
    bool keepsValueInControl() const override;
    QString storedText() const override { return cell().data(Qt::EditRole).toString(); }
    bool canExpand() const override;
    void setExpanded(bool expanded) const override {
        ItemViewTable(view()).tree()->setExpanded(row(), expanded);
    }

protected:
    QWidget* surface() const override { return view()->viewport(); }
    QRect area() const override;
    QRect clickArea() const override;
    bool reaches(QPoint point, QWidget* hit) const override;
    std::function<void()> remedyToScroll() const override;
    bool isMoving() const override;
    QRect checkBoxRect() const;

private:
    QAbstractItemView* view() const { return as<QAbstractItemView>(); }
    QModelIndex row() const { return QModelIndex(index_).siblingAtColumn(0); }
    /// The cell itself, or the one that stands for the row.
    QModelIndex cell() const;
    QModelIndex checkableCell() const;

    QPersistentModelIndex index_;
    Extent extent_;
};

} // namespace reprise::probe
