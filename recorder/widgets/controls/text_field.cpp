#include "recorder/widgets/controls/text_field.h"

#include "recorder/runtime/context.h"
#include "recorder/widgets/controls/links.h"
#include "recorder/widgets/embedding.h"
#include "recorder/widgets/families.h"
#include "recorder/widgets/toolkit.h"
#include "recorder/widgets/window_tracker.h"

#include <QAbstractButton>
#include <QAction>
#include <QGraphicsView>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextEdit>
#include <QToolButton>

namespace reprise::probe {
namespace {

class LineEdit : public TextField, public TextLayout {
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

    WindowPoint clickablePoint(std::optional<QPoint> point) const override {
        // The point may be on a button that has no name.
        const QPoint inField = pointInWidget(field(), bounds().topLeft() + point.value_or(QPoint()));
        return point && field()->childAt(inField) ? clickablePointOf(field(), inField)
                                                  : TextField::clickablePoint(point);
    }

    /// The clear button only changes the value.
    bool isCanvasAt(const QWidget* hit, QPoint /*global*/) const override {
        const auto* button = qobject_cast<const QToolButton*>(hit);
        const QAction* action = button ? button->defaultAction() : nullptr;
        return hit != widget() && !(action && action->objectName() == "_q_qlineeditclearaction");
    }

    const TextLayout* textLayout() const override { return hidesText() ? nullptr : this; }
    int positionAt(QPoint global) const override {
        return field()->cursorPositionAt(field()->mapFromGlobal(global));
    }

    WindowPoint pointOf(int position) const override {
        // The field tells which position is at a point, and not the other way round.
        QList<QPoint> points;
        for (QPoint point(1, field()->height() / 2); point.x() < field()->width() - 1; ++point.rx())
            if (field()->cursorPositionAt(point) == position && !field()->childAt(point))
                points << point;
        if (!points.isEmpty())
            return clickablePointAt(points[points.size() / 2]);
        requireClickable();
        throw outOfView([line = QPointer<QLineEdit>(field()), position] {
            if (line)
                line->setCursorPosition(position);
        });
    }

protected:
    QStringList fallbackNames() const override { return {field()->placeholderText()}; }
    bool isReadOnly() const override { return field()->isReadOnly(); }
    void selectAll() const override { field()->selectAll(); }
    bool reaches(QPoint /*point*/, QWidget* hit) const override { return hit == widget(); }
    bool hasAcceptableInput() const override { return field()->hasAcceptableInput(); }
    bool hasInputMask() const override { return !field()->inputMask().isEmpty(); }

private:
    QLineEdit* field() const { return as<QLineEdit>(); }
    bool hidesText() const { return widgetToolkit().windowTracker().isPassword(field()); }
};

/// Leaves the editor's own cursor and selection alone.
template <class Editor>
void scrollToCaret(Editor& editor, const QTextCursor& cursor) {
    QScrollBar* vertical = editor.verticalScrollBar();
    const QRect view = editor.viewport()->rect();
    if constexpr (std::is_same_v<Editor, QPlainTextEdit>) {
        // It scrolls by lines.
        const QTextLine line = cursor.block().layout()->lineForTextPosition(cursor.positionInBlock());
        vertical->setValue(cursor.block().firstLineNumber() + (line.isValid() ? line.lineNumber() : 0) -
                           vertical->pageStep() / 2);
    } else {
        vertical->setValue(vertical->value() + editor.cursorRect(cursor).center().y() - view.center().y());
    }
    QScrollBar* horizontal = editor.horizontalScrollBar();
    const int distance = editor.cursorRect(cursor).left() - view.center().x();
    horizontal->setValue(horizontal->value() + (editor.isRightToLeft() ? -distance : distance));
}

template <class Editor>
class TextEdit : public TextField, public TextLayout {
public:
    using TextField::TextField;

    Role role() const override { return Role::Text; }
    std::optional<QString> text() const override { return as<Editor>()->toPlainText(); }
    Elements children(bool /*withHidden*/) const override { return linkElements(widget()); }
    const TextLayout* textLayout() const override { return this; }

    int positionAt(QPoint global) const override {
        return as<Editor>()->cursorForPosition(surface()->mapFromGlobal(global)).position();
    }

    WindowPoint pointOf(int position) const override {
        requireReachable();
        QTextCursor cursor(as<Editor>()->document());
        cursor.setPosition(position);
        // Past the end of a line, a click is clear of a link that ends there.
        const int clearance =
            cursor.atBlockEnd() && cursor.block().textDirection() != Qt::RightToLeft ? 2 : 0;
        const QRect caret = as<Editor>()->cursorRect(cursor);
        const QPoint point(caret.left() + clearance, caret.center().y());
        // A plain editor gives no rectangle for a line that is far out of view.
        if (caret.height() > 1 && surface()->rect().contains(point))
            return clickablePointAt(point);
        throw outOfView([editor = QPointer<Editor>(as<Editor>()), cursor] {
            if (editor)
                scrollToCaret(*editor, cursor);
        });
    }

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
    bool isCanvasAt(const QWidget* /*hit*/, QPoint /*global*/) const override { return true; }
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
    return widget->testAttribute(Qt::WA_InputMethodEnabled) && !countsAsWindow(widget) &&
           !widget->focusProxy() && !qobject_cast<const QGraphicsView*>(widget) &&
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
            ? Qt::InputMethodHints(QFlag(widget->inputMethodQuery(Qt::ImHints).toInt()))
            : Qt::ImhNone;
    return (hints | widget->inputMethodHints()).testFlag(Qt::ImhHiddenText) && !countsAsWindow(widget);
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
