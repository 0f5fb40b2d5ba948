#pragma once

#include "recorder/tree/element.h"

#include <QAbstractItemView>

#include <functional>

class QHeaderView;
class QTreeView;

namespace reprise::probe {

/// A list, table or tree seen as rows and columns of text, read straight from its model.
/// It is made for one look, and must not be kept while the app runs.
class Grid {
public:
    explicit Grid(QAbstractItemView* view);

    QHeaderView* header() const;
    QTreeView* tree() const;
    /// The shown columns, left to right.
    const QList<int>& columns() const { return columns_; }
    /// The column that holds an item's own text.
    int itemColumn() const;
    QString columnTitle(int column) const;
    /// Its title, or "#N" where that is empty or not unique.
    QString columnKey(int column) const;
    /// Throws Failure.
    int columnNamed(const json::value& name) const;

    QString text(const QModelIndex& cell) const;
    QString text(const QModelIndex& row, int column) const { return text(row.siblingAtColumn(column)); }
    /// The first control in the cell's editor or index widget that has one of these roles, or any role.
    ElementPtr control(const QModelIndex& cell, const QStringList& roles) const;
    QStringList cells(const QModelIndex& row) const;

    /// Whether a person can see, or unfold, rows under this one.
    bool isBranch(const QModelIndex& row) const;
    bool isHidden(const QModelIndex& row) const;
    /// Calls `visit` with column 0 of each shown row, until it returns false.
    void eachChild(const QModelIndex& parent, const std::function<bool(const QModelIndex&)>& visit) const;
    /// The same through all branches of a tree, or only through its open ones.
    void eachRow(bool onlyOpen, const std::function<bool(const QModelIndex&)>& visit) const;
    QModelIndexList rowsOnScreen(int most) const;
    qsizetype countChildren(const QModelIndex& parent) const;

    /// The row that a target's `row` or `item` names. Throws Failure.
    QModelIndex findRow(const json::object& target) const;
    /// The `row` or `item` that names this row and no other, without leaning on `avoided` if it can.
    json::object nameRow(const QModelIndex& row, int avoided) const;

private:
    bool walkRows(const QModelIndex& parent, bool onlyOpen, int depth,
                  const std::function<bool(const QModelIndex&)>& visit) const;
    QModelIndexList rowsWith(const QList<std::pair<int, QString>>& cells) const;
    QModelIndexList childrenCalled(const QModelIndex& parent, const QString& name) const;
    QModelIndex findByContent(const json::object& content) const;
    QModelIndex findByPath(const QStringList& path) const;
    QModelIndex findByNumber(qsizetype number) const;
    [[noreturn]] void throwMissing(const QModelIndex& parent, const QString& what, int column,
                                   const QString& wanted) const;
    std::optional<QStringList> uniquePath(const QModelIndex& row) const;

    QAbstractItemView* view_;
    QAbstractItemModel* model_;
    QList<int> columns_;
};

} // namespace reprise::probe
