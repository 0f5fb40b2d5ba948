#pragma once

#include "recorder/quick/placement.h"
#include "recorder/ui/table.h"

namespace reprise::probe::quick {

/// A ListView, GridView, TableView or TreeView as a Table.
///
/// A view has delegates only for the rows on screen, and those are read as a person reads them. The others
/// are read from the model: a table's by their display role, and a list's by the role that its delegates
/// show.
class QuickViewTable final : public Table {
public:
    explicit QuickViewTable(QQuickItem* view);

    bool isList() const { return isList_; }
    bool hasHeader() const override { return !isList_ && (!isTree() || columns_.size() > 1); }
    bool isTree() const override { return isTree_; }
    QModelIndex root() const override { return {}; }
    QString columnTitle(int column) const override;
    QString cellText(const QModelIndex& cell) const override;
    bool knowsAllTexts() const override;
    bool isBranch(const QModelIndex& row) const override { return isTree_ && model_->hasChildren(row); }
    bool isOpen(const QModelIndex& row) const override;
    void eachChild(const QModelIndex& parent, const Visit& visit) const override;

    const QAbstractItemModel* model() const { return model_; }
    /// By its place in the view, in which a tree's open branches count.
    QModelIndex rowAt(int place) const;
    /// Null for one that is not on screen.
    QQuickItem* delegateOf(const QModelIndex& cell) const;
    QModelIndex cellOf(QQuickItem* delegate) const;
    QModelIndexList rowsOnScreen() const;
    /// Opens its branches, and scrolls to it.
    void reveal(const QModelIndex& cell) const;
    /// The HorizontalHeaderView that follows the table.
    QQuickItem* header() const;

    std::function<void()> remedyToLoadRows(const QModelIndex& parent) const override;

protected:
    QString describeView() const override;

    std::function<std::unique_ptr<Table>()> tableFactory() const override;

private:
    int visualRowOf(const QModelIndex& row) const;
    const QMap<int, QQuickItem*>& listDelegates() const;
    QQuickItem* listDelegate(int row) const;
    QString listText(int row) const;
    void learnRole() const;
    void readEveryRow() const;

    QQuickItem* view_;
    bool isList_;
    bool isTree_;
    QAbstractItemModel* model_ = nullptr;
    mutable std::optional<QMap<int, QQuickItem*>> delegates_;
    mutable std::function<QString(int)> offScreen_;
    mutable bool knowsOnlyDelegates_ = false;
};

/// The Text item that a delegate is called by, unless it is a control with a text of its own.
QQuickItem* mainTextOf(QQuickItem* delegate);

} // namespace reprise::probe::quick
