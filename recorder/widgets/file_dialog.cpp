#include "recorder/runtime/strings.h"
#include "recorder/widgets/toolkit.h"
#include "recorder/widgets/widget_element.h"

#include <QApplication>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>

namespace reprise::probe {
namespace {

wire::FileChooserMode modeOf(const QFileDialog* dialog) {
    if (dialog->acceptMode() == QFileDialog::AcceptSave)
        return wire::FileChooserMode::Save;
    if (dialog->fileMode() == QFileDialog::Directory)
        return wire::FileChooserMode::Folder;
    return dialog->fileMode() == QFileDialog::ExistingFiles ? wire::FileChooserMode::OpenSeveral
                                                            : wire::FileChooserMode::Open;
}

ElementPtr buttonWith(const QFileDialog* dialog, QDialogButtonBox::ButtonRole role) {
    if (const auto* box = dialog->findChild<QDialogButtonBox*>())
        for (QAbstractButton* button : box->buttons())
            if (box->buttonRole(button) == role)
                return elementFor(button);
    throw fatal("this file dialog has no standard buttons. Drive it with `type` and `click`");
}

} // namespace

ElementPtr WidgetToolkit::fileTypeCombo(const Element& window) {
    auto* combo = widgetOf(window)->findChild<QWidget*>("fileTypeCombo");
    return combo ? elementFor(combo) : nullptr;
}

FileChoice WidgetToolkit::planToChooseFiles(const Element& window, const QStringList& paths) {
    const auto* dialog = qobject_cast<QFileDialog*>(widgetOf(window));
    if (paths.isEmpty())
        return {.buttonToClick = buttonWith(dialog, QDialogButtonBox::RejectRole)};
    const ElementPtr accept = buttonWith(dialog, QDialogButtonBox::AcceptRole);
    const QPointer<QLineEdit> field = dialog->findChild<QLineEdit*>("fileNameEdit");
    if (!field)
        throw fatal("this file dialog has no name field. Drive it with `click`");
    // The text is pasted, because letter by letter the dialog would list and complete every folder on the
    // way.
    const QString text = paths.size() == 1 ? paths.front() : u'"' + paths.join("\" \"") + u'"';
    const auto paste = [field, text] {
        if (field)
            field->setText(text);
    };
    return {elementFor(field), paste, accept};
}

wire::FileChooserInfo WidgetToolkit::describeFileChooser(const Element& window) {
    const auto* dialog = qobject_cast<QFileDialog*>(widgetOf(window));
    if (!dialog)
        return {};
    const auto* field = dialog->findChild<QLineEdit*>("fileNameEdit");
    return {.open = true,
            .title = dialog->windowTitle().toStdString(),
            .mode = modeOf(dialog),
            .takesNew = dialog->fileMode() == QFileDialog::AnyFile,
            .folder = dialog->directory().absolutePath().toStdString(),
            .name = field ? field->text().toStdString() : std::string(),
            .filters = toStd(dialog->nameFilters()),
            .filter = dialog->selectedNameFilter().toStdString()};
}

} // namespace reprise::probe
