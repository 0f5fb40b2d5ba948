#include "recorder/runtime/failure.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/table.h"
#include "recorder/web/node_element.h"

#include <QAbstractTableModel>

namespace reprise::probe::web {
namespace {

/// The rows of a table or the options of a list, by the keys of their nodes. It is a model only because a
/// Table names a cell by a QModelIndex.
class Grid : public QAbstractTableModel {
public:
    struct Row {
        NodeKey key = 0;
        /// An option is its own one cell.
        std::vector<NodeKey> cells;
    };

    Grid(const Page& page, const Node& view) { collect(page, view); }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(rows.size());
    }
    int columnCount(const QModelIndex& /*parent*/) const override { return width; }
    QVariant data(const QModelIndex& /*index*/, int /*role*/) const override { return {}; }

    /// 0 where a row is short of cells.
    static NodeKey cellIn(const Row& row, int column) {
        return std::cmp_less(column, row.cells.size()) ? row.cells[static_cast<std::size_t>(column)] : 0;
    }
    const Row& rowAt(const QModelIndex& index) const {
        return rows.at(static_cast<std::size_t>(index.row()));
    }
    QModelIndex indexOf(NodeKey key) const {
        for (int row = 0; std::cmp_less(row, rows.size()); ++row)
            for (int column = 0; column < width; ++column)
                if (const Row& each = rowAt(index(row, 0)); each.key == key || cellIn(each, column) == key)
                    return index(row, column);
        return {};
    }

    Row header;
    std::vector<Row> rows;
    int width = 1;

private:
    void collect(const Page& page, const Node& outer) {
        for (const NodeKey key : outer.children) {
            const Node& node = *page.node(key);
            if (node.part == Node::Part::None) {
                collect(page, node);
                continue;
            }
            Row row{key};
            std::ranges::copy_if(node.children, std::back_inserter(row.cells),
                                 [&](NodeKey child) { return page.node(child)->part == Node::Part::Cell; });
            if (row.cells.empty())
                row.cells = {key};
            width = std::max(width, static_cast<int>(row.cells.size()));
            if (node.part == Node::Part::Header && rows.empty())
                header = std::move(row);
            else
                rows.push_back(std::move(row));
        }
    }
};

class PageTable : public Table {
public:
    explicit PageTable(std::shared_ptr<const NodeElement> view)
        : grid(view->page(), view->node()), view_(std::move(view)) {
        for (int column = 0; column < grid.width; ++column)
            columns_ << column;
    }

    bool hasHeader() const override { return view_->role() == Role::Table; }
    bool isTree() const override { return false; }
    QModelIndex root() const override { return {}; }
    QString columnTitle(int column) const override { return textOf(Grid::cellIn(grid.header, column)); }
    QString cellText(const QModelIndex& cell) const override {
        return textOf(Grid::cellIn(grid.rowAt(cell), cell.column()));
    }
    bool isBranch(const QModelIndex& /*row*/) const override { return false; }
    bool isOpen(const QModelIndex& /*row*/) const override { return false; }
    void eachChild(const QModelIndex& parent, const Visit& visit) const override {
        for (int row = 0; row < grid.rowCount(parent) && visit(grid.index(row, 0)); ++row) {
        }
    }
    std::function<void()> remedyToLoadRows(const QModelIndex& /*parent*/) const override { return {}; }

    const Grid grid;

private:
    QString describeView() const override { return view_->describe(); }
    std::function<std::unique_ptr<Table>()> tableFactory() const override {
        return [view = view_] { return view->alive() ? std::make_unique<PageTable>(view) : nullptr; };
    }
    QString textOf(NodeKey key) const {
        return key ? view_->page().node(key)->text.value_or(QString()) : QString();
    }

    std::shared_ptr<const NodeElement> view_;
};

/// A row, a cell or a column.
class TablePart : public NodeElement, public Selectable {
public:
    TablePart(std::shared_ptr<const NodeElement> view, NodeKey key, Role role)
        : NodeElement(view->page(), key), view_(std::move(view)), role_(role) {}

    bool alive() const override { return NodeElement::alive() && view_->alive(); }
    Identity identity() const override { return identityOf(Aspect::Part); }
    Role role() const override { return role_; }
    QString id() const override { return {}; }
    bool isWrapper() const override { return false; }
    Elements children(bool /*withHidden*/) const override { return {}; }
    QStringList names() const override { return {text().value_or(QString())}; }
    std::optional<QString> text() const override {
        if (role_ != Role::Row || node().children.empty())
            return node().text;
        QStringList cells;
        for (const NodeKey child : node().children)
            if (const Node& cell = *page().node(child); cell.part == Node::Part::Cell)
                cells << cell.text.value_or(QString());
        return cells.isEmpty() ? node().text : cells.join(" | ");
    }
    QString describe() const override {
        const PageTable table(view_);
        return role_ == Role::Header ? table.describeColumn(columnIn(table))
                                     : table.describe(indexIn(table), role_ == Role::Cell);
    }

