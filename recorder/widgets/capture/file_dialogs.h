#pragma once

#include <QFileDialog>
#include <QPointer>

namespace reprise::probe {

class Recorder;

/// Reports how a file dialog is answered.
class FileDialogWatch {
public:
    explicit FileDialogWatch(Recorder& recorder) : recorder_(recorder) {}
    /// The dialog is watched from its first input on.
    bool takesInputTo(QWidget* widget);
    void shown(QWidget* window);
    void hidden(const QWidget* window);

private:
    void reportClosed(bool accepted);

    Recorder& recorder_;
    QPointer<QFileDialog> dialog_;
    QString firstFilter_;
};

/// The file dialog that the widget is one of Qt's own parts of. Null for a widget that the app has added.
QFileDialog* fileDialogAround(QWidget* widget);

} // namespace reprise::probe
