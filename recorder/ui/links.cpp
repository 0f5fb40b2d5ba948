#include "recorder/ui/links.h"

#include <QAbstractTextDocumentLayout>
#include <QTextBlock>
#include <QTextDocument>

namespace reprise::probe {

QStringList DocumentLink::names() const {
    // A picture stands in the text as one character.
    QStringList all{QString(text).remove(QChar::ObjectReplacementCharacter).simplified(), href};
    all.removeAll(QString());
    return all;
}

bool DocumentLink::isStillIn(const QTextDocument& document) const {
    for (auto part = document.findBlock(start).begin(); !part.atEnd(); ++part)
        if (part.fragment().contains(start))
            return part.fragment().charFormat().anchorHref() == href;
    return false;
}

QRectF DocumentLink::firstLineIn(const QTextDocument& document) const {
    const QTextBlock block = document.findBlock(start);
    const QPointF origin = document.documentLayout()->blockBoundingRect(block).topLeft();
    const int first = start - block.position();
    const QTextLine line = block.layout()->lineForTextPosition(first);
    if (!line.isValid())
        return {};
    const int last = std::min(end - block.position(), line.textStart() + line.textLength());
    return QRectF(QPointF(line.cursorToX(first), line.y()),
                  QPointF(line.cursorToX(last), line.y() + line.height()))
        .normalized()
        .translated(origin);
}

QList<DocumentLink> linksIn(const QTextDocument& document) {
    QList<DocumentLink> links;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        for (auto part = block.begin(); !part.atEnd(); ++part) {
            const QTextFragment fragment = part.fragment();
            const QString href = fragment.charFormat().anchorHref();
            if (href.isEmpty())
                continue;
            // A link has a fragment for each of its formats.
            if (links.isEmpty() || links.back().end != fragment.position() || links.back().href != href)
                links.append({.href = href, .start = fragment.position()});
            links.back().text += fragment.text();
            links.back().end = fragment.position() + fragment.length();
        }
    }
    return links;
}

} // namespace reprise::probe
