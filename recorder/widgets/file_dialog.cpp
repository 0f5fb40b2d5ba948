#include "recorder/core/strings.h"
#include "recorder/widgets/toolkit.h"
#include "recorder/widgets/widget_element.h"

#include <QApplication>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>

namespace reprise::probe {
namespace {

ElementPtr buttonWith(const QFileDialog* dialog, QDialogButtonBox::ButtonRole role) {
    if (const auto* box = dialog->findChild<QDialogButtonBox*>())
        for (QAbstractButton* button : box->buttons())
            if (box->buttonRole(button) == role)
                return elementFor(button);
    throw hopeless("this file dialog has no standard buttons. Drive it with `type` and `click`");
}

} // namespace

Task<> WidgetToolkit::chooseFile(Job& job, ElementPtr window, QStringList paths) {
    const QPointer<QFileDialog> dialog = qobject_cast<QFileDialog*>(widgetOf(*window));
    const ElementPtr button =
        buttonWith(dialog, paths.isEmpty() ? QDialogButtonBox::RejectRole : QDialogButtonBox::AcceptRole);
    if (!paths.isEmpty()) {
        const QPointer<QLineEdit> field = dialog->findChild<QLineEdit*>("fileNameEdit");
        if (!field)
            throw hopeless("this file dialog has no name field. Drive it with `click`");
        screen::requireSuitable(describeFileChooser(*window), paths);
        const ElementPtr name = elementFor(field);
        co_await name->focus(job);
        // As one paste: letter by letter, the dialog would list and complete every folder on the way.
        const std::function<void()> paste =
            [field, text = paths.size() == 1 ? paths.front() : u'"' + paths.join("\" \"") + u'"'] {
                if (field)
                    field->setText(text);
            };
        co_await job.deliver(paste);
        co_await job.until([&] { button->spot(std::nullopt); });
    }
    const Click plain;
    co_await button->click(job, plain, std::nullopt);
}

json::object WidgetToolkit::describeFileChooser(const Element& window) {
    const auto* dialog = qobject_cast<QFileDialog*>(widgetOf(window));
    if (!dialog)
        return {};
    const auto* field = dialog->findChild<QLineEdit*>("fileNameEdit");
    const char* mode = dialog->acceptMode() == QFileDialog::AcceptSave    ? "save"
                       : dialog->fileMode() == QFileDialog::Directory     ? "folder"
                       : dialog->fileMode() == QFileDialog::ExistingFiles ? "open several"
                                                                          : "open";
    return {{"open", true},
            {"title", dialog->windowTitle().toStdString()},
            {"mode", mode},
            {"takesNew", dialog->fileMode() == QFileDialog::AnyFile},
            {"folder", dialog->directory().absolutePath().toStdString()},
            {"name", field ? field->text().toStdString() : std::string()},
            {"filters", toJson(dialog->nameFilters())},
            {"filter", dialog->selectedNameFilter().toStdString()}};
}

} // namespace reprise::probe
