#pragma once

#include "recorder/tree/element.h"

#include <QAbstractItemModel>

namespace reprise::probe {

/// A list, table or tree seen as rows and columns of text, and how a target names those.
/// It is made for one look, and must not be kept while the app runs.
class Table {
public:
    using Visit = std::function<bool(const QModelIndex&)>;
    virtual ~Table() = default;

    virtual bool hasHeader() const = 0;
    virtual bool isTree() const = 0;
    virtual QModelIndex root() const = 0;
    /// The shown columns, left to right.
    const QList<int>& columns() const { return columns_; }
    /// The column that holds an item's own text.
    virtual int itemColumn() const { return columns_.value(0); }
    virtual QString columnTitle(int column) const = 0;
    /// Its title, or "#N" where that is empty or not unique.
    QString columnKey(int column) const;
    QStringList columnKeys() const;
    /// Throws Failure.
    int columnNamed(const json::value& name) const;

    virtual QString cellText(const QModelIndex& cell) const = 0;
    QString text(const QModelIndex& cell) const { return cellText(cell); }
    QString text(const QModelIndex& row, int column) const { return cellText(row.siblingAtColumn(column)); }
    QStringList cells(const QModelIndex& row) const;
    /// Of the rows right under `parent`.
    QStringList texts(const QModelIndex& parent, int column) const;
    /// Whether a person can see, or unfold, rows under this one.
    virtual bool isBranch(const QModelIndex& row) const = 0;
    virtual bool isOpen(const QModelIndex& row) const = 0;

    /// Calls `visit` with column 0 of each shown row, until it returns false.
    virtual void eachChild(const QModelIndex& parent, const Visit& visit) const = 0;
    /// The same through all branches of a tree, or only through its open ones.
    void eachRow(bool onlyOpen, const Visit& visit) const;
    QModelIndexList listed(RowRange range) const;
    QModelIndexList search(const std::function<bool(const QString&)>& passes, std::size_t most) const;
    /// Adds `columns` and `cells` to the result of `read`.
    void report(json::object& result, RowRange range) const;
    /// "row 'a | b' of table 'T'", or that row's cell.
    QString describe(const QModelIndex& index, bool asCell) const;

    /// The row that a target's `row` or `item` names. Throws Failure.
    QModelIndex findRow(const json::object& target) const;
    /// The `row` or `item` that names this row and no other, without leaning on `avoided` if it can.
    json::object nameRow(const QModelIndex& row, int avoided) const;
    /// The same for a row or its cell, with the `column` of that.
    json::object name(const QModelIndex& index, bool asCell) const;

protected:
    virtual QString describeView() const = 0;
    /// What would load more rows there, as some models do only when a person scrolls or opens a branch.
    virtual std::function<void()> loader(const QModelIndex& parent) const = 0;
    /// Makes a table of the same view later, or null if that has gone.
    virtual std::function<std::unique_ptr<Table>()> later() const = 0;

    QList<int> columns_;

private:
    bool walkRows(const QModelIndex& parent, bool onlyOpen, int depth, const Visit& visit) const;
    QModelIndexList rowsWith(const QList<std::pair<int, QString>>& cells) const;
    QModelIndexList childrenCalled(const QModelIndex& parent, const QString& name) const;
    QModelIndex findByContent(const json::object& content) const;
    QModelIndex findByPath(const QStringList& path) const;
    QModelIndex findByNumber(qsizetype number) const;
    [[noreturn]] void throwMissing(const QModelIndex& parent, const QString& what, int column,
                                   const QString& wanted) const;
    std::optional<QStringList> uniquePath(const QModelIndex& row) const;
};

} // namespace reprise::probe
