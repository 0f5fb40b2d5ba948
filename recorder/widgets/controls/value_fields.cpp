#include "recorder/runtime/strings.h"
#include "recorder/ui/phrases.h"
#include "recorder/widgets/controls/text_field.h"
#include "recorder/widgets/families.h"

#include <QAbstractSlider>
#include <QCalendarWidget>
#include <QDateTimeEdit>
#include <QLineEdit>
#include <QSpinBox>
#include <QStyleOptionSlider>

namespace reprise::probe {
namespace {

class Spin : public TextField {
public:
    using TextField::TextField;

    Role role() const override { return Role::Spin; }
    std::optional<QString> entered() const override {
        return as<QAbstractSpinBox>()->hasAcceptableInput() ? text() : std::nullopt;
    }
    std::optional<QString> text() const override { return as<QAbstractSpinBox>()->text(); }

protected:
    /// Clear of the arrows, which a click would step.
    QRect clickArea() const override { return editor() ? editor()->geometry() : area(); }
    bool isReadOnly() const override { return as<QAbstractSpinBox>()->isReadOnly(); }
    void selectAll() const override { as<QAbstractSpinBox>()->selectAll(); }
    QLineEdit* editor() const {
        return widget()->findChild<QLineEdit*>(QString(), Qt::FindDirectChildrenOnly);
    }

    std::vector<Key> keysFor(const QString& text) const override { return input::keysFor(number(text)); }

    QString expectedContent(const QString& typed) const override { return number(typed); }
    QString withoutAffixes(const QString& content) const override { return number(content); }

    std::optional<bool> holdsNumber(const QString& typed) const override {
        const QLocale locale = widget()->locale();
        const QString digits = number(typed).trimmed();
        bool wasNumber = false;
        bool isNumber = false;
        const double wanted =
            (isWellGrouped(digits, locale) ? locale : QLocale::c()).toDouble(digits, &wasNumber);
        // The box itself drops group separators wherever they stand.
        const double found = locale.toDouble(
            number(as<QAbstractSpinBox>()->text()).trimmed().remove(locale.groupSeparator()), &isNumber);
        const bool isDecimal =
            widget()->inherits("QDoubleSpinBox") || widget()->property("displayIntegerBase") == 10;
        if (!isDecimal || !isNumber || (!wasNumber && isWellGrouped(digits, locale)))
            return std::nullopt;
        return wasNumber && found == wanted;
    }

private:
    /// Without the prefix and suffix, which the box keeps by itself.
    QString number(QString text) const {
        const QString prefix = widget()->property("prefix").toString();
        const QString suffix = widget()->property("suffix").toString();
        if (text.startsWith(prefix))
            text.remove(0, prefix.size());
        if (text.endsWith(suffix))
            text.chop(suffix.size());
        return text;
    }
};

/// Reaches the field's protected conversions. Only they are right for a right-to-left field, which reverses
/// its format.
struct DateWriter : QDateTimeEdit {
    static QString write(const QDateTimeEdit* field, const QDateTime& value) {
        return (field->*&DateWriter::textFromDateTime)(value);
    }
    static QDateTime read(const QDateTimeEdit* field, const QString& text) {
        return (field->*&DateWriter::dateTimeFromText)(text);
    }
};

class DateField : public Spin {
public:
    using Spin::Spin;
    Role role() const override { return Role::Date; }

protected:
    void selectAll() const override { editor()->selectAll(); }
    /// The text goes in as one key event, like a paste, because a half-typed date is often out of range.
    std::vector<Key> keysFor(const QString& text) const override {
        return {Key{Qt::Key_unknown, {}, formatted(text)}};
    }
    QString expectedContent(const QString& typed) const override { return formatted(typed); }
    bool keepsContentExactly() const override { return true; }

private:
    QString formatted(const QString& text) const {
        const auto* field = as<QDateTimeEdit>();
        QDateTime value = field->locale().toDateTime(text, field->displayFormat());
        if (value.isValid() && field->locale().toString(value, field->displayFormat()) == text)
            return field->isRightToLeft() ? DateWriter::write(field, value) : text;
        if (field->isRightToLeft() && DateWriter::write(field, DateWriter::read(field, text)) == text)
            return text;
        if (const QDate date = QDate::fromString(text, Qt::ISODate); date.isValid())
            value =
                text.size() > 10 ? QDateTime::fromString(text, Qt::ISODate) : QDateTime(date, field->time());
        else if (const QTime time = QTime::fromString(text, Qt::ISODate); time.isValid() && !value.isValid())
            value = QDateTime(field->date(), time);
        if (!value.isValid())
            throw refused(describe() + " cannot read " + quote(text) + ". Write it as " +
                          field->displayFormat() + ", or in ISO form such as 2027-01-31 or 14:30");
        return DateWriter::write(field, value);
    }
};

class Slider : public Control, public Adjustable {
public:
    using Control::Control;

