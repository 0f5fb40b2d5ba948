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
    return own.userType() == QMetaType::QLocale ? own.toLocale() : QLocale();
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

enum class NumberSign { Positive, Negative, Unclear };

/// By what stands before and after the digits.
NumberSign signOf(const QString& before, const QString& digits, const QString& after) {
    const auto has = [](const QString& text, const QString& pattern) {
        return text.contains(QRegularExpression(pattern, QRegularExpression::UseUnicodePropertiesOption));
    };
    const QString dash = R"([-\x{2212}\x{2013}])";
    const QString currency = R"((?:\s?(?:[A-Z]{0,2}\p{Sc}|[A-Z]{3})\s?)?$)";
    const bool hasDecimals = has(digits, R"([.,\x{66b}]\d\d?$)");
    // Accountants write a debit in brackets. A count in brackets has no currency and no decimals.
    if (has(before, R"(^\s*\()") && has(after, R"(\)\s*$)") &&
        (hasDecimals || has(before + after, R"(\p{Sc})")))
        return NumberSign::Negative;
    // As in -5, -$5 and "- 5", and as in 5.00-.
    if (has(before, R"((?:(?<![\p{L}\d]))" + dash + R"(|^\s*)" + dash + R"(\s))" + currency) ||
        (hasDecimals && has(after, "^" + dash + R"((?:\s|$))")))
        return NumberSign::Negative;
    // CHF-5.00 is an amount, and A-1007 a name.
    if (has(before, R"(\p{L})" + dash + "$"))
        return hasDecimals ? NumberSign::Negative : NumberSign::Positive;
    return has(before, dash + R"(\s$)") ? NumberSign::Unclear : NumberSign::Positive;
}

/// Each run of digits in the text, or nothing for one that is no certain number in this locale.
std::vector<std::optional<double>> numbersIn(QString text, const QLocale& locale) {
    static const QRegularExpression directionMarks(R"(\p{Cf})");
    static const QRegularExpression number(
        R"((?:(?<![\p{L}\d.,])[.,])?\d+(?:[.,\x{66b}\x{66c}]\d+|['\x{2019}\x{a0}\x{202f} ]\d{3}(?!\d))*(?:[eE][-+]?\d+)?)",
        QRegularExpression::UseUnicodePropertiesOption);
    text.remove(directionMarks);
    std::vector<std::optional<double>> numbers;
    // A second one already makes the text ambiguous.
    for (auto all = number.globalMatch(text); all.hasNext() && numbers.size() < 2;) {
        const QRegularExpressionMatch found = all.next();
        const std::optional<double> size = numberSpeltAs(found.captured(), locale);
        const NumberSign sign =
            signOf(text.left(found.capturedStart()), found.captured(), text.mid(found.capturedEnd()));
        if (size && sign != NumberSign::Unclear)
            numbers.emplace_back(sign == NumberSign::Negative ? -*size : *size);
        else
            numbers.emplace_back();
    }
    return numbers;
}

bool isSameValue(const QVariant& actual, const ParameterValue& readable, const ParameterValue& expected) {
    const QString wanted = toQt(spelt(expected));
    if (spelt(readable) == spelt(expected))
        return true;
    if (actual.userType() == QMetaType::QColor || actual.userType() == QMetaType::QBrush)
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
                                                 : "is no number in the locale " + locale.name() +
                                                       ". A group in 'matches' can pick one out";
    throw unmet("expected " + element.describe() + " to show a number that is " + toQt(expected.words()) +
                    ", but " + quote(text, 300) + u' ' + verdict,
                expected.words(), shortened(whole, 4000).toStdString());
}

std::optional<double> numberShownBy(const Element& element) {
    const std::vector<std::optional<double>> numbers = numbersIn(element.readableText(), localeOf(element));
    return numbers.size() == 1 ? numbers.front() : std::nullopt;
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