    ElementPtr owner() const override { return std::const_pointer_cast<NodeElement>(view_); }
    Target partTarget() const override {
        const PageTable table(view_);
        if (role_ == Role::Header)
            return {.column = table.columnKey(columnIn(table)).toStdString()};
        return table.name(indexIn(table), role_ == Role::Cell);
    }
    ElementPtr wholeRow() const override {
        if (role_ != Role::Cell)
            return role_ == Role::Row ? self() : nullptr;
        return std::make_shared<TablePart>(view_, node().part == Node::Part::Cell ? node().parent : key(),
                                           Role::Row);
    }
    std::optional<QStringList> values() const override {
        if (role_ != Role::Header)
            return std::nullopt;
        const PageTable table(view_);
        return table.texts({}, columnIn(table));
    }

    const Selectable* selectable() const override { return role_ == Role::Header ? nullptr : this; }
    std::optional<bool> isSelected() const override {
        return view_->role() == Role::List ? std::optional(is(ElementState::Selected)) : std::nullopt;
    }

private:
    QModelIndex indexIn(const PageTable& table) const {
        const QModelIndex index = table.grid.indexOf(key());
        if (!index.isValid())
            throw gone();
        return index;
    }
    int columnIn(const PageTable& table) const {
        const std::vector<NodeKey>& cells = table.grid.header.cells;
        return static_cast<int>(std::ranges::find(cells, key()) - cells.begin());
    }

    std::shared_ptr<const NodeElement> view_;
    Role role_;
};

/// A table with a header, or a list of options.
class TableElement : public NodeElement, public Tabular {
public:
    using NodeElement::NodeElement;

    QString note() const override {
        const PageTable table(view());
        return table.describeSize(table.grid.rowCount({}), table.grid.rowCount({}));
    }
    Elements rows(RowRange range) const override {
        const PageTable table(view());
        Elements all;
        for (const QModelIndex& row : table.listed(range))
            all.push_back(rowElement(row));
        return all;
    }
    std::optional<QStringList> values() const override { return PageTable(view()).texts({}, 0); }

    const Tabular* tabular() const override { return this; }
    std::unique_ptr<Table> table() const override { return std::make_unique<PageTable>(view()); }
    ElementPtr rowElement(const QModelIndex& row) const override {
        return partFor(rowAt(row).key, Role::Row);
    }
    ElementPtr cellElement(const QModelIndex& cell) const override {
        return partFor(Grid::cellIn(rowAt(cell), cell.column()),
                       role() == Role::Table ? Role::Cell : Role::Row);
    }
    ElementPtr columnElement(int column) const override {
        return partFor(Grid::cellIn(Grid(page(), node()).header, column), Role::Header);
    }
    bool isSelected(const QModelIndex& cell) const override {
        return rowElement(cell)->is(ElementState::Selected);
    }

    ElementPtr partFor(NodeKey key, Role role) const {
        if (!key)
            throw notFound(describe() + " has no cell at that place");
        return std::make_shared<TablePart>(view(), key, role);
    }

private:
    static const Grid::Row& rowAt(const QModelIndex& index) {
        return static_cast<const Grid*>(index.model())->rowAt(index);
    }
    std::shared_ptr<const NodeElement> view() const {
        return std::static_pointer_cast<const NodeElement>(shared_from_this());
    }
};

} // namespace

ElementPtr asTable(Page& page, const Node& node) {
    return isViewRole(node.role) ? std::make_shared<TableElement>(page, node.key) : nullptr;
}

ElementPtr elementOrPartFor(Page& page, NodeKey key) {
    const Node* node = page.node(key);
    const Node* view = node && node->part != Node::Part::None ? node : nullptr;
    while (view && !isViewRole(view->role))
        view = view->key ? page.node(view->parent) : nullptr;
    if (!view)
        return elementFor(page, key);
    const Grid grid(page, *view);
    const auto table = std::make_shared<TableElement>(page, view->key);
    if (std::ranges::count(grid.header.cells, key) > 0)
        return table->partFor(key, Role::Header);
    if (!grid.indexOf(key).isValid())
        return table;
    return table->partFor(key, node->part == Node::Part::Cell ? Role::Cell : Role::Row);
}

} // namespace reprise::probe::web
