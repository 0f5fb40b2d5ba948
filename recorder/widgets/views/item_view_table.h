#pragma once

#include "recorder/ui/table.h"

#include <QAbstractItemView>

class QHeaderView;
class QTreeView;

namespace reprise::probe {

/// An item view as a Table, read straight from its model.
class ItemViewTable final : public Table {
public:
    explicit ItemViewTable(QAbstractItemView* view);

    QHeaderView* header() const;
    QTreeView* tree() const;
    bool hasHeader() const override { return header(); }
    bool isTree() const override { return tree(); }
    QModelIndex root() const override { return view_->rootIndex(); }
    int itemColumn() const override;
    QString columnTitle(int column) const override;
    QString cellText(const QModelIndex& cell) const override;
    /// The first control in the cell's editor or index widget that has one of these roles, or any role.
    ElementPtr control(const QModelIndex& cell, const Roles& roles) const;
    bool isBranch(const QModelIndex& row) const override;
    bool isOpen(const QModelIndex& row) const override;
    bool isHidden(const QModelIndex& row) const;
    void eachChild(const QModelIndex& parent, const Visit& visit) const override;
    QModelIndexList rowsOnScreen(int most) const;
    qsizetype countChildren(const QModelIndex& parent) const;

    std::function<void()> remedyToLoadRows(const QModelIndex& parent) const override;

protected:
    QString describeView() const override;

    std::function<std::unique_ptr<Table>()> tableFactory() const override;

private:
    /// Without what a delegate does to a text.
    QString modelText(const QModelIndex& cell, const QVariant& value) const;

    QAbstractItemView* view_;
    QAbstractItemModel* model_;
};

} // namespace reprise::probe
