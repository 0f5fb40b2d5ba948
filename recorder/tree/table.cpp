#include "recorder/tree/table.h"

#include "recorder/core/strings.h"
#include "recorder/tree/traits.h"

namespace reprise::probe {

QString Table::columnKey(int column) const {
    const QString title = columnTitle(column);
    const auto namesakes =
        std::ranges::count_if(columns_, [&](int other) { return columnTitle(other) == title; });
    return !title.isEmpty() && namesakes == 1 ? title : u'#' + QString::number(columns_.indexOf(column) + 1);
}

QStringList Table::columnKeys() const {
    QStringList keys;
    for (const int column : columns_.mid(0, 200))
        keys << columnKey(column);
    return keys;
}

int Table::columnNamed(const json::value& name) const {
    const QString key =
        name.is_string() ? QString::fromStdString(std::string(name.get_string())) : u'#' + jsonText(name);
    QStringList keys;
    for (const int column : columns_) {
        keys << columnKey(column);
        if (keys.back() == key)
            return column;
    }
    if (const int number = key.startsWith(u'#') ? key.mid(1).toInt() : 0;
        number >= 1 && number <= columns_.size())
        return columns_[number - 1];
    throw withChoices(
        notFound(describeView() + " has no column " + quote(key), {"columns: " + keys.mid(0, 40).join(", ")}),
        "column", key, keys);
}

QStringList Table::cells(const QModelIndex& row) const {
    QStringList all;
    for (const int column : columns_)
        all << text(row, column);
    return all;
}

QStringList Table::texts(const QModelIndex& parent, int column) const {
    QStringList all;
    eachChild(parent, [&](const QModelIndex& row) {
        all << text(row, column);
        return true;
    });
    return all;
}

bool Table::walkRows(const QModelIndex& parent, bool onlyOpen, int depth, const Visit& visit) const {
    // A model may be endless, as a file system with a link to its parent is.
    constexpr int deepestBranch = 64;
    const bool descends = isTree() && depth < deepestBranch;
    bool goOn = true;
    eachChild(parent, [&](const QModelIndex& row) {
        goOn = visit(row);
        if (goOn && descends && isBranch(row) && (!onlyOpen || isOpen(row)))
            goOn = walkRows(row, onlyOpen, depth + 1, visit);
        return goOn;
    });
    return goOn;
}

void Table::eachRow(bool onlyOpen, const Visit& visit) const {
    walkRows(root(), onlyOpen, 0, visit);
}

QModelIndexList Table::listed(RowRange range) const {
    QModelIndexList found;
    int number = 0;
    eachRow(true, [&](const QModelIndex& row) {
        if (++number >= range.first && found.size() < range.most)
            found << row;
        return found.size() < range.most;
    });
    return found;
}

QModelIndexList Table::search(const std::function<bool(const QString&)>& passes, std::size_t most) const {
    QModelIndexList found;
    eachRow(false, [&](const QModelIndex& row) {
        for (const int column : columns_)
            if (std::cmp_less(found.size(), most) && passes(text(row, column)))
                found << row.siblingAtColumn(column);
        return std::cmp_less(found.size(), most);
    });
    return found;
}

void Table::report(json::object& result, RowRange range) const {
    if (!hasHeader())
        return;
    json::array rows;
    for (const auto& row : listed(range))
        rows.push_back(toJson(cells(row)));
    result["columns"] = toJson(columnKeys());
    result["cells"] = std::move(rows);
}

QString Table::describe(const QModelIndex& index, bool asCell) const {
    const QString whole =
        "row " + quote(cells(index.siblingAtColumn(0)).join(" | "), 60) + " of " + describeView();
    return asCell && hasHeader() ? "cell " + quote(columnKey(index.column())) + " in " + whole : whole;
}

json::object Table::name(const QModelIndex& index, bool asCell) const {
    json::object target = nameRow(index.siblingAtColumn(0), asCell ? index.column() : -1);
    if (asCell && hasHeader())
        target["column"] = columnKey(index.column()).toStdString();
    return target;
}

} // namespace reprise::probe
