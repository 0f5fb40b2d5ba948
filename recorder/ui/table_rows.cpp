// How a target names a row of a Table, in both directions.
#include "recorder/platform/qt_versions.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/table.h"

namespace reprise::probe {
namespace {

constexpr qsizetype mostMatches = 3;
constexpr qsizetype longestKey = 200;

} // namespace

QModelIndexList Table::rowsWith(const QList<std::pair<int, QString>>& cells, SameText same) const {
    QModelIndexList found;
    eachRow(false, [&](const QModelIndex& row) {
        if (std::ranges::all_of(cells,
                                [&](const auto& cell) { return same(text(row, cell.first), cell.second); }))
            found << row;
        return found.size() < mostMatches;
    });
    return found;
}

QModelIndexList Table::childrenCalled(const QModelIndex& parent, const QString& name, SameText same) const {
    QModelIndexList found;
    const int column = itemColumn();
    eachChild(parent, [&](const QModelIndex& row) {
        if (same(text(row, column), name))
            found << row;
        return found.size() < mostMatches;
    });
    return found;
}

void Table::throwMissing(const QModelIndex& parent, const QString& what, int column,
                         const QString& wanted) const {
    Failure failure = notFound(describeView() + " has no " + what);
    failure.remedy = remedyToLoadRows(parent);
    if (!failure.remedy)
        failure.cause = Failure::Cause::PartAbsent;
    failure.explain = [again = tableFactory(), branch = QPersistentModelIndex(parent), column, wanted] {
        QStringList near;
        QStringList others;
        if (const auto table = again()) {
            table->eachChild(branch, [&](const QModelIndex& row) {
                const QString text = table->text(row, column);
                if (nameDistance(wanted, text) >= 0)
                    near << text;
                else if (others.size() < 5 && !text.isEmpty())
                    others << text;
                return near.size() < 500;
            });
        }
        return QStringList(near.isEmpty() && others.isEmpty() ? "it shows no text there"
                                                              : nearestHint(wanted, near + others));
    };
    throw Failure(failure);
}

QModelIndex Table::findByContent(const Cells& content) const {
    QList<std::pair<int, QString>> cells;
    for (const auto& [column, wanted] : content)
        cells.append({columnNamed(column), toQt(wanted)});
    QModelIndexList found = rowsWith(cells);
    if (found.isEmpty())
        found = rowsWith(cells, matchesLoosely);
    if (found.isEmpty())
        throwMissing(root(), "row " + jsonText(content), cells.front().first, cells.front().second);
    if (found.size() == 1)
        return found.front();
    QStringList ways;
    for (const auto& row : found)
        ways << jsonText(nameRow(row, -1));
    throw ambiguous(
        "several rows of " + describeView() + " match " + jsonText(content) + ". Use one of these", ways);
}

QModelIndex Table::findByPath(const QStringList& path) const {
    QModelIndex row = root();
    for (const auto& name : path) {
        QModelIndexList found;
        for (const SameText same : {isEqual, matchesLoosely}) {
            if (found.isEmpty())
                found = childrenCalled(row, name, same);
            // One name alone may be at any depth.
            if (found.isEmpty() && path.size() == 1 && isTree())
                found = rowsWith({{itemColumn(), name}}, same);
        }
        if (found.isEmpty())
            throwMissing(row, "item " + quote(path.join(" › ")), itemColumn(), name);
        if (found.size() > 1) {
            QStringList ways;
            for (const auto& match : found)
                ways << jsonText(nameRow(match, -1));
            throw ambiguous("several items of " + describeView() + " are called " + quote(name) +
                                ". Use one of these",
                            ways);
        }
        row = found.front();
    }
    return row;
}

QModelIndex Table::findByNumber(qsizetype number) const {
    QModelIndex found;
    qsizetype left = number;
    eachRow(true, [&](const QModelIndex& row) {
        if (--left == 0)
            found = row;
        return left > 0;
    });
    if (!found.isValid())
        throwMissing(root(), "row " + QString::number(number), itemColumn(), {});
    return found;
}

QModelIndex Table::findRow(const Target& target) const {
    if (!target.row)
        return findByPath(toQt(textsOf(target.item)));
    const int* number = std::get_if<int>(&*target.row);
    return number ? findByNumber(*number) : findByContent(target.rowCells());
}

std::optional<QStringList> Table::uniquePath(const QModelIndex& row) const {
    QStringList path;
    for (QModelIndex level = row; level.isValid() && level != root(); level = level.parent()) {
        path.prepend(text(level, itemColumn()));
        if (path.front().isEmpty() || childrenCalled(level.parent(), path.front()).size() != 1)
            return std::nullopt;
    }
    return path;
}

/// The sets of columns that could name the row, best first: each by itself, and then more and more from the
/// left. The avoided column comes last, because a cell is best not named by its own value.
QList<QList<int>> Table::keyColumnChoices(const QModelIndex& row, int avoided) const {
    QList<int> usable = hasHeader() ? columns_ : QList<int>();
    removeIf(usable, [&](int column) {
        return text(row, column).isEmpty() || text(row, column).size() > longestKey;
    });
    if (usable.isEmpty())
        return {};
    if (usable.indexOf(avoided) > 0)
        usable.move(usable.indexOf(avoided), usable.size() - 1);

    // An amount may be unique by chance, so words come before numbers unless the number leads the row.
    QList<int> singles = usable;
    singles.erase(std::remove(singles.begin() + 1, singles.end(), avoided), singles.end());
    std::stable_partition(singles.begin() + 1, singles.end(), [&](int column) {
        return std::ranges::any_of(text(row, column), [](QChar c) { return c.isLetter(); });
    });
    QList<QList<int>> choices;
    for (const int column : singles)
        choices << QList<int>{column};
    for (qsizetype count = 2; count <= usable.size(); ++count)
        choices << usable.mid(0, count);
    return choices;
}

Target Table::nameRow(const QModelIndex& row, int avoided) const {
    if (knowsAllTexts() && (isNested(row) || !hasHeader() || (isTree() && columns_.size() == 1))) {
        if (const auto path = uniquePath(row))
            return {.item = isTree() ? TextOrList(toStd(*path)) : TextOrList(path->front().toStdString())};
    }
    for (const auto& choice : keyColumnChoices(row, avoided)) {
        QList<std::pair<int, QString>> cells;
        Cells content;
        for (const int column : choice) {
            cells.append({column, text(row, column)});
            content[columnKey(column).toStdString()] = cells.back().second.toStdString();
        }
        if (rowsWith(cells).size() == 1)
            return {.row = content};
    }
    int number = 0;
    eachRow(true, [&](const QModelIndex& other) { return ++number > 0 && other != row; });
    return {.row = number};
}

} // namespace reprise::probe
