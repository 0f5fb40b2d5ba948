#pragma once

#include <QHash>
#include <QLabel>
#include <QPointer>
#include <QSet>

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
QWidget* firstControlIn(QWidget* widget);
QString labelText(const QLabel* label);

/// The captions that have been worked out. They are kept only for one look at the app.
struct Captions {
    struct Pair {
        QPointer<const QLabel> label;
        QPointer<QWidget> field;
        bool declared = false;
    };

    /// The widgets whose children have been paired.
    QSet<const QWidget*> parents;
    QHash<const QWidget*, Pair> byField;
    QHash<const QWidget*, Pair> byLabel;
};

} // namespace reprise::probe
