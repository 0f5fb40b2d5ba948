#include "recorder/steps/value_checks.h"

#include "formats/base/pattern.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/properties.h"
#include "recorder/ui/property_values.h"
#include "recorder/ui/screen.h"

#include <QColor>
#include <QRegularExpression>

namespace reprise::probe {
namespace {

/// A widget or a Quick control may have a locale of its own.
QLocale localeOf(const Element& element) {
    const ElementPtr owner = element.owner();
    const QObject* holder = (owner ? *owner : element).propertyHolder();
    const QVariant own = holder ? holder->property("locale") : QVariant();
    return own.typeId() == QMetaType::QLocale ? own.toLocale() : QLocale();
}

/// Apps that format with QString::number show a decimal point in any locale, so that is the second choice.
std::optional<double> numberSpeltAs(QString digits, const QLocale& locale) {
    static const QRegularExpression groupSpaces(R"(['\x{2019}\x{a0}\x{202f} ])");
    digits.remove(groupSpaces);
    const bool startsWithZeroGroup = digits.startsWith(u'0' + locale.groupSeparator());
    bool valid = false;
    if (const double number = locale.toDouble(digits, &valid);
        valid && isWellGrouped(digits, locale) && !startsWithZeroGroup)
        return number;
    const double number = digits.toDouble(&valid);
    return valid ? std::optional(number) : std::nullopt;
}

/// Each run of digits in the text, or nothing for one that is no number in this locale.
std::vector<std::optional<double>> numbersIn(const QString& text, const QLocale& locale) {
    // A hyphen after a letter, as in A-1007, is no minus sign.
    static const QRegularExpression number(
        R"(((?<![\p{L}\d])[-\x{2212}](?:\s?(?:\p{Sc}|[A-Z]{3})\s?)?)?)"
        R"(((?:(?<![\p{L}\d.,])[.,])?\d+(?:[.,]\d+|['\x{2019}\x{a0}\x{202f} ]\d{3}(?!\d))*(?:[eE][-+]?\d+)?))",
        QRegularExpression::UseUnicodePropertiesOption);
    // Accountants write a debit in brackets. A count in brackets has no currency and no decimals.
    static const QRegularExpression debit(R"(^\s*\(.*(?:\p{Sc}|\d[.,]\d\d(?!\d)).*\)\s*$)");
    std::vector<std::optional<double>> numbers;
    for (const QRegularExpressionMatch& found : number.globalMatch(text)) {
        const std::optional<double> size = numberSpeltAs(found.captured(2), locale);
        const bool isNegative = found.capturedLength(1) > 0 || debit.match(text).hasMatch();
        numbers.push_back(size && isNegative ? -*size : size);
    }
    return numbers;
}

bool isSameValue(const QVariant& actual, const ParameterValue& readable, const ParameterValue& expected) {
    const QString wanted = toQt(spelt(expected));
    if (spelt(readable) == spelt(expected))
        return true;
    if (actual.typeId() == QMetaType::QColor || actual.typeId() == QMetaType::QBrush)
        return QColor(wanted).isValid() && readableValue(QColor(wanted)) == readable;
    const ParameterType type = parameterTypeOf(readable);
    bool isNumber = false;
    const double number = wanted.toDouble(&isNumber);
    return isNumber && (type == ParameterType::Integer || type == ParameterType::Number) &&
           number == toQt(spelt(readable)).toDouble();
}

} // namespace

void verifyNumber(const Element& element, const Bounds<double>& expected,
                  const std::optional<std::string>& pattern) {
    const QString message = screen::dialogMessage(element);
    const QString whole = message.isEmpty() ? element.readableText() : message;
    const QString text = pattern ? toQt(Pattern(*pattern).find(whole.toStdString()).value_or("")) : whole;
    const QLocale locale = localeOf(element);
    const std::vector<std::optional<double>> numbers = numbersIn(text, locale);
    const std::optional<double> number = numbers.size() == 1 ? numbers.front() : std::nullopt;
    if (number && expected.holds(*number))
        return;
    const QString verdict = number               ? "is " + toQt(spelt(*number))
                            : numbers.size() > 1 ? "has several. Choose one with a group in 'matches'"
                                                 : "is no number in the locale " + locale.name();
    throw unmet("expected " + element.describe() + " to show a number that is " + toQt(expected.words()) +
                    ", but " + quote(text, 300) + u' ' + verdict,
                expected.words(), shortened(whole, 4000).toStdString());
}

void verifyProperties(Element& element, const Parameters& expected) {
    for (const auto& [name, wanted] : expected) {
        const QVariant value = readProperty(element, toQt(name));
        const std::optional<ParameterValue> actual = readableValue(value);
        if (!actual)
            throw fatal("the property " + quote(toQt(name)) + " of " + element.describe() + " is a " +
                        value.typeName() + ", which has no readable form. Name a part of it after a dot");
        if (!isSameValue(value, *actual, wanted))
            throw unmet("expected the " + toQt(name) + " of " + element.describe() + " to be " +
                            quote(toQt(spelt(wanted)), 300) + ", but it is " +
                            quote(toQt(spelt(*actual)), 300),
                        spelt(wanted), shortened(toQt(spelt(*actual)), 4000).toStdString());
    }
}

} // namespace reprise::probe
