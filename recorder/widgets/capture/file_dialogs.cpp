#include "recorder/widgets/capture/file_dialogs.h"

#include "recorder/capture/recorder.h"
#include "recorder/widgets/completions.h"
#include "recorder/widgets/hit_test.h"

#include <QMessageBox>

namespace reprise::probe {
namespace {

/// Whether it is the message box in which a file dialog asks before it replaces a file.
bool asksToReplace(QWidget* window) {
    const auto* dialog = qobject_cast<QFileDialog*>(window->parentWidget());
    return dialog && qobject_cast<QMessageBox*>(window) && dialog->acceptMode() == QFileDialog::AcceptSave &&
           QFileInfo(dialog->selectedFiles().value(0)).isFile();
}

} // namespace

QFileDialog* fileDialogAround(QWidget* widget) {
    static const QStringList partsOfQt{
        "lookInLabel",     "lookInCombo",    "backButton",       "forwardButton", "toParentButton",
        "newFolderButton", "listModeButton", "detailModeButton", "splitter",      "fileNameLabel",
        "fileNameEdit",    "fileTypeLabel",  "fileTypeCombo",    "buttonBox"};
    auto* dialog = enclosing<QFileDialog>(widget);
    if (!dialog || widget == dialog)
        return dialog;
    while (widget->parentWidget() != dialog)
        widget = widget->parentWidget();
    return widget->isWindow() || partsOfQt.contains(widget->objectName()) ? dialog : nullptr;
}

bool FileDialogWatch::takesInputTo(QWidget* widget) {
    // A list of completions has no parent, and stands for its field.
    QWidget* completed = fieldCompletedBy(widget->window());
    QFileDialog* dialog = fileDialogAround(completed ? completed : widget);
    if (!dialog || asksToReplace(widget->window()))
        return false;
    if (std::exchange(dialog_, dialog) != dialog)
        firstFilter_ = dialog->selectedNameFilter();
    return true;
}

void FileDialogWatch::shown(QWidget* window) {
    if (dialog_ && asksToReplace(window))
        reportClosed(true);
}

void FileDialogWatch::hidden(const QWidget* window) {
    if (window == dialog_)
        reportClosed(dialog_->result() == QDialog::Accepted);
}

void FileDialogWatch::reportClosed(bool accepted) {
    const QFileDialog* dialog = std::exchange(dialog_, nullptr);
    capture::FileDialogClosed closed;
    for (const QString& path : accepted ? dialog->selectedFiles() : QStringList())
        closed.paths.push_back(path.toStdString());
    // This is the text in the combo, which may leave out the patterns.
    if (const auto* types = dialog->findChild<QWidget*>("fileTypeCombo");
        types && dialog->selectedNameFilter() != firstFilter_)
        closed.filter = types->property("currentText").toString().toStdString();
    recorder_.report(closed);
}

} // namespace reprise::probe
