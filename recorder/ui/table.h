#pragma once

#include "recorder/ui/element.h"

#include <QAbstractItemModel>

namespace reprise::probe {

/// Whether two texts of an item, a cell or a column differ only in their Unicode form, their outer spaces or
/// their language. Ask it only when no text is equal, so that two such texts side by side can still be told
/// apart.
bool matchesLoosely(const QString& text, const QString& wanted);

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
    int columnNamed(const ColumnKey& name) const;

    virtual QString cellText(const QModelIndex& cell) const = 0;
    /// False if the rows that are off screen cannot be read now. They then have no text.
    virtual bool knowsAllTexts() const { return true; }
    QString text(const QModelIndex& cell) const { return cellText(cell); }
    QString text(const QModelIndex& row, int column) const { return cellText(row.siblingAtColumn(column)); }
    QStringList cells(const QModelIndex& row) const;
    /// Of the rows right under `parent`.
    QStringList texts(const QModelIndex& parent, int column) const;
    /// Whether a person can see, or unfold, rows under this one.
    virtual bool isBranch(const QModelIndex& row) const = 0;
    virtual bool isOpen(const QModelIndex& row) const = 0;
    /// Whether it has a parent or children in a tree. A person knows such a row by its item, and not by its
    /// cells.
    bool isNested(const QModelIndex& row) const {
        return isTree() && (row.parent() != root() || isBranch(row));
    }

    /// Calls `visit` with column 0 of each shown row, until it returns false.
    virtual void eachChild(const QModelIndex& parent, const Visit& visit) const = 0;
    /// The same through all branches of a tree, or only through its open ones.
    void eachRow(bool onlyOpen, const Visit& visit) const;
    QModelIndexList listed(RowRange range) const;
    QModelIndexList search(const std::function<bool(const QString&)>& passes, std::size_t most) const;
    /// Adds `columns` and `cells` to the result of `read`.
    void report(wire::ElementInfo& result, RowRange range) const;
    /// "row 'a | b' of table 'T'", or that row's cell.
    QString describe(const QModelIndex& index, bool asCell) const;

    /// "column 'Qty' of table 'T'".
    QString describeColumn(int column) const;
    /// The text of a cell, or those of all the cells of its row.
    QString label(const QModelIndex& index, bool asCell) const;
    /// "12 rows (8 on screen), columns […]", for the view's line in an outline.
    QString describeSize(qsizetype rows, qsizetype onScreen) const;
    /// The row that a target's `row` or `item` names. Throws Failure.
    QModelIndex findRow(const Target& target) const;
    /// The `row` or `item` that names this row and no other, without leaning on `avoided` if it can.
    Target nameRow(const QModelIndex& row, int avoided) const;
    /// The same for a row or its cell, with the `column` of that.
    Target name(const QModelIndex& index, bool asCell) const;

    /// A function that loads more rows there, or none. Some models load only when a person scrolls or opens a
    /// branch.
    virtual std::function<void()> remedyToLoadRows(const QModelIndex& parent) const = 0;

protected:
    virtual QString describeView() const = 0;
    /// A function that makes a new table of the same view, or null once the view has gone.
    virtual std::function<std::unique_ptr<Table>()> tableFactory() const = 0;

    QList<int> columns_;

private:
    bool walkRows(const QModelIndex& parent, bool onlyOpen, int depth, const Visit& visit) const;
    using SameText = bool (*)(const QString&, const QString&);
    static bool isEqual(const QString& text, const QString& wanted) { return text == wanted; }

    QModelIndexList rowsWith(const QList<std::pair<int, QString>>& cells, SameText same = isEqual) const;
    QModelIndexList childrenCalled(const QModelIndex& parent, const QString& name,
                                   SameText same = isEqual) const;
    QModelIndex findByContent(const Cells& content) const;
    QModelIndex findByPath(const QStringList& path) const;
    QModelIndex findByNumber(qsizetype number) const;
    [[noreturn]] void throwMissing(const QModelIndex& parent, const QString& what, int column,
                                   const QString& wanted) const;
    QList<QList<int>> keyColumnChoices(const QModelIndex& row, int avoided) const;
    std::optional<QStringList> uniquePath(const QModelIndex& row) const;
};

} // namespace reprise::probe
