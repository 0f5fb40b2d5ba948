#include "recorder/core/strings.h"
#include "recorder/widgets/controls/families.h"
#include "recorder/widgets/controls/text_field.h"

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

    QString role() const override { return "spin"; }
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

    bool holds(const QString& typed) const override {
        return as<QAbstractSpinBox>()->hasAcceptableInput() && TextField::holds(number(typed));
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

/// Only the field knows how it writes a date: from right to left it turns its format round.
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
    QString role() const override { return "date"; }

protected:
    void selectAll() const override { editor()->selectAll(); }
    /// All at once, as a paste does: halfway through, a date is often out of range.
    std::vector<Key> keysFor(const QString& text) const override {
        return {Key{Qt::Key_unknown, {}, formatted(text)}};
    }
    bool holds(const QString& typed) const override {
        return as<QDateTimeEdit>()->hasAcceptableInput() && text() == formatted(typed);
    }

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

/// A control that is set in one gesture. `type` and `select` both give it its value.
class Picker : public Control {
public:
    using Control::Control;
    Task<> select(Job& job, QStringList item) override { co_await type(job, item.value(0), false); }
};

class Slider : public Picker {
public:
    using Picker::Picker;

    QString role() const override { return "slider"; }
    std::optional<QString> text() const override { return QString::number(slider()->value()); }
    QString note() const override {
        return QString("%1 to %2").arg(slider()->minimum()).arg(slider()->maximum());
    }

    Spot grip(std::optional<QPoint> point) const override {
        if (point || !widget()->inherits("QSlider"))
            return spot(point);
        QStyleOptionSlider option;
        option.initFrom(widget());
        option.orientation = slider()->orientation();
        option.minimum = slider()->minimum();
        option.maximum = slider()->maximum();
        option.sliderPosition = slider()->sliderPosition();
        option.upsideDown = slider()->invertedAppearance() !=
                            (option.orientation == Qt::Vertical || widget()->isRightToLeft());
        option.direction = Qt::LeftToRight;
        return spotIn(
            widget()->style()->subControlRect(QStyle::CC_Slider, &option, QStyle::SC_SliderHandle, widget()));
    }

    /// A pixel can span many values, so the handle is moved as a drag would move it, with the same signals.
    Task<> type(Job& job, QString text, bool /*commit*/) override {
        bool valid = false;
        const int value = text.toInt(&valid);
        if (!valid)
            throw refused(describe() + " takes a whole number, from " + note());
        spot(std::nullopt);
        if (value < slider()->minimum() || value > slider()->maximum())
            throw notActionable(describe() + " goes from " + note());
        co_await focus(job);
        co_await job.deliver([&] { slider()->setSliderDown(true); });
        co_await job.finish([&] { slider()->setSliderPosition(value); });
        co_await job.finish([&] { slider()->setSliderDown(false); });
        co_await confirm(
            job, [&] { return slider()->value() == value; }, "did not keep the value");
    }

private:
    QAbstractSlider* slider() const { return as<QAbstractSlider>(); }
};

class Calendar : public Picker {
public:
    using Picker::Picker;

    QString role() const override { return "calendar"; }
    std::optional<QString> text() const override { return calendar()->selectedDate().toString(Qt::ISODate); }

    Task<> type(Job& job, QString text, bool /*commit*/) override {
        const QDate date = QDate::fromString(text, Qt::ISODate);
        if (!date.isValid())
            throw refused(describe() + " takes a date such as 2027-01-31");
        spot(std::nullopt);
        if (date < calendar()->minimumDate() || date > calendar()->maximumDate() ||
            calendar()->selectionMode() == QCalendarWidget::NoSelection)
            throw notActionable(describe() + " does not offer " + text);
        co_await job.deliver([&] { calendar()->setSelectedDate(date); });
        co_await job.finish([&] { Q_EMIT calendar()->clicked(date); });
        co_await confirm(
            job, [&] { return calendar()->selectedDate() == date; }, "did not keep the date");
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
