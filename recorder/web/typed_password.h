#pragma once

#include "recorder/web/reading.h"

class QKeyEvent;

namespace reprise::probe::web {

/// What has been typed into a page's password field. The page never tells that, so the keys are followed, and
/// compared with the length and the selection that it does tell.
class TypedPassword {
public:
    void noteKey(const QKeyEvent& key);
    /// Replaces the selection.
    void insert(const QString& text);
    /// The page has handled all keys so far, and says this.
    void compareWith(const Node::Password& told);
    /// Nothing if some of it was not typed, as when the page has filled it in.
    std::optional<QString> text() const;

private:
    QString text_;
    /// At the last comparison.
    QString before_;
    int start_ = 0;
    int end_ = 0;
};

} // namespace reprise::probe::web
