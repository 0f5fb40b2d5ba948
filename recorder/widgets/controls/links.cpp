#include "recorder/widgets/controls/links.h"

#include "recorder/ui/links.h"
#include "recorder/ui/scopes.h"
#include "recorder/widgets/widget_element.h"

#include <QAbstractTextDocumentLayout>
#include <QLabel>
#include <QScrollBar>
#include <QStyle>
#include <QTextEdit>

namespace reprise::probe {
namespace {

/// Null if it has none, or does not let its links be clicked.
const QTextDocument* documentWithLinks(const QWidget* widget) {
    if (const auto* editor = qobject_cast<const QTextEdit*>(widget))
        return editor->textInteractionFlags().testFlag(Qt::LinksAccessibleByMouse) ? editor->document()
                                                                                   : nullptr;
    const auto* label = qobject_cast<const QLabel*>(widget);
    if (!label || !label->textInteractionFlags().testFlag(Qt::LinksAccessibleByMouse))
        return nullptr;
    // A label keeps rich text in a document, which belongs to its private text control.
    for (const QObject* child : label->children())
        if (child->inherits("QWidgetTextControl"))
            return child->findChild<QTextDocument*>();
    return nullptr;
}

/// Where a label draws its document. QLabel documents these rules with `indent` and `alignment`.
QPoint documentOrigin(const QLabel* label, const QTextDocument& document) {
    const int margin = label->margin();
    const bool indentsByFrame = label->indent() < 0 && label->frameWidth() > 0;
    const int indent = std::max(0, indentsByFrame ? label->fontMetrics().horizontalAdvance(u'x') / 2 - margin
                                                  : label->indent());
    const Qt::Alignment alignment = QStyle::visualAlignment(label->layoutDirection(), label->alignment());
    const auto indentAt = [&](Qt::AlignmentFlag side) {
        return margin + (alignment.testFlag(side) ? indent : 0);
    };
    const QRect box =
        label->contentsRect().marginsRemoved({indentAt(Qt::AlignLeft), indentAt(Qt::AlignTop),
                                              indentAt(Qt::AlignRight), indentAt(Qt::AlignBottom)});
    const int spare = std::max(0, box.height() - qRound(document.documentLayout()->documentSize().height()));
    const int above = alignment.testFlag(Qt::AlignVCenter)  ? spare / 2
                      : alignment.testFlag(Qt::AlignBottom) ? spare
                                                            : 0;
    return box.topLeft() + QPoint(0, above);
}

class TextLink : public WidgetBasedElement {
public:
    TextLink(QWidget* widget, DocumentLink link) : WidgetBasedElement(widget), link_(std::move(link)) {}

    bool alive() const override {
        const QTextDocument* document = WidgetBasedElement::alive() ? documentWithLinks(address()) : nullptr;
        return document && link_.isStillIn(*document);
    }

    Identity identity() const override {
        return {address(), qHash(link_.href) + link_.start, Identity::Link};
    }
    Role role() const override { return Role::Link; }
    QStringList names() const override { return link_.names(); }
    States states() const override {
        return widget()->isEnabled() ? States() : States{ElementState::Disabled};
    }

    QStringList scopes() const override {
        QStringList tags = WidgetBasedElement::scopes();
        addScope(tags, ScopeKind::Id, elementFor(widget())->id());
        return tags;
    }

protected:
    QWidget* surface() const override { return editor() ? editor()->viewport() : widget(); }

    QRect area() const override {
        const QTextDocument& document = *documentWithLinks(widget());
        const QPoint origin = editor() ? -QPoint(editor()->horizontalScrollBar()->value(),
                                                 editor()->verticalScrollBar()->value())
                                       : documentOrigin(as<QLabel>(), document);
        return link_.firstLineIn(document).toRect().translated(origin);
    }

    std::function<void()> remedyToScroll() const override {
        const QPoint middle = area().center();
        if (!editor() || surface()->rect().contains(middle))
            return {};
        return [view = QPointer<QTextEdit>(editor()), distance = middle - surface()->rect().center()] {
            if (view)
                view->horizontalScrollBar()->setValue(view->horizontalScrollBar()->value() + distance.x());
            if (view)
                view->verticalScrollBar()->setValue(view->verticalScrollBar()->value() + distance.y());
        };
    }

private:
    QTextEdit* editor() const { return qobject_cast<QTextEdit*>(widget()); }

    DocumentLink link_;
};

} // namespace

Elements linkElements(QWidget* widget) {
    Elements links;
    if (const QTextDocument* document = documentWithLinks(widget))
        for (DocumentLink& link : linksIn(*document))
            links.push_back(std::make_shared<TextLink>(widget, std::move(link)));
    return links;
}

} // namespace reprise::probe
