#include "recorder/widgets/controls/text_field.h"

#include "recorder/runtime/context.h"
#include "recorder/widgets/families.h"
#include "recorder/widgets/toolkit.h"
#include "recorder/widgets/window_tracker.h"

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

    Role role() const override { return hidesText() ? Role::Password : Role::Text; }
    std::optional<QString> text() const override {
        return hidesText() ? std::nullopt : std::optional(field()->text());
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
    QStringList fallbackNames() const override { return {field()->placeholderText()}; }
    bool isReadOnly() const override { return field()->isReadOnly(); }
    void selectAll() const override { field()->selectAll(); }
    bool reaches(QPoint /*point*/, QWidget* hit) const override { return hit == widget(); }
    bool hasInputMask() const override { return !field()->inputMask().isEmpty(); }

private:
    QLineEdit* field() const { return as<QLineEdit>(); }
    bool hidesText() const { return widgetToolkit().windowTracker().isPassword(field()); }
};

template <class Editor>
class TextEdit : public TextField {
public:
    using TextField::TextField;

    Role role() const override { return Role::Text; }
    std::optional<QString> text() const override { return as<Editor>()->toPlainText(); }

protected:
    QStringList fallbackNames() const override { return {as<Editor>()->placeholderText()}; }
    QWidget* surface() const override { return as<Editor>()->viewport(); }
    bool isReadOnly() const override { return as<Editor>()->isReadOnly(); }
    void selectAll() const override { as<Editor>()->selectAll(); }
    bool isMultiLine() const override { return true; }
};

/// An editor of the app's own, known only by taking input-method text.
class CustomEditor : public TextField {
public:
    using TextField::TextField;

    Role role() const override { return Role::Text; }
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
    QString expectedContent(const QString& typed) const override { return typed.section(u'\n', -1); }
};

/// A password field of the app's own.
class CustomPasswordField : public TextField {
public:
    using TextField::TextField;
    Role role() const override { return Role::Password; }
    std::optional<QString> entered() const override {
        return context().toolkits().hiddenText().typedInto(widget());
    }
    Elements children(bool withHidden) const override { return elementsIn(widget(), withHidden); }

protected:
    bool isReadOnly() const override { return false; }
    void selectAll() const override {}

    std::vector<Key> keysFor(const QString& text) const override {
        const bool hasContent = !widget()->inputMethodQuery(Qt::ImSurroundingText).toString().isEmpty();
        return context().toolkits().hiddenText().keysToReplace(widget(), hasContent, text);
    }
};

bool isCustomEditor(const QWidget* widget) {
    return widget->testAttribute(Qt::WA_InputMethodEnabled) && !widget->isWindow() && !widget->focusProxy() &&
           !qobject_cast<const QGraphicsView*>(widget) &&
           widget->inputMethodQuery(Qt::ImSurroundingText).isValid();
}

} // namespace

States TextField::states() const {
    States all = Control::states();
    if (isReadOnly())
        all << ElementState::ReadOnly;
    return all;
}

bool TextField::showsCompletionAfter(const QString& typed) const {
    const auto* line = widget()->inherits("QLineEdit") ? as<QLineEdit>() : widget()->findChild<QLineEdit*>();
    return line && line->completer() && line->selectionStart() == typed.size();
}

bool isCustomPasswordField(const QWidget* widget) {
    if (widget->focusProxy() || qobject_cast<const QLineEdit*>(widget) ||
        qobject_cast<const QGraphicsView*>(widget) || hostsQuick(widget))
        return false;
    const Qt::InputMethodHints hints =
        widget->testAttribute(Qt::WA_InputMethodEnabled)
            ? Qt::InputMethodHints::fromInt(widget->inputMethodQuery(Qt::ImHints).toInt())
            : Qt::ImhNone;
    return (hints | widget->inputMethodHints()).testFlag(Qt::ImhHiddenText) && !widget->isWindow();
}

ElementPtr asTextField(QWidget* widget) {
    if (isCustomPasswordField(widget))
        return std::make_shared<CustomPasswordField>(widget);
    if (qobject_cast<QLineEdit*>(widget))
        return std::make_shared<LineEdit>(widget);
    if (qobject_cast<QTextEdit*>(widget))
        return std::make_shared<TextEdit<QTextEdit>>(widget);
    if (qobject_cast<QPlainTextEdit*>(widget))
        return std::make_shared<TextEdit<QPlainTextEdit>>(widget);
    return isCustomEditor(widget) ? std::make_shared<CustomEditor>(widget) : nullptr;
}

} // namespace reprise::probe
