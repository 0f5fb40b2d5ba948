#pragma once

#include <QHash>
#include <QObject>
#include <QSet>

#include <map>
#include <string>

class QWidget;

namespace reprise::probe {

/// Knows which widgets have not changed. A widget that changes gets an event, is laid out again, or signals a
/// new value. It and its ancestors then get a new revision.
class Revisions : public QObject {
    Q_OBJECT

public:
    /// As `Element::revision`.
    quint64 of(const QWidget* widget);
    /// Sees every event of the app.
    void observe(QObject* receiver, const QEvent* event);

private Q_SLOTS:
    void invalidateSender();

private:
    /// The signal that tells of a new value, such as QLineEdit::textChanged. Invalid if the class has none.
    QMetaMethod valueSignalOf(const QMetaObject* kind);
    void invalidate(const QWidget* widget);
    void invalidateCaptioned(const QWidget* parent);

    QHash<const QWidget*, quint64> revisions_;
    /// The widgets whose signals are connected. For a label, the text that it had.
    QHash<const QObject*, QString> watched_;
    /// By class, the index of that signal.
    std::map<std::string, int, std::less<>> valueSignals_;
    quint64 last_ = 0;
};

} // namespace reprise::probe
