#include "recorder/quick/item_element.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/phrases.h"

#include <QJSEngine>
#include <QJSValue>
#include <QLocale>

#include <cmath>

namespace reprise::probe::quick {
namespace {

/// A control whose `value` lies between its `from` and its `to`.
class RangeControl : public Control, public Adjustable {
public:
    using Control::Control;

    const Adjustable* adjustable() const override { return this; }

protected:
    QString range() const { return textOf(item(), "from") + " to " + textOf(item(), "to"); }

    bool isInRange(double value) const {
        const double from = valueOf(item(), "from").toDouble();
        const double to = valueOf(item(), "to").toDouble();
        return value >= std::min(from, to) && value <= std::max(from, to);
    }

    /// `signal` is the one that the control emits only for a person's gesture.
    Plan planToSetValue(double value, const char* signal) const {
        if (!isInRange(value))
            return {.outOfRange = outOfRangePhrase(range())};
        const bool slides = isA(item(), "QQuickSlider");
        Plan plan;
        plan.moves.emplace_back([this, slides, value] {
            if (slides)
                item()->setProperty("pressed", true);
            item()->setProperty("value", value);
        });
        plan.moves.emplace_back([this, signal] { call(item(), signal); });
        if (slides)
            plan.moves.emplace_back([this] { item()->setProperty("pressed", false); });
        plan.isSet = [this, value] { return std::abs(valueOf(item(), "value").toDouble() - value) < 1e-9; };
        return plan;
    }
};

class Slider : public RangeControl {
public:
    using RangeControl::RangeControl;
    Role role() const override { return Role::Slider; }
    std::optional<QString> text() const override {
        return QString::number(valueOf(item(), "value").toDouble(), 'g', 12);
    }
    QString note() const override { return range(); }
    WindowPoint dragStartPoint() const override {
        const QQuickItem* handle = itemOf(item(), "handle");
        return !handle ? clickablePoint(std::nullopt)
                       : clickablePointIn(handle->mapRectToScene(handle->boundingRect()));
    }
    Plan planToSet(const QString& text) const override {
        bool valid = false;
        const double value = text.toDouble(&valid);
        if (!valid)
            throw refused(describe() + " takes a number, from " + range());
        return planToSetValue(value, "moved");
    }
};

/// Its value is that of both handles, as "20 to 80".
class RangeSlider : public RangeControl {
public:
    using RangeControl::RangeControl;
    Role role() const override { return Role::Slider; }
    std::optional<QString> text() const override {
        return QString::number(handleValue("first"), 'g', 12) + " to " +
               QString::number(handleValue("second"), 'g', 12);
    }
    QString note() const override { return range(); }

    Plan planToSet(const QString& text) const override {
        const QStringList numbers = text.split(" to ");
        bool hasFirst = false;
        bool hasSecond = false;
        const double first = numbers.value(0).toDouble(&hasFirst);
        const double second = numbers.value(1).toDouble(&hasSecond);
        const double sign = valueOf(item(), "from").toDouble() <= valueOf(item(), "to").toDouble() ? 1 : -1;
        if (numbers.size() != 2 || !hasFirst || !hasSecond || sign * first > sign * second)
            throw refused(describe() + " takes two numbers in order, such as " + quote(range()));
        if (!isInRange(first) || !isInRange(second))
            return {.outOfRange = outOfRangePhrase(range())};
        Plan plan{.isSet = [this, first, second] { return isAt("first", first) && isAt("second", second); },
                  .needsFocus = false};
        // One handle cannot pass the other.
        const bool secondMakesWay = sign * first > sign * handleValue("second");
        if (secondMakesWay)
            addMoves(plan, "second", second);
        addMoves(plan, "first", first);
        if (!secondMakesWay)
            addMoves(plan, "second", second);
        return plan;
    }

private:
    double handleValue(const char* handle) const {
        return valueOf(objectOf(item(), handle), "value").toDouble();
    }
    bool isAt(const char* handle, double value) const { return std::abs(handleValue(handle) - value) < 1e-9; }

    void addMoves(Plan& plan, const char* name, double value) const {
        if (isAt(name, value))
            return;
        const auto handle = [this, name] { return objectOf(item(), name); };
        plan.moves.emplace_back([handle, value] {
            handle()->setProperty("pressed", true);
            handle()->setProperty("value", value);
        });
        plan.moves.emplace_back([handle] { call(handle(), "moved"); });
        plan.moves.emplace_back([handle] { handle()->setProperty("pressed", false); });
    }
};

/// A SpinBox or a DoubleSpinBox.
class Spin : public RangeControl {
public:
    using RangeControl::RangeControl;
    Role role() const override { return Role::Spin; }
    std::optional<QString> text() const override { return textOf(item(), "displayText"); }
    std::optional<QString> entered() const override {
        const QQuickItem* editor = flagOf(item(), "editable") ? itemOf(item(), "contentItem") : nullptr;
        return !editor                             ? text()
               : flagOf(editor, "acceptableInput") ? std::optional(textOf(editor, "text"))
                                                   : std::nullopt;
    }
    Plan planToSet(const QString& text) const override {
        Plan plan = planToSetValue(isA(item(), "QQuickSpinBox") ? numberFor(text) : decimalFor(text),
                                   "valueModified");
        plan.commitsWithEnter = true;
        return plan;
    }

private:
    double decimalFor(const QString& text) const {
        QJSEngine* engine = qjsEngine(item());
        const QLocale locale = valueOf(item(), "locale").toLocale();
        bool valid = false;
        double value = locale.toDouble(text, &valid);
        // The app's own function knows its units. Qt's raises an error for what is no number.
        if (const QJSValue read = engine && !valid ? valueOf(item(), "valueFromText")
                                                         .value<QJSValue>()
                                                         .call({text, engine->toScriptValue(locale)})
                                                   : QJSValue();
            read.isNumber() && std::isfinite(read.toNumber())) {
            value = read.toNumber();
            valid = true;
        }
        if (!valid)
            throw refused(describe() + " has no value " + quote(text));
        return value;
    }

    /// A box may show its value in words of its own.
    int numberFor(const QString& text) const {
        constexpr int mostTries = 10'000;
        QJSEngine* engine = qjsEngine(item());
        const QLocale locale = valueOf(item(), "locale").toLocale();
        const auto convert = [&](const char* function, const QJSValue& value) {
            return engine ? valueOf(item(), function)
                                .value<QJSValue>()
                                .call({value, engine->toScriptValue(locale)})
                          : QJSValue();
        };
        if (const QJSValue value = convert("valueFromText", text);
            value.isNumber() && convert("textFromValue", value).toString() == text)
            return value.toInt();
        const int from = valueOf(item(), "from").toInt();
        for (int value = from; value <= valueOf(item(), "to").toInt() && value - from < mostTries; ++value)
            if (convert("textFromValue", value).toString() == text)
                return value;
        bool valid = false;
        if (const int value = locale.toInt(text, &valid); valid)
            return value;
        throw refused(describe() + " has no value " + quote(text));
    }
};

} // namespace

std::shared_ptr<ItemBasedElement> asRange(QQuickItem* item) {
    if (isA(item, "QQuickSlider") || isA(item, "QQuickDial"))
        return std::make_shared<Slider>(item);
    if (isA(item, "QQuickRangeSlider"))
        return std::make_shared<RangeSlider>(item);
    if (isA(item, "QQuickSpinBox") || isA(item, "QQuickDoubleSpinBox"))
        return std::make_shared<Spin>(item);
    return nullptr;
}

} // namespace reprise::probe::quick
