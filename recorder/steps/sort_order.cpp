#include "recorder/steps/sort_order.h"

#include "recorder/runtime/strings.h"

#include <QCollator>
#include <QDateTime>
#include <QHash>
#include <QLocale>
#include <QRegularExpression>

namespace reprise::probe {
namespace {

/// What each text of a column means, under one way of reading them all.
using Meanings = QList<double>;

template <class List, class Less = std::less<>>
bool inOrder(const List& list, SortOrder order, const Less& less = {}) {
    return order == SortOrder::Ascending ? std::is_sorted(list.begin(), list.end(), less)
                                         : std::is_sorted(list.rbegin(), list.rend(), less);
}

template <class Read>
std::optional<Meanings> readAll(const QStringList& texts, const Read& read) {
    Meanings meanings;
    for (const QString& text : texts) {
        const std::optional<double> meaning = read(text);
        if (!meaning)
            return std::nullopt;
        meanings << *meaning;
    }
    return meanings;
}

/// How many of the smallest common unit it is, such as bytes or seconds. 1 for a unit that is not known.
double sizeOfUnit(const QString& unit, double kilo, bool amongDurations) {
    static const QRegularExpression bytes(R"(^([kmgtp])(i?)(?:[bo](?:/s)?|bytes?|bit/s|bps|hz)$)");
    static const QHash<QString, double> factors{
        {"ns", 1e-9},     {"µs", 1e-6},      {"us", 1e-6},       {"ms", 1e-3},  {"min", 60},
        {"mins", 60},     {"minute", 60},    {"minutes", 60},    {"h", 3600},   {"hr", 3600},
        {"hrs", 3600},    {"hour", 3600},    {"hours", 3600},    {"d", 86'400}, {"day", 86'400},
        {"days", 86'400}, {"week", 604'800}, {"weeks", 604'800}, {"mg", 1e-3},  {"kg", 1e3},
        {"t", 1e6},       {"mm", 1e-3},      {"cm", 1e-2},       {"km", 1e3},   {"ml", 1e-3},
        {"cl", 1e-2},     {"k", 1e3}};
    static const QHash<QString, double> capitals{{"M", 1e6}, {"G", 1e9}, {"T", 1e12}};
    const QString lower = unit.toLower();
    if (const auto found = bytes.match(lower); found.hasMatch())
        return std::pow(found.capturedLength(2) > 0 ? 1024 : kilo,
                        QStringView(u"kmgtp").indexOf(found.capturedView(1)) + 1);
    return unit == "m" && amongDurations ? 60 : capitals.value(unit, factors.value(lower, 1));
}

/// Reads "$1,200.50", "-5 €", "(3.00)", "EUR 12" and "2 MB".
std::optional<double> amountIn(const QString& text, const QLocale& locale, double kilo, bool amongDurations) {
    static const QRegularExpression amount(
        R"(^(\(?)\s*([-+\x{2212}]?)\s*(?:[A-Z]{0,2}\p{Sc}|[A-Z]{3}\s)?\s*([-+\x{2212}]?))"
        R"((\d(?:[\d.,'\x{2019}\x{a0}\x{202f} ]*\d)?(?:[eE][-+]?\d+)?)\s*([^\d\s)]{0,8})\s*\)?$)",
        QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression groupSpaces(R"(['\x{2019}\x{a0}\x{202f} ])");
    const QRegularExpressionMatch found = amount.match(text);
    const QString digits = found.captured(4).remove(groupSpaces);
    bool valid = false;
    const double number = locale.toDouble(digits, &valid);
    if (!valid || !isWellGrouped(digits, locale))
        return std::nullopt;
    const QString signs = QString(found.captured(1) + found.captured(2) + found.captured(3)).remove(u'+');
    return (signs.isEmpty() ? number : -number) * sizeOfUnit(found.captured(5), kilo, amongDurations);
}

/// Reads "4:05" and "1:02:03".
std::optional<double> durationIn(const QString& text) {
    static const QRegularExpression duration(R"(^\d+(:\d\d){1,2}(\.\d+)?$)");
    if (!duration.match(text).hasMatch())
        return std::nullopt;
    double seconds = 0;
    for (const QString& part : text.split(u':'))
        seconds = 60 * seconds + part.toDouble();
    return seconds;
}

std::vector<Meanings> readAsQuantities(const QStringList& texts) {
    static const QRegularExpression timeUnit(R"(\d\s*(s|h|d)$)");
    const bool amongDurations = !texts.filter(timeUnit).isEmpty();
    if (auto durations = readAll(texts, durationIn))
        return {*durations};
    for (const QLocale& locale : {QLocale(), QLocale(QLocale::English), QLocale(QLocale::German)}) {
        // A kilobyte is 1000 or 1024 bytes.
        std::vector<Meanings> readings;
        for (const double kilo : {1000, 1024})
            if (auto amounts = readAll(
                    texts, [&](const QString& text) { return amountIn(text, locale, kilo, amongDurations); }))
                readings.push_back(std::move(*amounts));
        if (!readings.empty())
            return readings;
    }
    return {};
}

/// The text without its time of day, and that time in milliseconds.
std::pair<QString, double> splitOffTime(const QString& text) {
    static const QRegularExpression time(
        R"((?:^|,?\s+(?:at )?|T)(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))?\s*(?:([AP])\.?M\.?)?(?:\s*(?:Z|UTC))?)",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
    const QRegularExpressionMatch found = time.match(text);
    int hour = found.captured(1).toInt();
    if (found.capturedLength(4) > 0)
        hour = hour % 12 + (found.captured(4).toUpper() == "P" ? 12 : 0);
    return {QString(text).remove(time).simplified(),
            1000 * (3600 * hour + 60 * found.captured(2).toInt() + found.captured(3).toDouble())};
}

std::optional<double> dateIn(const QString& text, const QLocale& locale, const QString& format) {
    constexpr double millisecondsADay = 86'400'000;
    const auto [day, time] = splitOffTime(text);
    if (day.isEmpty() && format.isEmpty())
        return time;
    QDate date = locale.toDate(day, format);
    // Qt takes a year of two digits for one from 1900 on.
    if (!format.contains("yyyy") && format.contains("yy") && date.year() < 1970)
        date = date.addYears(100);
    return date.isValid() ? std::optional(static_cast<double>(date.toJulianDay()) * millisecondsADay + time)
                          : std::nullopt;
}

/// The app's locale decides whether 01/02 is in January. Without one, each way that reads every text counts.
std::vector<Meanings> readAsDates(const QStringList& texts) {
    const QLocale own;
    const auto readAs = [&](const QLocale& locale, const QString& format) {
        return readAll(texts, [&](const QString& text) { return dateIn(text, locale, format); });
    };
    const QString ownShort = own.dateFormat(QLocale::ShortFormat);
    const QString withLongYear = QString(ownShort).replace(QRegularExpression("y+"), "yyyy");
    const QString withOneDigit =
        QString(withLongYear).replace(QRegularExpression(R"(\b([dM])\1\b)"), R"(\1)");
    for (const QString& format :
         {QString(), ownShort, withLongYear, withOneDigit, own.dateFormat(QLocale::LongFormat)})
        if (auto dates = readAs(own, format))
            return {*dates};
    std::vector<Meanings> readings;
    for (const char* format :
         {"yyyy-M-d",       "yyyy/M/d",        "d.M.yyyy",   "dd.MM.yy",    "d/M/yyyy",     "M/d/yyyy",
          "d/M/yy",         "M/d/yy",          "d-M-yyyy",   "M-d-yyyy",    "d MMM yyyy",   "d MMMM yyyy",
          "d. MMM yyyy",    "d. MMMM yyyy",    "d-MMM-yyyy", "MMM d, yyyy", "MMMM d, yyyy", "MMM d yyyy",
          "ddd MMM d yyyy", "ddd, d MMM yyyy", "MMM yyyy",   "MMMM yyyy",   "M/yyyy"})
        for (const QLocale& locale : {own, QLocale(QLocale::English)})
            if (auto dates = readAs(locale, format))
                readings.push_back(std::move(*dates));
    return readings;
}

/// Apps order text in one of several ways, and a person would call each of them sorted.
bool isSortedAsText(const QStringList& texts, SortOrder order) {
    QCollator withNumbers(QLocale().language() == QLocale::C ? QLocale(QLocale::English) : QLocale());
    withNumbers.setNumericMode(true);
    withNumbers.setCaseSensitivity(Qt::CaseInsensitive);
    return inOrder(texts, order) ||
           inOrder(
               texts, order,
               [](const QString& a, const QString& b) { return a.compare(b, Qt::CaseInsensitive) < 0; }) ||
           inOrder(texts, order,
                   [](const QString& a, const QString& b) { return a.localeAwareCompare(b) < 0; }) ||
           inOrder(texts, order, withNumbers);
}

/// Rows with no value, such as the size of a folder, may stand together at either end.
QStringList withoutBlankEnds(QStringList texts) {
    static const QRegularExpression blank(R"(^([-\x{2013}\x{2014}]*|n/a|N/A)$)");
    for (QString& text : texts)
        text = text.trimmed();
    while (!texts.isEmpty() && blank.match(texts.front()).hasMatch())
        texts.removeFirst();
    while (!texts.isEmpty() && blank.match(texts.back()).hasMatch())
        texts.removeLast();
    return texts;
}

/// Words such as "Never" or "Folder" at either end of a column of dates, sizes or money stand for no value.
QStringList withoutWordsAtEnds(const QStringList& texts) {
    static const QRegularExpression digit(R"(\d)");
    static const QRegularExpression sizeOrMoney(R"(\p{Sc}|\d\s*([kKMGT]i?)?(B|bytes?)$)");
    QStringList rest = texts;
    while (!rest.isEmpty() && !rest.front().contains(digit))
        rest.removeFirst();
    while (!rest.isEmpty() && !rest.back().contains(digit))
        rest.removeLast();
    if (rest.size() < 2 || rest.size() == texts.size())
        return texts;
    const bool areAmounts = rest.filter(sizeOrMoney).size() == rest.size() && !readAsQuantities(rest).empty();
    return areAmounts || !readAsDates(rest).empty() ? rest : texts;
}

} // namespace

bool isSorted(const QStringList& texts, const QVariantList& keys, SortOrder order) {
    const QStringList values = withoutWordsAtEnds(withoutBlankEnds(texts));
    const auto anyInOrder = [order](const std::vector<Meanings>& readings) {
        return std::ranges::any_of(readings,
                                   [order](const Meanings& meanings) { return inOrder(meanings, order); });
    };
    if (const auto readings = readAsQuantities(values); !readings.empty())
        return anyInOrder(readings);
    if (!keys.isEmpty())
        return inOrder(keys, order, isLess);
    if (const auto readings = readAsDates(values); !readings.empty())
        return anyInOrder(readings);
    return isSortedAsText(texts, order);
}

} // namespace reprise::probe
