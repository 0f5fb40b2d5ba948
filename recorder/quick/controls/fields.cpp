#include "recorder/quick/captions.h"
#include "recorder/quick/item_element.h"
#include "recorder/quick/toolkit.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/phrases.h"

#include <QJSEngine>
#include <QJSValue>
#include <QLocale>

namespace reprise::probe::quick {
namespace {

class TextField : public Control, public Editable, public TextLayout {
public:
    using Control::Control;

    Role role() const override {
        const auto hints = valueOf(item(), "inputMethodHints").value<Qt::InputMethodHints>();
        return quickToolkit().isPassword(item())     ? Role::Password
               : hints & (Qt::ImhDate | Qt::ImhTime) ? Role::Date
                                                     : Role::Text;
    }
    std::optional<QString> entered() const override {
        const bool isRich =
            isA(item(), "QQuickTextEdit") && valueOf(item(), "textFormat").toInt() != Qt::PlainText;
        return isRich ? call(item(), "getText", {0, valueOf(item(), "length")})
                            .toString()
                            .replace(QChar::ParagraphSeparator, u'\n')
                      : textOf(item(), "text");
    }
    std::optional<QString> text() const override {
        return role() == Role::Password ? std::nullopt : entered();
    }
    States states() const override {
        return Control::states() + (flagOf(item(), "readOnly") ? States{ElementState::ReadOnly} : States());
    }

    const Editable* editable() const override { return this; }
    bool isReadOnly() const override { return flagOf(item(), "readOnly"); }
    bool isMultiLine() const override { return isA(item(), "QQuickTextEdit"); }
    bool hasAcceptableInput() const override { return isMultiLine() || flagOf(item(), "acceptableInput"); }
    bool hasInputMask() const override { return !textOf(item(), "inputMask").isEmpty(); }
    void selectAll() const override { call(item(), "selectAll"); }

    bool showsCompletionAfter(const QString& /*typed*/) const override {
        return isA(item()->parentItem(), "QQuickComboBox") && !textOf(item(), "selectedText").isEmpty();
    }

    const TextLayout* textLayout() const override { return role() == Role::Text ? this : nullptr; }

    int positionAt(QPoint global) const override {
        const QPointF point = item()->mapFromScene(area().topLeft() + (global - bounds().topLeft()));
        if (isMultiLine())
            return call(item(), "positionAt", {point.x(), point.y()}).toInt();
        // Only QML can call a TextInput's own `positionAt`.
        const auto distance = [&](int position) { return std::abs(caretRect(position).x() - point.x()); };
        int nearest = 0;
        for (int position = valueOf(item(), "length").toInt(); position > 0; --position)
            nearest = distance(position) < distance(nearest) ? position : nearest;
        return nearest;
    }

    WindowPoint pointOf(int position) const override {
        const QRectF caret = caretRect(position);
        // It is low in the line, because a TextArea takes a click near the start of its text for a triple
        // click.
        return clickablePointIn({item()->mapToScene({caret.x(), caret.bottom() - 2}), QSizeF(1, 1)});
    }

protected:
    QStringList fallbackNames() const override { return {textOf(item(), "placeholderText")}; }

private:
    QRectF caretRect(int position) const { return call(item(), "positionToRectangle", {position}).toRectF(); }
};

/// A password field of the app's own.
class CustomPasswordField : public Control, public Editable {
public:
    using Control::Control;
    Role role() const override { return Role::Password; }
    std::optional<QString> entered() const override {
        return context().toolkits().hiddenText().typedInto(item());
    }

    const Editable* editable() const override { return this; }
    bool isReadOnly() const override { return false; }
    void selectAll() const override {}

    std::vector<Key> keysFor(const QString& text) const override {
        const bool hasContent = !item()->inputMethodQuery(Qt::ImSurroundingText).toString().isEmpty();
        return context().toolkits().hiddenText().keysToReplace(item(), hasContent, text);
    }
};

/// A control whose `value` lies between its `from` and its `to`.
class RangeControl : public Control, public Adjustable {
public:
    using Control::Control;

    const Adjustable* adjustable() const override { return this; }

protected:
    QString range() const { return textOf(item(), "from") + " to " + textOf(item(), "to"); }

    /// `signal` is the one that the control emits only for a person's gesture.
    Plan planToSetValue(double value, const char* signal) const {
        const double from = valueOf(item(), "from").toDouble();
        const double to = valueOf(item(), "to").toDouble();
        if (value < std::min(from, to) || value > std::max(from, to))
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
        Plan plan = planToSetValue(numberFor(text), "valueModified");
        plan.commitsWithEnter = true;
        return plan;
    }

private:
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

bool isCustomPasswordField(const QQuickItem* item) {
    return item && item->flags().testFlag(QQuickItem::ItemAcceptsInputMethod) &&
           !isA(item, "QQuickTextInput") &&
           (item->inputMethodQuery(Qt::ImHints).toInt() & Qt::ImhHiddenText) != 0;
}

std::shared_ptr<ItemBasedElement> asField(QQuickItem* item) {
    if (isCustomPasswordField(item))
        return std::make_shared<CustomPasswordField>(item);
    if (isA(item, "QQuickTextInput") || isA(item, "QQuickTextEdit"))
        return std::make_shared<TextField>(item);
    if (isA(item, "QQuickSlider") || isA(item, "QQuickDial"))
        return std::make_shared<Slider>(item);
    return isA(item, "QQuickSpinBox") ? std::make_shared<Spin>(item) : nullptr;
}

} // namespace reprise::probe::quick
