#include "recorder/ui/table.h"

#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/fingerprints.h"
#include "recorder/ui/text_reading.h"
#include "recorder/ui/translations.h"

namespace reprise::probe {

bool matchesLoosely(const QString& text, const QString& wanted) {
    TextReading& reading = context().textReading();
    if (context().translations().translates(wanted, text))
        return true;
    if (reading.exactly || composed(text.trimmed()) != composed(wanted.trimmed()))
        return false;
    reading.matchedLoosely = true;
    return true;
}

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

int Table::columnNamed(const ColumnKey& name) const {
    const auto* title = std::get_if<std::string>(&name);
    const QString key = title ? toQt(*title) : u'#' + QString::number(std::get<int>(name));
    QStringList keys;
    for (const int column : columns_) {
        keys << columnKey(column);
        if (keys.back() == key)
            return column;
    }
    for (qsizetype place = 0; place < keys.size(); ++place)
        if (matchesLoosely(keys[place], key))
            return columns_[place];
    if (const int number = key.startsWith(u'#') ? key.mid(1).toInt() : 0;
        number >= 1 && number <= columns_.size())
        return columns_[number - 1];
    throw withChoices(
        notFound(describeView() + " has no column " + quote(key), {"columns: " + keys.mid(0, 40).join(", ")}),
        wire::ChoiceKind::Column, key, keys);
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

void Table::report(wire::ElementInfo& result, RowRange range) const {
    if (!hasHeader())
        return;
    result.columns = toStd(columnKeys());
    std::vector<Strings>& rows = result.cells.emplace();
    for (const auto& row : listed(range))
        rows.push_back(toStd(cells(row)));
}

QString Table::describe(const QModelIndex& index, bool asCell) const {
    const QString whole = "row " + quote(label(index, false), 60) + " of " + describeView();
    return asCell && hasHeader() ? "cell " + quote(columnKey(index.column())) + " in " + whole : whole;
}

QString Table::describeColumn(int column) const {
    return "column " + quote(columnKey(column)) + " of " + describeView();
}

QString Table::label(const QModelIndex& index, bool asCell) const {
    return asCell ? text(index) : cells(index).join(" | ");
}

QString Table::describeSize(qsizetype rows, qsizetype onScreen) const {
    QString words = QString::number(rows) + (rows == 1 ? " row" : " rows");
    if (!isTree() && onScreen < rows)
        words += QString(" (%1 on screen)").arg(onScreen);
    if (columns_.size() > 1)
        words += ", columns " + jsonText(columnKeys().mid(0, 30));
    return words;
}

Target Table::name(const QModelIndex& index, bool asCell) const {
    Target target = nameRow(index.siblingAtColumn(0), asCell ? index.column() : -1);
    if (asCell && hasHeader())
        target.column = columnKey(index.column()).toStdString();
    return target;
}

} // namespace reprise::probe
