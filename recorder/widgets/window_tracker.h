#pragma once

#include "recorder/ui/password_fields.h"

#include <QPointer>
#include <QWidget>

class QLineEdit;

namespace reprise::probe {

/// A popup that takes all input, or a passive one.
bool isPopupWindow(const QWidget* window);

/// What the adapter must learn from events because Qt keeps no record of it.
class WindowTracker {
public:
    void observe(QObject* receiver, const QEvent* event);

    /// The shown windows, in the order in which they were shown.
    QList<QWidget*> shown() const;
    /// The same, with the one used last at the end. This does not depend on a window manager.
    QList<QWidget*> byUse() const;
    /// Windows of the type Qt::ToolTip that hold something to click. They are in neither of the other lists.
    QList<QWidget*> passivePopups() const;
    /// Whether the list of a web page's combo is open. It is in none of the lists.
    bool showsListOfPage() const;
    void markUsed(QWidget* window);
    QWidget* widgetOfWindow(const QObject* window) const;
    void activate(QWidget* window);

    /// True also while a password field is switched to show its text.
    bool isPassword(const QLineEdit* field);
    const PasswordFields<const QLineEdit>& passwords() const { return passwords_; }

    /// Whether an animation may have started since this was last cleared.
    bool animating = false;
    /// The windows that were there when the step began. Settling does not wait for those.
    QList<QPointer<QObject>> presentAtStart;

private:
    QList<QPointer<QWidget>> shown_;
    QList<QPointer<QWidget>> byUse_;
    QList<QPointer<QWidget>> tipWindows_;
    QList<QPointer<QWidget>> pageLists_;
    PasswordFields<const QLineEdit> passwords_;
};

} // namespace reprise::probe
