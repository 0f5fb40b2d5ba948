#include "recorder/widgets/controls/text_field.h"

#include "recorder/core/strings.h"
#include "recorder/widgets/controls/families.h"
#include "recorder/widgets/desktop.h"

#include <QAbstractButton>
#include <QGraphicsView>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTextEdit>

namespace reprise::probe {
namespace {

class LineEdit : public TextField {
public:
    using TextField::TextField;

    QString role() const override { return isPassword() ? "password" : "text"; }
    std::optional<QString> text() const override {
        return isPassword() ? std::nullopt : std::optional(field()->text());
    }

    std::optional<QString> entered() const override { return field()->text(); }

    /// Its clear button and the buttons of its actions.
    Elements children(bool withHidden) const override {
        Elements buttons = elementsIn(widget(), withHidden);
        std::erase_if(buttons, [](const ElementPtr& button) {
            return button->name().isEmpty() && button->id().isEmpty();
        });
        return buttons;
    }

protected:
    QStringList lesserNames() const override { return {field()->placeholderText()}; }
    bool isReadOnly() const override { return field()->isReadOnly(); }
    void selectAll() const override { field()->selectAll(); }
    bool reaches(QPoint /*point*/, QWidget* hit) const override { return hit == widget(); }
    bool holds(const QString& typed) const override {
        // Compared here and never reported, so a password does not leave its field.
        if (isPassword())
            return field()->text() == typed;
        return TextField::holds(typed) || (typed.isEmpty() && !field()->inputMask().isEmpty());
    }

private:
    QLineEdit* field() const { return as<QLineEdit>(); }
    bool isPassword() const { return Desktop::instance()->isPassword(field()); }
};

template <class Editor>
class TextEdit : public TextField {
public:
    using TextField::TextField;

    QString role() const override { return "text"; }
    std::optional<QString> text() const override { return as<Editor>()->toPlainText(); }

protected:
    QStringList lesserNames() const override { return {as<Editor>()->placeholderText()}; }
    QWidget* surface() const override { return as<Editor>()->viewport(); }
    bool isReadOnly() const override { return as<Editor>()->isReadOnly(); }
    void selectAll() const override { as<Editor>()->selectAll(); }
    bool isMultiLine() const override { return true; }
};

/// An editor of the app's own, known only by taking input-method text.
class CustomEditor : public TextField {
public:
    using TextField::TextField;

    QString role() const override { return "text"; }
    std::optional<QString> text() const override {
        return widget()->inputMethodQuery(Qt::ImSurroundingText).toString();
    }
    Elements children(bool withHidden) const override { return elementsIn(widget(), withHidden); }

protected:
    bool isReadOnly() const override { return false; }
    void selectAll() const override {}
    bool isMultiLine() const override { return true; }
    std::vector<Key> keysFor(const QString& text) const override {
        std::vector<Key> keys = input::keysNamed("Ctrl+A Backspace");
        std::ranges::copy(input::keysFor(text), std::back_inserter(keys));
        return keys;
    }
    /// Input methods see only the current line.
    bool holds(const QString& typed) const override { return TextField::holds(typed.section(u'\n', -1)); }
};

bool isCustomEditor(const QWidget* widget) {
    return widget->testAttribute(Qt::WA_InputMethodEnabled) && !widget->isWindow() && !widget->focusProxy() &&
           !qobject_cast<const QGraphicsView*>(widget) && !(widget->inputMethodHints() & Qt::ImhHiddenText) &&
           widget->inputMethodQuery(Qt::ImSurroundingText).isValid();
}

} // namespace

QStringList TextField::states() const {
    QStringList all = Control::states();
    if (isReadOnly())
        all << "readonly";
    return all;
}

bool TextField::holds(const QString& typed) const {
    const QString shown = text().value_or(QString());
    return typed.isEmpty() ? shown.isEmpty() : reflects(shown, typed);
}

Task<> TextField::type(Job& job, QString text, bool commit) {
    spot(std::nullopt);
    if (isReadOnly())
        throw notActionable(describe() + " is read-only");
    if (text.contains(u'\n') && !isMultiLine())
        throw refused(describe() +
                      " holds one line, and the text has a line break. Use \"commit\":true to press Enter");
    const std::vector<Key> keys = text.isEmpty() ? input::keysNamed("Backspace") : keysFor(text);
    co_await job.prepare([&] { activateWindow(); });
    if (!hasFocus()) {
        co_await clickAt(job, [&] { return spot(std::nullopt); });
        co_await job.idle();
        co_await focus(job);
    }
    co_await job.deliver([&] { selectAll(); });
    co_await sendKeys(job, keys);
    // An inline completion is left selected after the text.
    const auto* line = widget()->inherits("QLineEdit") ? as<QLineEdit>() : widget()->findChild<QLineEdit*>();
    if (line && line->completer() && line->selectionStart() == text.size())
        co_await sendKeys(job, input::keysNamed("Delete"));
    const QString shown = this->text().value_or(QString());
    if (!holds(text))
        throw notActionable(describe() + " did not take the text" +
                            (role() == "password" ? "" : ": it shows " + quote(shown)) +
                            ". A validator, mask, range or length limit may have refused it");
    if (shown != text && role() != "password")
        job.remarks["shows"] = shown.left(200).toStdString();
    if (commit)
        co_await sendKeys(job, input::keysNamed("Enter"));
}

ElementPtr asTextField(QWidget* widget) {
    if (qobject_cast<QLineEdit*>(widget))
        return std::make_shared<LineEdit>(widget);
    if (qobject_cast<QTextEdit*>(widget))
        return std::make_shared<TextEdit<QTextEdit>>(widget);
    if (qobject_cast<QPlainTextEdit*>(widget))
        return std::make_shared<TextEdit<QPlainTextEdit>>(widget);
    return isCustomEditor(widget) ? std::make_shared<CustomEditor>(widget) : nullptr;
}

} // namespace reprise::probe
