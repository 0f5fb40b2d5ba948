#pragma once

#include <QLabel>

/// Which label names which control.
namespace reprise::probe {

struct Caption {
    const QLabel* label = nullptr;
    /// By a buddy or a form layout, and not merely by standing next to it.
    bool declared = false;

    QString text() const;
};

Caption captionOf(const QWidget* widget);
QWidget* captionedBy(const QLabel* label);
/// What a caption beside this widget would name: the first control in it, or else itself.
QWidget* leadIn(QWidget* widget);
QString labelText(const QLabel* label);

/// Captions are worked out once for each look at the app.
void forgetCaptions();

} // namespace reprise::probe
