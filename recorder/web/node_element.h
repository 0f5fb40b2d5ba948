#pragma once

#include "recorder/ui/element.h"
#include "recorder/web/page.h"

namespace reprise::probe::web {

/// The right kind of element for a node of the page's last reading.
ElementPtr elementFor(Page& page, NodeKey key);
/// The same, but a row or a cell of a table is given as the part of that table.
ElementPtr elementOrPartFor(Page& page, NodeKey key);
/// The innermost node at this screen position, as far as the boxes of the last reading tell.
NodeKey nodeAt(const Page& page, QPoint global);
/// In CSS pixels, from the view's corner.
QPointF toPage(const Page& page, QPoint global);

/// An element of a page. It tells what the page's last reading says.
class NodeElement : public Element, public Focusable, public Scrollable {
public:
    NodeElement(Page& page, NodeKey key) : page_(&page), generation_(page.generation()), key_(key) {}

    Toolkit& toolkit() const override;
    bool alive() const override;
    Identity identity() const override { return identityOf(Aspect::Whole); }
    Role role() const override { return node().role; }
    QStringList names() const override { return node().names; }
    QString id() const override { return node().id; }
    QString className() const override { return node().tag; }
    bool hasTellingClass() const override { return role() == Role::Widget && node().tag != "div"; }
    std::optional<QString> text() const override { return node().text; }
    QString tooltip() const override { return node().tooltip; }
    States states() const override;
    bool namedByValue() const override { return role() == Role::Label; }
    ElementPtr captioned() const override;
    bool isWrapper() const override;
    bool isExclusive() const override { return role() == Role::Radio; }
    QString opaqueContent() const override { return node().opaque; }
    bool hidesContent() const override { return !node().opaque.isEmpty(); }
    bool lagsBehind() const override;

    Elements children(bool withHidden) const override;
    ElementPtr window() const override { return page().host()->window(); }
    QStringList scopes() const override;
    QString whyHidden() const override { return page().host()->whyHidden(); }
    QString whyUnseen() const override;
    ElementPtr blocker() const override { return page().host()->blocker(); }
    QRect bounds() const override;
    WindowPoint clickablePoint(std::optional<QPoint> point) const override;
    std::shared_ptr<PressWatch> watchPress(const WindowPoint& spot) const override;
    void activateWindow() const override { page().host()->activateWindow(); }

    const Focusable* focusable() const override { return this; }
    bool hasFocus() const override;
    void takeFocus() const override;
    bool isTopLevel() const override { return false; }
    ElementPtr focusHost() const override { return page().host(); }
    const Scrollable* scrollable() const override { return node().scrolls ? this : nullptr; }
    void scrollTo(Qt::Orientation orientation, int percent) const override;

    /// Each throws Failure once the element is gone.
    Page& page() const;
    virtual const Node& node() const;
    NodeKey key() const { return key_; }

protected:
    /// One node may be an element of its own, and also a part of a table.
    enum class Aspect { Whole, Part };

    Identity identityOf(Aspect aspect) const;
    bool isMoving() const override { return page().isMoving(node()); }
    /// Where input reaches this point of the page, if nothing covers the view there.
    WindowPoint windowPointOf(QPointF point) const;

    QPointer<Page> page_;

private:
    QPointF reachablePoint(QPoint point) const;
    /// `offset` is from its corner, in CSS pixels.
    Failure unreachable(NodeKey cover, QPointF offset) const;

    std::size_t generation_;
    NodeKey key_;
};

/// Each gives the element for a node of its family, and null for any other node.
ElementPtr asPage(Page& page, const Node& node);
ElementPtr asControl(Page& page, const Node& node);
ElementPtr asTable(Page& page, const Node& node);

} // namespace reprise::probe::web
