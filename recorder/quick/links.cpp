#include "recorder/quick/links.h"

#include "recorder/ui/links.h"

#include <QTextDocument>

namespace reprise::probe::quick {
namespace {

QString addressAt(QQuickItem* text, QPointF point) {
    return call(text, "linkAt", {point.x(), point.y()}).toString();
}

/// A Text keeps its own document private.
QList<DocumentLink> linksOf(const QQuickItem* text) {
    const QString source = textOf(text, "text");
    const int format = valueOf(text, "textFormat").toInt();
    if (format == Qt::PlainText ||
        (format != Qt::MarkdownText && !source.contains("href", Qt::CaseInsensitive)))
        return {};
    QTextDocument document;
    if (format == Qt::MarkdownText)
        document.setMarkdown(source);
    else
        document.setHtml(source);
    return linksIn(document);
}

class TextLink : public ItemBasedElement {
public:
    TextLink(QQuickItem* text, DocumentLink link)
        : ItemBasedElement(text), link_(std::move(link)), source_(textOf(text, "text")) {}

    bool alive() const override { return ItemBasedElement::alive() && textOf(address(), "text") == source_; }
    Identity identity() const override { return {address(), qHash(link_.href), Identity::Link}; }
    Role role() const override { return Role::Link; }
    QStringList names() const override { return link_.names(); }
    States states() const override { return item()->isEnabled() ? States() : States{ElementState::Disabled}; }

protected:
    /// A Text tells only which link is at a point. So this is the first stretch of a line that has it.
    QRectF area() const override {
        constexpr qreal step = 4;
        const auto isAt = [&](QPointF point) { return addressAt(item(), point) == link_.href; };
        for (QPointF start(0, step); start.y() < item()->height(); start.ry() += step) {
            for (start.setX(0); start.x() < item()->width(); start.rx() += step) {
                QPointF end = start;
                while (end.x() < item()->width() && isAt(end))
                    end.rx() += step;
                if (end != start)
                    return item()->mapRectToScene({start, end + QPointF(0, step)});
            }
        }
        return {};
    }

private:
    DocumentLink link_;
    QString source_;
};

} // namespace

Elements linkElements(QQuickItem* text, const ElementPtr& pin) {
    Elements links;
    QStringList addresses;
    for (DocumentLink& link : linksOf(text)) {
        if (addresses.contains(link.href))
            continue;
        addresses << link.href;
        const auto element = std::make_shared<TextLink>(text, std::move(link));
        element->pin = pin;
        links.push_back(element);
    }
    return links;
}

ElementPtr linkAt(QQuickItem* text, QPointF scenePoint) {
    const QString href = addressAt(text, text->mapFromScene(scenePoint));
    for (const ElementPtr& link : href.isEmpty() ? Elements() : linkElements(text, nullptr))
        if (link->names().endsWith(href))
            return link;
    return nullptr;
}

} // namespace reprise::probe::quick
