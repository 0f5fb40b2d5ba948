#include "recorder/core/strings.h"
#include "recorder/tree/screen.h"
#include "recorder/widgets/widget_element.h"

#include <QApplication>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>

namespace reprise::probe::screen {
namespace {

QFileDialog* openFileDialog() {
    for (const auto& window : windows())
        if (auto* dialog = qobject_cast<QFileDialog*>(widgetOf(*window)))
            return dialog;
    return nullptr;
}

ElementPtr buttonWith(const QFileDialog* dialog, QDialogButtonBox::ButtonRole role) {
    if (const auto* box = dialog->findChild<QDialogButtonBox*>())
        for (QAbstractButton* button : box->buttons())
            if (box->buttonRole(button) == role)
                return elementFor(button);
    throw hopeless("this file dialog has no standard buttons. Drive it with `type` and `click`");
}

/// A dialog takes a folder's name as the wish to go there, and would stay open.
void requireSuitable(const QFileDialog* dialog, const QStringList& paths) {
    const auto mode = dialog->fileMode();
    if (paths.size() > 1 && mode != QFileDialog::ExistingFiles)
        throw refused("this file dialog takes one path");
    for (const auto& path : paths) {
        const QFileInfo file(path);
        if (mode == QFileDialog::AnyFile ? !file.dir().exists() : !file.exists())
            throw notFound((mode == QFileDialog::AnyFile ? "the folder of " : "") + quote(path, 400) +
                           " does not exist");
        if (file.isDir() != (mode == QFileDialog::Directory))
            throw hopeless(quote(path, 400) +
                           (file.isDir() ? " is a folder, and the dialog wants a file" : " is not a folder"));
    }
}

} // namespace

Task<> chooseFile(Job& job, QStringList paths) {
    const QPointer<QFileDialog> dialog = openFileDialog();
    if (!dialog)
        throw notFound("no file dialog is open");
    const ElementPtr window = elementFor(dialog);
    markExpected(*window);
    const ElementPtr button =
        buttonWith(dialog, paths.isEmpty() ? QDialogButtonBox::RejectRole : QDialogButtonBox::AcceptRole);
    if (!paths.isEmpty()) {
        const QPointer<QLineEdit> field = dialog->findChild<QLineEdit*>("fileNameEdit");
        if (!field)
            throw hopeless("this file dialog has no name field. Drive it with `click`");
        requireSuitable(dialog, paths);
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
    co_await job.idle();
    co_await job.until([&] {
        if (dialog && dialog->isVisible() && !window->blocker())
            throw notActionable(window->describe() + " stayed open");
    });
}

json::object describeFileChooser() {
    const QFileDialog* dialog = openFileDialog();
    if (!dialog)
        return {{"open", false}};
    const auto* field = dialog->findChild<QLineEdit*>("fileNameEdit");
    const char* mode = dialog->acceptMode() == QFileDialog::AcceptSave    ? "save"
                       : dialog->fileMode() == QFileDialog::Directory     ? "folder"
                       : dialog->fileMode() == QFileDialog::ExistingFiles ? "open several"
                                                                          : "open";
    return {{"open", true},
            {"title", dialog->windowTitle().toStdString()},
            {"mode", mode},
            {"folder", dialog->directory().absolutePath().toStdString()},
            {"name", field ? field->text().toStdString() : std::string()},
            {"filters", toJson(dialog->nameFilters())},
            {"filter", dialog->selectedNameFilter().toStdString()}};
}

} // namespace reprise::probe::screen
