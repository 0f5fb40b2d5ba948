#pragma once

#include <QHash>
#include <QObject>
#include <QSet>

class QWidget;

namespace reprise::probe {

/// Knows which widgets are as they were. One that changes gets an event, is laid out anew, or signals a new
/// value. It and its containers then lose their stamps. There is one of these, on the GUI thread.
class Stamps : public QObject {
    Q_OBJECT

public:
    Stamps();
    static Stamps& instance();

    /// As `Element::stamp`.
    quint64 of(const QWidget* widget);
    /// Sees every event of the app.
    void observe(QObject* receiver, const QEvent* event);

private Q_SLOTS:
    void touchSender();

private:
    void touch(const QWidget* widget);
    void touchCaptioned(const QWidget* parent);

    QHash<const QWidget*, quint64> stamps_;
    /// The widgets whose signals are heard. For a label, the text that it had.
    QHash<const QObject*, QString> watched_;
    quint64 last_ = 0;
};

} // namespace reprise::probe
