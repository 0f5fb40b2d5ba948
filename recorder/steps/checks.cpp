#include "recorder/steps/checks.h"

#include "formats/base/line_diff.h"
#include "formats/base/pattern.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/steps/absence.h"
#include "recorder/steps/content_checks.h"
#include "recorder/steps/sort_order.h"
#include "recorder/steps/value_checks.h"
#include "recorder/ui/locate.h"
#include "recorder/ui/phrases.h"
#include "recorder/ui/screen.h"
#include "recorder/ui/table.h"
#include "recorder/ui/translations.h"

#include <QClipboard>
#include <QGuiApplication>

#include <numeric>

namespace reprise::probe {
namespace {

/// The name of a button or a window is the text that it shows. That of a view is not.
void requireText(const Element& element) {
    using enum Role;
    const Roles withoutText{List, Table, Tree, Tabs, MenuBar, Mdi, Scroll, Splitter, ToolBar, Popup};
    const bool isNameless = element.role() == Widget && element.name().isEmpty();
    if (element.text() || !(withoutText.contains(element.role()) || isNameless || element.hidesContent()))
        return;
    throw underRule(StrictRule::HasText,
                    fatal(element.describe() + " has no text that Reprise can read. " +
                          (element.rowCount() ? "Check its 'values', its 'rows' or a cell"
                                              : "Check an element in it, or its 'picture'")));
}

Failure unmetText(const QString& subject, const Check& check, const UnmetText& wanted,
                  const QString& actual) {
    const bool wantsOtherText = check.text && *check.text != actual.toStdString();
    const Strings diff = wantsOtherText ? textDiff(wanted.expected, actual.toStdString()) : Strings();
    Failure failure = unmet(diff.empty() ? "expected " + subject + " to " + toQt(wanted.words) +
                                               ", but it shows " + quote(actual, 300)
                                         : subject + " does not show the expected text",
                            wanted.expected, shortened(actual, 4000).toStdString());
    failure.details = toQt(diff);
    return failure;
}

bool holdsInSourceLanguage(const Check& check, const QString& shown) {
    Translations& translations = context().translations();
    if (!translations.areInUse())
        return false;
    const auto holdsOf = [&](const QString& source) {
        return Pattern(*check.matches).find(source.toStdString()).has_value();
    };
    const auto holds = [&](const std::optional<std::string>& wanted, bool partly) {
        return !wanted || (partly ? shown.contains(toQt(*wanted)) : shown == toQt(*wanted)) ||
               translations.translates(toQt(*wanted), shown, partly);
    };
    return holds(check.text, false) && holds(check.contains, true) &&
           (!check.matches || std::ranges::any_of(translations.sourcesOfShown(shown) << shown, holdsOf));
}

void verifyText(const Element& element, const Check& check) {
    const QString own = element.readableText();
    QString actual = own;
    std::optional<UnmetText> wanted = check.unmetText(actual.toStdString());
    if (wanted && !check.unmetText(composed(actual).toStdString()))
        return;
    // What a dialog says is its title or its message.
    if (const QString message = wanted ? screen::dialogMessage(element) : QString(); !message.isEmpty()) {
        actual = message;
        wanted = check.unmetText(actual.toStdString());
    }
    if (wanted && !holdsInSourceLanguage(check, own) && !holdsInSourceLanguage(check, actual))
        throw unmetText(element.describe(), check, *wanted, actual);
}

/// Whether an element with these states can have this one at all. "!checked" of a label could never fail.
bool canHaveState(const States& actual, ElementState state) {
    using enum ElementState;
    for (const States& family : {States{Checked, Unchecked, Mixed}, States{Expanded, Collapsed}})
        if (family.contains(state))
            return std::ranges::any_of(family, [&](ElementState member) { return actual.contains(member); });
    return true;
}

void verifyStates(const Element& element, const std::vector<ExpectedState>& expected) {
    States actual = element.states();
    if (!actual.contains(ElementState::Disabled))
        actual << ElementState::Enabled;
    for (const auto& [state, negated] : expected) {
        const bool applies = canHaveState(actual, state);
        if (applies && actual.contains(state) != negated)
            continue;
        Strings expectedTexts;
        std::ranges::transform(expected, std::back_inserter(expectedTexts), &ExpectedState::text);
        throw unmet("expected " + element.describe() + (negated ? " not" : "") + " to be " + enumText(state) +
                        ", but it " + (applies ? "is " + enumTexts(actual).join(", ") : "has no such state"),
                    expectedTexts, toStd(enumTexts(actual)));
    }
}

/// A check that the rows are sorted says nothing of fewer than two, or of those that are not loaded.
void requireRowsToSort(const Element& element, qsizetype count) {
    requireAllRowsLoaded(element, StrictRule::Sorted);
    if (count < 2)
        throw underRule(StrictRule::Sorted,
                        unmet("expected " + element.describe() +
                                  " to be sorted, which takes two rows, but it has " + QString::number(count),
                              std::int64_t{2}, std::int64_t{count}));
}

/// Tells where texts that are not sorted first go wrong, which may be far beyond what a message lists.
QString describeDisorder(const QStringList& texts, const QVariantList& keys, SortOrder order) {
    qsizetype sorted = 1;
    qsizetype unsorted = texts.size();
    while (unsorted - sorted > 1) {
        const qsizetype middle = std::midpoint(sorted, unsorted);
        (isSorted(texts.mid(0, middle), keys.mid(0, middle), order) ? sorted : unsorted) = middle;
    }
    return "row " + QString::number(unsorted) + " has " + quote(texts.value(sorted)) + " after " +
           quote(texts.value(sorted - 1));
}

void verifyValues(const Element& element, const Check& check, const StrictRules& without) {
    const auto values = element.values();
    if (!values)
        throw fatal(element.describe() + " has no list of values. Name a list, a combo or a 'column'");
    const QString butItLists = ", but it lists " + quote(values->mid(0, 50).join(", "), 300);
    if (check.values && !areSameTexts(toStd(*values), *check.values))
        throw unmet("expected " + element.describe() + " to list " +
                        quote(toQt(*check.values).join(", "), 300) + butItLists,
                    *check.values, toStd(values->mid(0, 200)));
    if (check.sorted && !includesRule(without, StrictRule::Sorted))
        requireRowsToSort(element, values->size());
    if (check.sorted && !isSorted(*values, element.sortKeys(), *check.sorted)) {
        Failure failure =
            unmet("expected " + element.describe() + " to be sorted " + enumText(*check.sorted) + butItLists,
                  nameOf(*check.sorted), toStd(values->mid(0, 200)));
        failure.details << describeDisorder(*values, element.sortKeys(), *check.sorted);
        throw std::move(failure);
    }
}

void verifyRows(const Element& element, const Check& check, const RowBounds& expected) {
    const auto count = element.rowCount();
    if (!count)
        throw fatal(element.describe() + " has no rows. Name a list, table, tree or combo");
    const bool isExact = check.exactRows().has_value();
    const bool isDecided = expected.max ? *count > *expected.max : expected.holds(*count);
    if (!isExact && !isDecided)
        requireAllRowsLoaded(element);
    if (!expected.holds(*count))
        throw unmet("expected " + element.describe() + " to have " + toQt(expected.words()) +
                        " rows, but it has " + QString::number(*count),
                    isExact ? CheckedValue(expected.min.value_or(0)) : CheckedValue(expected.words()),
                    std::int64_t{*count});
}

void requireSeen(const Element& element, const Check& check) {
    const QString why = element.whyUnseen();
    // An empty label may have no size, and is still rightly checked to be empty.
    const bool isRightlyEmpty = why == hasNoSizePhrase && check.checksText() && element.text() == QString();
    // An empty view is often covered by a note that says so.
    const bool expectsNoRows = check.exactRows() == 0 || check.table == TableRows();
    if (!why.isEmpty() && !isRightlyEmpty && !expectsNoRows)
        throw underRule(StrictRule::Shown,
                        unmet("expected " + element.describe() + " to be shown, but it " + why, true, false));
}

} // namespace

ElementPtr verifyCheck(const Check& check, const Target& target, const StrictRules& without) {
    if (!check.expectsShown()) {
        verifyAbsence(target, without);
        return nullptr;
    }
    ElementPtr element = locate(target);
    if (!includesRule(without, StrictRule::Shown))
        requireSeen(*element, check);
    if (check.checksText() && !includesRule(without, StrictRule::HasText))
        requireText(*element);
    if (check.checksText())
        verifyText(*element, check);
    if (!check.state.empty())
        verifyStates(*element, check.state);
    if (check.number)
        verifyNumber(*element, *check.number, check.matches);
    if (check.properties)
        verifyProperties(*element, *check.properties);
    if (const auto rows = check.rowBounds())
        verifyRows(*element, check, *rows);
    if (check.selection)
        verifySelection(*element, *check.selection);
    verifyContent(*element, check);
    if (check.values || check.sorted)
        verifyValues(*element, check, without);
    return element;
}

void verifyClipboard(const Check& check) {
    const QString text = QGuiApplication::clipboard()->text();
    const std::optional<UnmetText> wanted = check.unmetText(text.toStdString());
    if (wanted && check.expectsShown())
        throw unmetText("the clipboard", check, *wanted, text);
    if (!wanted && !check.expectsShown())
        throw unmet("expected no such text on the clipboard, but it has " + quote(text, 300), false, true);
}

} // namespace reprise::probe
