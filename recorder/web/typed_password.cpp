#include "recorder/web/typed_password.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>

namespace reprise::probe::web {
namespace {

/// Stands for a character that is not known. Unicode never gives this one a meaning.
constexpr QChar unknownCharacter(0xFFFF);

} // namespace

void TypedPassword::noteKey(const QKeyEvent& key) {
    const bool isCommand = key.modifiers() & (Qt::ControlModifier | Qt::MetaModifier);
    if (key.matches(QKeySequence::Paste)) {
        insert(QGuiApplication::clipboard()->text());
    } else if (key.key() == Qt::Key_Backspace || key.key() == Qt::Key_Delete) {
        if (start_ == end_ && key.key() == Qt::Key_Backspace)
            start_ = isCommand ? 0 : std::max(start_ - 1, 0);
        else if (start_ == end_)
            end_ = isCommand ? static_cast<int>(text_.size()) : end_ + 1;
        insert({});
    } else if (!isCommand && !key.text().isEmpty() && key.text().front() >= u' ') {
        insert(key.text());
    }
}

void TypedPassword::insert(const QString& text) {
    text_ = text_.left(start_) + text + text_.mid(end_);
    end_ = start_ += static_cast<int>(text.size());
}

void TypedPassword::compareWith(const Node::Password& told) {
    // A field that is full refuses a key.
    if (text_.size() != told.length)
        text_ = before_.size() == told.length ? before_ : QString(told.length, unknownCharacter);
    before_ = text_;
    start_ = told.selectionStart;
    end_ = told.selectionEnd;
}

std::optional<QString> TypedPassword::text() const {
    return text_.contains(unknownCharacter) ? std::nullopt : std::optional(text_);
}

} // namespace reprise::probe::web
