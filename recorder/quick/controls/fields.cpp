#include "recorder/core/strings.h"
#include "recorder/quick/captions.h"
#include "recorder/quick/item_element.h"
#include "recorder/quick/toolkit.h"

#include <QJSEngine>
#include <QJSValue>
#include <QLocale>

namespace reprise::probe::quick {
namespace {

class TextField : public Control {
public:
    using Control::Control;

    QString role() const override {
        const auto hints = valueOf(item(), "inputMethodHints").value<Qt::InputMethodHints>();
        return QuickToolkit::instance().isPassword(item())     ? "password"
               : hints.testAnyFlags(Qt::ImhDate | Qt::ImhTime) ? "date"
                                                               : "text";
    }
    std::optional<QString> entered() const override {
        const bool isRich =
            isA(item(), "QQuickTextEdit") && valueOf(item(), "textFormat").toInt() != Qt::PlainText;
        return isRich ? call(item(), "getText", {0, valueOf(item(), "length")})
                            .toString()
                            .replace(QChar::ParagraphSeparator, u'\n')
                      : textOf(item(), "text");
    }
    std::optional<QString> text() const override { return role() == "password" ? std::nullopt : entered(); }
    QStringList states() const override {
        return Control::states() + (flagOf(item(), "readOnly") ? QStringList("readonly") : QStringList());
    }

    Task<> type(Job& job, QString text, bool commit) override {
        spot(std::nullopt);
        if (is("readonly"))
            throw notActionable(describe() + " is read-only");
        if (text.contains(u'\n') && !isA(item(), "QQuickTextEdit"))
            throw refused(
                describe() +
                " holds one line, and the text has a line break. Use \"commit\":true to press Enter");
        co_await job.prepare([&] { activateWindow(); });
        if (!item()->hasActiveFocus()) {
            co_await clickAt(job, [&] { return spot(std::nullopt); });
            co_await job.idle();
        }
        co_await focus(job);
        co_await job.deliver([&] { call(item(), "selectAll"); });
        const std::vector<Key> keys = text.isEmpty() ? input::keysNamed("Backspace") : input::keysFor(text);
        co_await sendKeys(job, keys);

        const QString shown = entered().value_or(QString());
        const bool secret = role() == "password";
        const bool masked = !textOf(item(), "inputMask").isEmpty();
        if (secret || (text.isEmpty() && !masked) ? shown != text : !reflects(shown, text))
            throw notActionable(describe() + " did not take the text" +
                                (secret ? "" : ": it shows " + quote(shown)) +
                                ". A validator, mask or length limit may have refused it");
        if (shown != text && !secret)
            job.remarks["shows"] = shown.left(200).toStdString();
        if (commit)
            co_await sendKeys(job, input::keysNamed("Enter"));
    }

protected:
    QStringList lesserNames() const override { return {textOf(item(), "placeholderText")}; }
};

/// A control that is set as its gesture would set it, with the same signals. `select` does so too.
class Picker : public Control {
public:
    using Control::Control;
    Task<> select(Job& job, QStringList item) override { co_await type(job, item.value(0), false); }

protected:
    QString range() const { return textOf(item(), "from") + " to " + textOf(item(), "to"); }
    Task<> set(Job& job, double value, const char* signal) {
        spot(std::nullopt);
        const double from = valueOf(item(), "from").toDouble();
        const double to = valueOf(item(), "to").toDouble();
        if (value < std::min(from, to) || value > std::max(from, to))
            throw notActionable(describe() + " goes from " + range());
        co_await focus(job);
        const bool slides = isA(item(), "QQuickSlider");
        co_await job.deliver([&] {
            if (slides)
                item()->setProperty("pressed", true);
            item()->setProperty("value", value);
        });
        co_await job.finish([&] { call(item(), signal); });
        if (slides && alive())
            co_await job.finish([&] { item()->setProperty("pressed", false); });
        co_await confirm(
            job, [&] { return std::abs(valueOf(item(), "value").toDouble() - value) < 1e-9; },
            "did not keep the value");
    }
};

class Slider : public Picker {
public:
    using Picker::Picker;
    QString role() const override { return "slider"; }
    std::optional<QString> text() const override {
        return QString::number(valueOf(item(), "value").toDouble(), 'g', 12);
    }
    QString note() const override { return range(); }
    Spot grip(std::optional<QPoint> point) const override {
        const QQuickItem* handle = itemOf(item(), "handle");
        return point || !handle ? spot(point) : spotIn(handle->mapRectToScene(handle->boundingRect()));
    }
    Task<> type(Job& job, QString text, bool /*commit*/) override {
        bool valid = false;
        const double value = text.toDouble(&valid);
        if (!valid)
            throw refused(describe() + " takes a number, from " + range());
        co_await set(job, value, "moved");
    }
};

class Spin : public Picker {
public:
    using Picker::Picker;
    QString role() const override { return "spin"; }
    std::optional<QString> text() const override { return textOf(item(), "displayText"); }
    std::optional<QString> entered() const override {
        const QQuickItem* editor = flagOf(item(), "editable") ? itemOf(item(), "contentItem") : nullptr;
        return !editor                             ? text()
               : flagOf(editor, "acceptableInput") ? std::optional(textOf(editor, "text"))
                                                   : std::nullopt;
    }
    Task<> type(Job& job, QString text, bool commit) override {
        co_await set(job, numberFor(text), "valueModified");
        if (commit && alive())
            co_await sendKeys(job, input::keysNamed("Enter"));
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

std::shared_ptr<InItem> asField(QQuickItem* item) {
    if (isA(item, "QQuickTextInput") || isA(item, "QQuickTextEdit"))
        return std::make_shared<TextField>(item);
    if (isA(item, "QQuickSlider") || isA(item, "QQuickDial"))
        return std::make_shared<Slider>(item);
    return isA(item, "QQuickSpinBox") ? std::make_shared<Spin>(item) : nullptr;
}

} // namespace reprise::probe::quick
