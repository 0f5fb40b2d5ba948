#include "recorder/ui/hidden_text.h"

namespace reprise::probe {

void HiddenText::noteKey(QObject* control, const QKeyEvent& key) {
    std::erase_if(typed_, [](const auto& entry) { return !entry.second.control; });
    Typed& typed = typed_[control];
    typed.control = control;
    const bool erases = key.key() == Qt::Key_Backspace;
    const bool isText = !key.text().isEmpty() && key.text().front() >= u' ' && key.key() != Qt::Key_Delete;
    // After Enter the app has most likely taken the password, and cleared the control.
    if (key.matches(QKeySequence::SelectAll) || key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter)
        typed.isReplaced = true;
    else if ((erases || isText) && std::exchange(typed.isReplaced, false))
        typed.text.clear();
    if (erases)
        typed.text.chop(1);
    else if (isText && !key.matches(QKeySequence::SelectAll))
        typed.text += key.text();
}

QString HiddenText::typedInto(const QObject* control) const {
    const auto found = typed_.find(control);
    return found != typed_.end() && found->second.control ? found->second.text : QString();
}

std::vector<Key> HiddenText::keysToReplace(const QObject* control, bool hasContent,
                                           const QString& text) const {
    std::vector<Key> keys;
    const qsizetype typed = typedInto(control).size();
    if (hasContent)
        keys = input::keysNamed("Ctrl+A Backspace");
    else
        keys.assign(typed, input::keysNamed("Backspace").front());
    std::ranges::copy(input::keysFor(text), std::back_inserter(keys));
    return keys;
}

} // namespace reprise::probe
