#pragma once

#include "recorder/ui/element.h"

#include <QSet>

namespace reprise::probe {

/// The window titles and the scopes that there have been in this run. A check that something is absent from a
/// place that never was is a misspelling, and could not fail.
class SeenPlaces {
public:
    /// Sees every event of the app.
    void observe(QObject* receiver, const QEvent* event);
    void noteWindows();
    void noteScopesOf(const Element& element);
    /// Searches the app for those of these scopes that have not been seen yet.
    void lookFor(const Strings& scopes);
    /// Those that other processes of the app have seen.
    void add(const QStringList& titles, const QStringList& scopes);
    /// A new run starts in the same app.
    void clear();

    /// Each also looks at what exists now, shown or not.
    bool hasBeenWindow(const QString& titlePattern);
    bool hasBeenScope(const std::string& scope);

    QStringList titles() const { return titles_.values(); }
    QStringList scopes() const { return scopes_.values(); }

private:
    void noteAllScopes();

    QSet<QString> titles_;
    /// As bareName gives them.
    QSet<QString> scopes_;
};

} // namespace reprise::probe