    const Adjustable* adjustable() const override { return this; }

    Role role() const override { return Role::Slider; }
    std::optional<QString> text() const override { return QString::number(slider()->value()); }
    QString note() const override {
        return QString("%1 to %2").arg(slider()->minimum()).arg(slider()->maximum());
    }

    WindowPoint dragStartPoint() const override {
        if (!widget()->inherits("QSlider"))
            return clickablePoint(std::nullopt);
        QStyleOptionSlider option;
        option.initFrom(widget());
        option.orientation = slider()->orientation();
        option.minimum = slider()->minimum();
        option.maximum = slider()->maximum();
        option.sliderPosition = slider()->sliderPosition();
        option.upsideDown = slider()->invertedAppearance() !=
                            (option.orientation == Qt::Vertical || widget()->isRightToLeft());
        option.direction = Qt::LeftToRight;
        return clickablePointIn(
            widget()->style()->subControlRect(QStyle::CC_Slider, &option, QStyle::SC_SliderHandle, widget()));
    }

    /// A pixel can span many values, so the handle is moved as a drag would move it, with the same signals.
    Plan planToSet(const QString& text) const override {
        bool valid = false;
        const int value = text.toInt(&valid);
        if (!valid)
            throw refused(describe() + " takes a whole number, from " + note());
        if (value < slider()->minimum() || value > slider()->maximum())
            return {.outOfRange = outOfRangePhrase(note())};
        return {.moves = {[this] { slider()->setSliderDown(true); },
                          [this, value] { slider()->setSliderPosition(value); },
                          [this] { slider()->setSliderDown(false); }},
                .isSet = [this, value] { return slider()->value() == value; }};
    }

private:
    QAbstractSlider* slider() const { return as<QAbstractSlider>(); }
};

class Calendar : public Control, public Adjustable {
public:
    using Control::Control;

    const Adjustable* adjustable() const override { return this; }

    Role role() const override { return Role::Calendar; }
    std::optional<QString> text() const override { return calendar()->selectedDate().toString(Qt::ISODate); }

    Plan planToSet(const QString& text) const override {
        const QDate date = QDate::fromString(text, Qt::ISODate);
        if (!date.isValid())
            throw refused(describe() + " takes a date such as 2027-01-31");
        if (date < calendar()->minimumDate() || date > calendar()->maximumDate() ||
            calendar()->selectionMode() == QCalendarWidget::NoSelection)
            return {.outOfRange = "does not offer " + text};
        return {.moves = {[this, date] { calendar()->setSelectedDate(date); },
                          [this, date] { Q_EMIT calendar()->clicked(date); }},
                .isSet = [this, date] { return calendar()->selectedDate() == date; },
                .noun = "date",
                .needsFocus = false};
    }

private:
    QCalendarWidget* calendar() const { return as<QCalendarWidget>(); }
};

} // namespace

ElementPtr asValueField(QWidget* widget) {
    if (qobject_cast<QDateTimeEdit*>(widget))
        return std::make_shared<DateField>(widget);
    if (qobject_cast<QAbstractSpinBox*>(widget))
        return std::make_shared<Spin>(widget);
    if (qobject_cast<QAbstractSlider*>(widget))
        return std::make_shared<Slider>(widget);
    return qobject_cast<QCalendarWidget*>(widget) ? std::make_shared<Calendar>(widget) : nullptr;
}

} // namespace reprise::probe
