#include "recorder/steps/checks.h"

#include "formats/steps/text_check.h"
#include "recorder/core/strings.h"
#include "recorder/tree/locate.h"
#include "recorder/tree/screen.h"

#include <QLocale>
#include <QRegularExpression>

namespace reprise::probe {
namespace {

Failure unmet(const QString& message, json::value expected, json::value actual) {
    Failure failure{"EXPECTATION", message};
    failure.more["expected"] = std::move(expected);
    failure.more["actual"] = std::move(actual);
    return failure;
}

void verifyText(const Element& element, const json::object& check) {
    if (element.role() == "password")
        throw refused("a password field's content is never read or checked. Check what the login leads to");
    const auto text = element.text();
    QString actual = text ? *text : element.name();
    // What a dialog says is its title or its message.
    if (element.role() == "dialog" && unmetText(check, actual.toStdString()))
        if (const QString message = stringAt(screen::describeDialog(element), "message"); !message.isEmpty())
            actual = message;
    const auto wanted = unmetText(check, actual.toStdString());
    if (!wanted)
        return;
    throw unmet("expected " + element.describe() + " to " + QString::fromStdString(wanted->words) +
                    ", but it shows " + quote(actual, 300),
                check.at(wanted->field), json::value(actual.left(4000).toStdString()));
}

void verifyStates(const Element& element, const json::object& check) {
    QStringList actual = element.states();
    if (!actual.contains("disabled"))
        actual << "enabled";
    for (const auto& wanted : stringsAt(check, "state")) {
        const bool negated = wanted.startsWith(u'!');
        const QString state = wanted.mid(negated ? 1 : 0);
        // "!checked" of a label could never fail.
        bool applies = true;
        for (const QStringList& family :
             {QStringList{"checked", "unchecked", "mixed"}, QStringList{"expanded", "collapsed"}})
            if (family.contains(state))
                applies = std::ranges::any_of(family,
                                              [&](const QString& member) { return actual.contains(member); });
        if (!applies || actual.contains(state) == negated)
            throw unmet("expected " + element.describe() + (negated ? " not" : "") + " to be " + state +
                            ", but it " + (applies ? "is " + actual.join(", ") : "has no such state"),
                        check.at("state"), toJson(actual));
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

void verifyValues(const Element& element, const json::object& check) {
    const auto values = element.values();
    if (!values)
        throw hopeless(element.describe() + " has no list of values. Name a list, a combo or a 'column'");
    const QString shown = quote(values->mid(0, 50).join(", "), 300);
    if (check.contains("values") && *values != stringsAt(check, "values"))
        throw unmet("expected " + element.describe() + " to list " +
                        quote(stringsAt(check, "values").join(", "), 300) + ", but it lists " + shown,
                    check.at("values"), toJson(values->mid(0, 200)));
    if (check.contains("sorted") && !isSorted(element, *values, textAt(check, "sorted") == "ascending"))
        throw unmet("expected " + element.describe() + " to be sorted " + stringAt(check, "sorted") +
                        ", but it lists " + shown,
                    check.at("sorted"), toJson(values->mid(0, 200)));
}

void verifyRows(const Element& element, const json::object& check) {
    const auto count = element.rowCount();
    if (!count)
        throw hopeless(element.describe() + " has no rows. Name a list, table, tree or combo");
    if (*count != numberAt(check, "rows"))
        throw unmet("expected " + element.describe() +
                        QString(" to have %1 rows, but it has %2").arg(numberAt(check, "rows")).arg(*count),
                    check.at("rows"), *count);
}

void verifyAbsent(const json::object& target) {
    if (windowsNamed(stringAt(target, "window")).empty())
        return;
    // A name alone never finds a row, so a check that one has gone could not fail.
    json::object asRow = target;
    const bool isBare = target.contains("name") && !namesPart(target) && !target.contains("id") &&
                        !target.contains("nth") && asRow.emplace("role", "row").second;
    if (const Elements rows = isBare ? matchesOf(asRow) : Elements(); !rows.empty())
        throw unmet("expected " + rows.front()->describe() + " not to be shown, but it is", false, true);

    ElementPtr element;
    try {
        element = locate(target);
    } catch (const Failure& failure) {
        // A row is not known to be absent from a view that is itself missing, or has more to load.
        const bool wantsPart = target.contains("row") || target.contains("item");
        if (flagAt(failure.more, wantsPart ? "partAbsent" : "absent") || flagAt(failure.more, "partAbsent"))
            return;
        throw;
    }
    throw unmet("expected " + element->describe() + " not to be shown, but it is", false, true);
}

} // namespace

ElementPtr verifyCheck(const json::object& check) {
    const json::object& target = objectAt(check, "target");
    if (!flagAt(check, "shown", true)) {
        verifyAbsent(target);
        return nullptr;
    }
    ElementPtr element = locate(target);
    if (checksText(check))
        verifyText(*element, check);
    if (check.contains("state"))
        verifyStates(*element, check);
    if (check.contains("rows"))
        verifyRows(*element, check);
    if (check.contains("values") || check.contains("sorted"))
        verifyValues(*element, check);
    return element;
}

} // namespace reprise::probe
