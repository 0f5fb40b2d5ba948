// The part of `screen` that is about dialogs.
#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/expected_windows.h"
#include "recorder/ui/toolkit.h"

#include <QRegularExpression>

namespace reprise::probe::screen {
ElementPtr fileChooser() {
    for (const auto& window : windows())
        if (window->toolkit().describeFileChooser(*window).open)
            return window;
    return nullptr;
}

ElementPtr pendingDialog() {
    for (const auto& window : windows())
        if (window->toolkit().awaitsAnswer(*window))
            return window;
    return nullptr;
}

DialogInfo describeDialog(const Element& dialog) {
    constexpr qsizetype mostButtons = 12;
    Toolkit& toolkit = dialog.toolkit();
    const DialogFacts facts = toolkit.dialogFacts(dialog);
    const bool choosesFile = toolkit.describeFileChooser(dialog).open;
    QStringList lines;
    QStringList buttons;
    const auto collect = [&](const ElementPtr& element) {
        // A web page in a dialog is a document, and not the dialog's message.
        if (element->identity().kind == Identity::PageNode)
            return;
        const Role role = element->role();
        const bool isText =
            role == Role::Label || (role == Role::Text && element->is(ElementState::ReadOnly));
        if (isText && !choosesFile && (facts.captionIsMessage || !element->captioned()))
            lines << element->text().value_or(QString()).trimmed();
        else if (role == Role::Section && toolkit.isWizardPage(*element))
            lines << element->name();
        else if (role == Role::Button && toolkit.isAnswerButton(*element) && buttons.size() < mostButtons)
            buttons << element->name();
    };
    for (const auto& child : dialog.children(false))
        walk(child, false, collect);
    lines.removeAll(QString());
    if (facts.repeatsTitle)
        lines.removeAll(dialog.name());
    lines.removeDuplicates();
    return {.title = dialog.name().toStdString(),
            .message = shortened(lines.join(u'\n'), 1000).toStdString(),
            .buttons = toStd(buttons),
            .fileChooser = choosesFile,
            .kind = facts.kind,
            .progress = facts.showsProgress};
}

QString dialogMessage(const Element& element) {
    return element.role() == Role::Dialog ? toQt(describeDialog(element).message) : QString();
}

QString describeBlocker(const Element& window) {
    const QString message = dialogMessage(window);
    return window.describe() + (message.isEmpty() ? "" : " (" + quote(message, 300) + ")");
}

Failure behind(const Element& element, const Element& blocker) {
    return notActionable(element.describe() + " is behind " + describeBlocker(blocker));
}

bool isErrorBox(const Element& window) {
    if (window.role() != Role::Dialog)
        return false;
    const DialogInfo dialog = describeDialog(window);
    if (dialog.kind)
        return dialog.kind == MessageKind::Critical ||
               (dialog.kind == MessageKind::Warning && dialog.buttons.size() <= 1);
    static const QRegularExpression failure(
        R"((?<!\bno )(?<!\b0 )(?<!without )\b(errors?|failed|failure|could not|couldn't|cannot|unable to)\b)",
        QRegularExpression::CaseInsensitiveOption);
    if (dialog.buttons.size() > 1 || !toQt(dialog.title + " " + dialog.message).contains(failure))
        return false;
    bool takesInput = false;
    walk(window.window(), false, [&](const ElementPtr& element) {
        takesInput = takesInput || element->choosable() || element->tabular() || element->adjustable() ||
                     (element->editable() && !element->editable()->isReadOnly());
    });
    return !takesInput;
}

ElementPtr unexpectedDialog() {
    const ElementPtr dialog = pendingDialog();
    return dialog && !context().expectedWindows().contains(*dialog) ? dialog : nullptr;
}

wire::FileChooserInfo describeFileChooser() {
    const ElementPtr window = fileChooser();
    return window ? window->toolkit().describeFileChooser(*window) : wire::FileChooserInfo();
}

} // namespace reprise::probe::screen
