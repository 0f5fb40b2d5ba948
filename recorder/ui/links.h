#pragma once

#include <QList>
#include <QRectF>
#include <QString>

class QTextDocument;

namespace reprise::probe {

/// A link in rich text.
struct DocumentLink {
    QString text;
    QString href;
    /// Positions in its document.
    int start = 0;
    int end = 0;

    /// Its text, and then where it leads.
    QStringList names() const;
    bool isStillIn(const QTextDocument& document) const;
    /// What the first of its lines covers, in the document's coordinates.
    QRectF firstLineIn(const QTextDocument& document) const;
};

QList<DocumentLink> linksIn(const QTextDocument& document);

} // namespace reprise::probe
