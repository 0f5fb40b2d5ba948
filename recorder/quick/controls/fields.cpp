#include "recorder/quick/captions.h"
#include "recorder/quick/item_element.h"
#include "recorder/quick/toolkit.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"

namespace reprise::probe::quick {
namespace {

class TextField : public Control, public Editable, public TextLayout {
public:
    using Control::Control;

    Role role() const override {
        const auto hints = valueOf(input(), "inputMethodHints").value<Qt::InputMethodHints>();
        return quickToolkit().isPassword(input())    ? Role::Password
               : hints & (Qt::ImhDate | Qt::ImhTime) ? Role::Date
                                                     : Role::Text;
    }
    std::optional<QString> entered() const override {
        const bool isRich =
            isA(input(), "QQuickTextEdit") && valueOf(input(), "textFormat").toInt() != Qt::PlainText;
        return isRich ? call(input(), "getText", {0, valueOf(input(), "length")})
                            .toString()
                            .replace(QChar::ParagraphSeparator, u'\n')
                      : textOf(input(), "text");
    }
    std::optional<QString> text() const override {
        return role() == Role::Password ? std::nullopt : entered();
    }
    States states() const override {
        return Control::states() + (flagOf(input(), "readOnly") ? States{ElementState::ReadOnly} : States());
    }

    const Editable* editable() const override { return this; }
    bool isReadOnly() const override { return flagOf(input(), "readOnly"); }
    bool isMultiLine() const override { return isA(input(), "QQuickTextEdit"); }
    bool hasAcceptableInput() const override { return isMultiLine() || flagOf(input(), "acceptableInput"); }
    bool hasInputMask() const override { return !textOf(input(), "inputMask").isEmpty(); }
    void selectAll() const override { call(input(), "selectAll"); }

    bool showsCompletionAfter(const QString& /*typed*/) const override {
        return isA(input()->parentItem(), "QQuickComboBox") && !textOf(input(), "selectedText").isEmpty();
    }

    const TextLayout* textLayout() const override { return role() == Role::Text ? this : nullptr; }

    int positionAt(QPoint global) const override {
        const QPointF point = input()->mapFromScene(area().topLeft() + (global - bounds().topLeft()));
        if (isMultiLine())
            return call(input(), "positionAt", {point.x(), point.y()}).toInt();
        // Only QML can call a TextInput's own `positionAt`.
        const auto distance = [&](int position) { return std::abs(caretRect(position).x() - point.x()); };
        int nearest = 0;
        for (int position = valueOf(input(), "length").toInt(); position > 0; --position)
            nearest = distance(position) < distance(nearest) ? position : nearest;
        return nearest;
    }

    WindowPoint pointOf(int position) const override {
        const QRectF caret = caretRect(position);
        // It is low in the line, because a TextArea takes a click near the start of its text for a triple
        // click.
        return clickablePointIn({input()->mapToScene({caret.x(), caret.bottom() - 2}), QSizeF(1, 1)});
    }

protected:
    /// The TextInput or TextEdit.
    virtual QQuickItem* input() const { return item(); }
    QStringList fallbackNames() const override { return {textOf(input(), "placeholderText")}; }

private:
    QRectF caretRect(int position) const {
        return call(input(), "positionToRectangle", {position}).toRectF();
    }
};

/// The magnifier or the cross of a SearchField.
class SearchButton : public Control {
public:
    SearchButton(QQuickItem* item, QString title) : Control(item), title_(std::move(title)) {}
    Role role() const override { return Role::Button; }

protected:
    QString title() const override { return title_; }
    bool takesCaption() const override { return false; }

private:
    QString title_;
};

std::shared_ptr<ItemBasedElement> asSearchButton(QQuickItem* item) {
    const QQuickItem* field = item->parentItem();
    if (!isA(field, "QQuickSearchField"))
        return nullptr;
    if (item == itemOf(objectOf(field, "searchIndicator"), "indicator"))
        return std::make_shared<SearchButton>(item, "Search");
    return item == itemOf(objectOf(field, "clearIndicator"), "indicator")
               ? std::make_shared<SearchButton>(item, "Clear")
               : nullptr;
}

/// The TextInput of a SearchField. Some styles wrap it.
QQuickItem* textInputIn(QQuickItem* item) {
    QQuickItem* input = isA(item, "QQuickTextInput") ? item : nullptr;
    for (QQuickItem* child : item ? item->childItems() : Items())
        input = input ? input : textInputIn(child);
    return input;
}

class SearchField : public TextField {
public:
    using TextField::TextField;

    Elements children(bool withHidden) const override {
        Items buttons;
        for (QQuickItem* child : item()->childItems())
            if (asSearchButton(child))
                buttons << child;
        return elementsFor(buttons, withHidden);
    }
    bool hasFocus() const override { return input()->hasActiveFocus(); }
    void takeFocus() const override { input()->forceActiveFocus(); }

protected:
    QQuickItem* input() const override { return textInputIn(item()); }
    QRectF clickArea() const override { return input()->mapRectToScene(input()->boundingRect()); }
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

} // namespace

bool isCustomPasswordField(const QQuickItem* item) {
    return item && item->flags().testFlag(QQuickItem::ItemAcceptsInputMethod) &&
           !isA(item, "QQuickTextInput") &&
           (item->inputMethodQuery(Qt::ImHints).toInt() & Qt::ImhHiddenText) != 0;
}

bool showsSuggestions(const QQuickItem* item) {
    return isA(item, "QQuickSearchField") && flagOf(objectOf(item, "popup"), "visible");
}

std::shared_ptr<ItemBasedElement> asField(QQuickItem* item) {
    if (isCustomPasswordField(item))
        return std::make_shared<CustomPasswordField>(item);
    if (isA(item, "QQuickTextInput") || isA(item, "QQuickTextEdit"))
        return std::make_shared<TextField>(item);
    if (isA(item, "QQuickSearchField") && textInputIn(item))
        return std::make_shared<SearchField>(item);
    return asSearchButton(item);
}

} // namespace reprise::probe::quick
