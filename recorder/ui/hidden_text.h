#pragma once

#include "recorder/platform/input.h"

#include <QKeyEvent>

#include <map>

namespace reprise::probe {

/// What has been typed into the app's own controls that ask for hidden text. Such a control tells nobody its
/// content, so its keys are followed instead.
class HiddenText {
public:
    void noteKey(QObject* control, const QKeyEvent& key);
    QString typedInto(const QObject* control) const;
    /// The keys that replace the content. An empty control gets no keys to clear it, which a simple one would
    /// take for text.
    std::vector<Key> keysToReplace(const QObject* control, bool hasContent, const QString& text) const;

private:
    struct Typed {
        QPointer<QObject> control;
        QString text;
        /// The next key replaces all of the text.
        bool isReplaced = false;
    };

    std::map<const QObject*, Typed> typed_;
};

} // namespace reprise::probe
