#include "recorder/steps/checks.h"

#include "recorder/runtime/strings.h"
#include "recorder/ui/locate.h"
#include "recorder/ui/screen.h"

#include <QLocale>
#include <QRegularExpression>

namespace reprise::probe {
namespace {

void verifyText(const Element& element, const Check& check) {
    QString actual = element.readableText();
    std::optional<UnmetText> wanted = check.unmetText(actual.toStdString());
    // What a dialog says is its title or its message.
    if (const QString message = wanted ? screen::dialogMessage(element) : QString(); !message.isEmpty()) {
        actual = message;
        wanted = check.unmetText(actual.toStdString());
    }
    if (wanted)
        throw unmet("expected " + element.describe() + " to " + toQt(wanted->words) + ", but it shows " +
                        quote(actual, 300),
                    wanted->expected, actual.left(4000).toStdString());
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

template <class List, class Less>
bool inOrder(const List& list, bool ascending, const Less& less) {
    return ascending ? std::is_sorted(list.begin(), list.end(), less)
                     : std::is_sorted(list.rbegin(), list.rend(), less);
}

/// The numbers in texts such as "$1,200.50" or "12 kg", if every text is one.
std::optional<QList<double>> asNumbers(const QStringList& texts) {
    static const QRegularExpression amount(R"(^[\p{Sc}\s]*([-+]?\d[\d.,\x{a0}\x{202f}]*)[^\d]{0,5}$)");
    QList<double> numbers;
    for (const auto& text : texts) {
        const QString digits = amount.match(text).captured(1);
        bool valid = false;
        double number = QLocale().toDouble(digits, &valid);
        if (!valid)
            number = QLocale(QLocale::English).toDouble(digits, &valid);
        if (!valid)
            return std::nullopt;
        numbers << number;
    }
    return numbers;
}

bool isSorted(const Element& element, const QStringList& texts, bool ascending) {
    if (const auto numbers = asNumbers(texts))
        return inOrder(*numbers, ascending, std::less<>());
    if (const QVariantList keys = element.sortKeys(); !keys.isEmpty())
        return inOrder(keys, ascending, [](const QVariant& a, const QVariant& b) {
            return QVariant::compare(a, b) == QPartialOrdering::Less;
        });
    // Apps order text in one of three ways, and a person would call each of them sorted.
    return inOrder(texts, ascending, std::less<>()) ||
           inOrder(
               texts, ascending,
               [](const QString& a, const QString& b) { return a.compare(b, Qt::CaseInsensitive) < 0; }) ||
           inOrder(texts, ascending,
                   [](const QString& a, const QString& b) { return a.localeAwareCompare(b) < 0; });
}

void verifyValues(const Element& element, const Check& check) {
    const auto values = element.values();
    if (!values)
        throw fatal(element.describe() + " has no list of values. Name a list, a combo or a 'column'");
    const QString butItLists = ", but it lists " + quote(values->mid(0, 50).join(", "), 300);
    if (check.values && *values != toQt(*check.values))
        throw unmet("expected " + element.describe() + " to list " +
                        quote(toQt(*check.values).join(", "), 300) + butItLists,
                    *check.values, toStd(values->mid(0, 200)));
    if (check.sorted && !isSorted(element, *values, check.sorted == SortOrder::Ascending))
        throw unmet("expected " + element.describe() + " to be sorted " + enumText(*check.sorted) +
                        butItLists,
                    nameOf(*check.sorted), toStd(values->mid(0, 200)));
}

void verifyRows(const Element& element, int expected) {
    const auto count = element.rowCount();
    if (!count)
        throw fatal(element.describe() + " has no rows. Name a list, table, tree or combo");
    if (*count != expected)
        throw unmet("expected " + element.describe() +
                        QString(" to have %1 rows, but it has %2").arg(expected).arg(*count),
                    std::int64_t{expected}, std::int64_t{*count});
}

/// Null if the target is known to name nothing that is shown. Throws if that cannot be known.
ElementPtr findIfShown(const Target& target) {
    if (windowsNamed(target.windowName()).empty())
        return nullptr;
    // A name alone never finds a row, so a check that a row has gone could not fail without this.
    if (target.name && !target.role && !target.id && !target.nth && !target.namesPart()) {
        Target asRow = target;
        asRow.role = Role::Row;
        if (const Elements rows = matchesOf(asRow); !rows.empty())
            return rows.front();
    }
    try {
        return locate(target);
    } catch (const Failure& failure) {
        // A row is not known to be absent from a view that is itself missing, or has more to load.
        if (failure.cause == Failure::Cause::PartAbsent ||
            (failure.cause == Failure::Cause::Absent && !target.namesRow()))
            return nullptr;
        throw;
    }
}

} // namespace

ElementPtr verifyCheck(const Check& check, const Target& target) {
    if (!check.expectsShown()) {
        if (const ElementPtr shown = findIfShown(target))
            throw unmet("expected " + shown->describe() + " not to be shown, but it is", false, true);
        return nullptr;
    }
    ElementPtr element = locate(target);
    if (check.checksText())
        verifyText(*element, check);
    if (!check.state.empty())
        verifyStates(*element, check.state);
    if (check.rows)
        verifyRows(*element, *check.rows);
    if (check.values || check.sorted)
        verifyValues(*element, check);
    return element;
}

} // namespace reprise::probe
