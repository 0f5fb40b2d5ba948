#pragma once

#include <QAbstractNativeEventFilter>
#include <QDeadlineTimer>
#include <QPointer>
#include <QWidget>

class QLineEdit;

namespace reprise::probe {

/// What the probe must learn from events because Qt keeps no record of it. There is one, on the GUI thread.
class Desktop : public QAbstractNativeEventFilter {
public:
    Desktop();
    ~Desktop() override;
    static Desktop* instance();

    /// Switches off what cannot be driven or only takes time: native dialogs and menus, and fades.
    void prepareApp();
    /// Sees every event of the app. True drops it.
    bool intercept(QObject* receiver, QEvent* event, bool real);
    bool nativeEventFilter(const QByteArray& kind, void* message, qintptr* result) override;

    /// The shown windows, in the order in which they were shown.
    QList<QWidget*> shown() const;
    /// The same, with the one used last at the end. This does not depend on a window manager.
    QList<QWidget*> byUse() const;
    void markUsed(QWidget* window);
    QWidget* widgetOfWindow(const QObject* window) const;

    void activate(QWidget* window);
    void endDriving();
    /// The window system has taken the focus, and Qt has yet to tell the widgets.
    bool isLosingFocus() const { return !losingFocus_.hasExpired(); }

    /// True also while a password field is switched to show its text.
    bool isPassword(const QLineEdit* field);

    void markExpected(const QWidget* window);
    bool isExpected(const QWidget* window) const;

    /// Whether an animation may have started since this was last cleared.
    bool animating = false;
    /// The window manager has just sent a message, so a Close now is a person's and not the app's own.
    bool askedByWindowManager = false;
    int drivers = 0;
    /// When driving last began, as seen by settling: what was there already is not waited for.
    QList<QPointer<QObject>> alreadyThere;

private:
    void yieldToPerson(const QObject* window);

    QDeadlineTimer keepsFocus_{0};
    QDeadlineTimer losingFocus_{0};
    bool missedFocus_ = false;
    QList<QPointer<QWidget>> shown_;
    QList<QPointer<QWidget>> byUse_;
    QList<QPointer<const QWidget>> expected_;
    QList<QPointer<const QLineEdit>> passwords_;
};

} // namespace reprise::probe
