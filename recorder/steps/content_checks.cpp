#include "recorder/steps/content_checks.h"

#include "formats/base/line_diff.h"
#include "formats/base/text.h"
#include "recorder/platform/qt_versions.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/outline.h"
#include "recorder/ui/table.h"
#include "recorder/ui/translations.h"

#include <QRegularExpression>

namespace reprise::probe {
namespace {

const Tabular& requireView(const Element& element, const QString& advice) {
    if (!element.tabular())
        throw fatal(element.describe() + " is no list, table or tree. " + advice);
    return *element.tabular();
}

/// As JSON, so that the borders of cells and their spaces can be seen.
Strings linesOfTable(const TableRows& rows) {
    Strings lines;
    for (const Strings& row : rows)
        lines.push_back(jsonText(toQt(row)).toStdString());
    return lines;
}

/// Without what a snapshot tells of the moment and of the window's size, so that one can be pasted into a
/// check.
Strings comparableOutline(const Strings& lines) {
    static const QRegularExpression passing(
        R"re("(?:[^"\\]|\\.)*"(*SKIP)(*FAIL)| focused\b| \(\d+ on screen\)|(?: \[\w+\])?\s*$)re");
    Strings comparable;
    for (const std::string& line : lines)
        if (const QString rest = toQt(line).remove(passing); !rest.isEmpty())
            comparable.push_back(rest.toStdString());
    return comparable;
}

Failure differs(const QString& message, Strings expected, Strings actual) {
    Failure failure{.reason = Reason::Expectation, .message = message};
    failure.explain = [expected = std::move(expected), actual = std::move(actual)] {
        return toQt(lineDiff(expected, actual));
    };
    return failure;
}

} // namespace

void requireAllRowsLoaded(const Element& element, std::optional<StrictRule> rule) {
    const ElementPtr owner = element.owner();
    const Tabular* view = (owner ? *owner : element).tabular();
    if (!view)
        return;
    const std::unique_ptr<Table> table = view->table();
    if (auto loadMore = table->remedyToLoadRows(table->root()))
        throw Failure{.reason = Reason::NotActionable,
                      .message = element.describe() + " has rows that are not loaded yet",
                      .remedy = std::move(loadMore),
                      .rule = rule};
}

TableRows tableOf(const Element& element) {
    const std::unique_ptr<Table> table =
        requireView(element, "For one column or a combo, check 'values'").table();
    requireAllRowsLoaded(element);
    TableRows rows;
    table->eachRow(true, [&](const QModelIndex& row) {
        rows.push_back(toStd(table->cells(row)));
        return true;
    });
    return rows;
}

Strings selectionOf(const Element& element) {
    const ElementPtr owner = element.role() == Role::Header ? element.owner() : nullptr;
    const Tabular& view = requireView(owner ? *owner : element, "Check its 'text' or its 'state'");
    const std::unique_ptr<Table> table = view.table();
    const int column =
        owner ? table->columnNamed(element.partTarget().column.value_or(1)) : table->itemColumn();
    Strings actual;
    table->eachRow(false, [&](const QModelIndex& row) {
        QList<int> selected = table->columns();
        removeIf(selected, [&](int each) { return !view.isSelected(row.siblingAtColumn(each)); });
        // A whole row is known by one of its cells.
        if (!selected.isEmpty() && selected.size() == table->columns().size())
            selected = {column};
        for (const int each : selected)
            actual.push_back(table->text(row, each).toStdString());
        return true;
    });
    return actual;
}

void verifySelection(const Element& element, const Strings& expected) {
    const Strings actual = selectionOf(element);
    const auto listed = [](const Strings& texts) {
        return texts.empty() ? "nothing" : quote(toQt(joined(texts, ", ")), 300);
    };
    if (!areSameTexts(actual, expected))
        throw unmet("expected " + element.describe() + " to have " + listed(expected) +
                        " selected, but it has " + listed(actual),
                    expected, toStd(toQt(actual).mid(0, 200)));
}

wire::UpdatedCheck differingContent(Element& element, const Check& check) {
    wire::UpdatedCheck shown;
    if (check.table)
        shown.table = tableOf(element);
    if (check.table && std::ranges::equal(*shown.table, *check.table, areSameTexts))
        shown.table.reset();
    if (check.outline)
        shown.outline = comparableOutline(wholeOutline(element.shared_from_this()));
    if (shown.outline == comparableOutline(check.outlineLines()))
        shown.outline.reset();
    return shown;
}

void verifyContent(Element& element, const Check& check) {
    const wire::UpdatedCheck shown = differingContent(element, check);
    const QString advice = ". If the app is right, store that with --update-expected";
    if (shown.table)
        throw differs(element.describe() + " does not hold the expected table" + advice,
                      linesOfTable(check.table.value_or(TableRows())), linesOfTable(*shown.table));
    if (shown.outline)
        throw differs(element.describe() + " does not have the expected outline" + advice,
                      comparableOutline(check.outlineLines()), *shown.outline);
}

} // namespace reprise::probe
