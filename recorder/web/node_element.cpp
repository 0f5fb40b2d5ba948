#include "recorder/web/node_element.h"

#include "recorder/runtime/failure.h"
#include "recorder/ui/phrases.h"
#include "recorder/ui/scopes.h"
#include "recorder/web/toolkit.h"

namespace reprise::probe::web {
namespace {

/// The page itself tells what got the press, so a change at the last moment does not go unnoticed.
class PagePressWatch : public PressWatch {
public:
    PagePressWatch(Page& page, NodeKey key)
        : page_(&page), generation_(page.generation()), presses_(page.facts().presses), key_(key) {}

    QString whyMissed() const override {
        if (!page_ || page_->generation() != generation_ || !page_->isCurrent() || !page_->isListed())
            return {};
        const Facts& facts = page_->facts();
        // A page may keep a press from every listener, and one with JavaScript off has none.
        if (facts.presses == presses_ || facts.pressed.contains(key_))
            return {};
        const NodeKey other = facts.pressed.value(0);
        return "did not get the click" + (other && page_->node(other)
                                              ? ", which went to " + elementFor(*page_, other)->describe()
                                              : QString());
    }

private:
    QPointer<Page> page_;
    std::size_t generation_;
    int presses_;
    NodeKey key_;
};

NodeKey innermostAt(const Page& page, const Node& node, QPointF point) {
    // Later ones are drawn over earlier ones, and a child may lie outside its parent.
    for (auto child = node.children.rbegin(); child != node.children.rend(); ++child)
        if (const NodeKey found = innermostAt(page, *page.node(*child), point))
            return found;
    return node.unseen == Node::Unseen::No && node.spot && node.box.contains(point) ? node.key : 0;
}

} // namespace

ElementPtr elementFor(Page& page, NodeKey key) {
    const Node* node = page.node(key);
    for (const auto family : {asPage, asControl, asTable})
        if (ElementPtr element = family(page, node ? *node : Node{.key = key}))
            return element;
    return std::make_shared<NodeElement>(page, key);
}

QPointF toPage(const Page& page, QPoint global) {
    return QPointF(global - page.host()->bounds().topLeft()) / page.scale();
}

NodeKey nodeAt(const Page& page, QPoint global) {
    return page.isListed() ? innermostAt(page, *page.node(0), toPage(page, global)) : 0;
}

Toolkit& NodeElement::toolkit() const {
    return webToolkit();
}

bool NodeElement::alive() const {
    return page_ && page_->view() && page_->generation() == generation_ && page_->node(key_);
}

Page& NodeElement::page() const {
    if (!alive())
        throw gone();
    return *page_;
}

const Node& NodeElement::node() const {
    return *page().node(key_);
}

Identity NodeElement::identityOf(Aspect aspect) const {
    // The lower bits hold the key and the aspect.
    constexpr int keyBits = 5 * sizeof(std::size_t) + 2;
    const std::size_t part =
        (generation_ << keyBits) + 2 * static_cast<std::size_t>(key_) + static_cast<std::size_t>(aspect);
    return {page_ ? page_->view() : nullptr, part, Identity::PageNode};
}

States NodeElement::states() const {
    States all = node().states;
    if (!all.contains(ElementState::Disabled) && !page().view()->property("enabled").toBool())
        all << ElementState::Disabled;
    if (!isWrapper() && hasFocus())
        all << ElementState::Focused;
    return all;
}

ElementPtr NodeElement::captioned() const {
    const NodeKey control = node().captions;
    return control && page().node(control) ? elementFor(page(), control) : nullptr;
}

bool NodeElement::isWrapper() const {
    const Node& own = node();
    const bool isEmptyLabel = own.role == Role::Label && own.names.isEmpty() && own.box.isEmpty();
    return own.part != Node::Part::None || isEmptyLabel ||
           (own.role == Role::Widget && own.names.isEmpty() && own.opaque.isEmpty() &&
            (!own.children.empty() || own.tag == "body"));
}

bool NodeElement::lagsBehind() const {
    return !page().isCurrent() || webToolkit().listIsOpen();
}

Elements NodeElement::children(bool /*withHidden*/) const {
    Elements all;
    for (const NodeKey child : node().children)
        all.push_back(elementFor(page(), child));
    return all;
}

QStringList NodeElement::scopes() const {
    QStringList inner;
    for (const Node* outer = key_ ? page().node(node().parent) : nullptr; outer && outer->key;
         outer = page().node(outer->parent)) {
        QStringList own;
        addScope(own, ScopeKind::Section, outer->section);
        addScope(own, ScopeKind::Id, outer->id);
        inner = own + inner;
    }
    const ElementPtr host = page().host();
    QStringList all = host->scopes();
    addScope(all, ScopeKind::Id, host->id());
    return all + inner;
}

QString NodeElement::whyUnseen() const {
    switch (node().unseen) {
    case Node::Unseen::NoSize:
        return hasNoSizePhrase;
    case Node::Unseen::Transparent:
        return isTransparentPhrase;
    case Node::Unseen::CutOff:
        return isCutOffPhrase;
    case Node::Unseen::Covered:
        return isCoveredPhrase(elementFor(page(), node().cover)->describe());
    case Node::Unseen::No:
        break;
    }
    return page().host()->whyUnseen();
}

QRect NodeElement::bounds() const {
    const double scale = page().scale();
    const QRectF box = node().box;
    return QRectF(box.topLeft() * scale, box.size() * scale)
        .toRect()
        .translated(page().host()->bounds().topLeft());
}

Failure NodeElement::unreachable(NodeKey cover, QPointF offset) const {
    // A bar that stays in place covers only until the page is scrolled.
    std::function<void()> reveal = [page = page_, key = key_, offset] {
        if (page)
            page->act("reveal", key, {{"x", offset.x()}, {"y", offset.y()}});
    };
    if (cover && page().node(cover))
        return coveredBy(elementFor(page(), cover)->describe(), std::move(reveal));
    if (node().box.isEmpty() || node().unseen == Node::Unseen::CutOff)
        return notActionable(describe() + outOfSightPhrase(node().box));
    return outOfView(std::move(reveal));
}

QPointF NodeElement::reachablePoint(QPoint point) const {
    const QPoint global = pointWithin(bounds(), point);
    const QPointF wanted = toPage(page(), global);
    const QPointF offset = wanted - node().box.topLeft();
    if (!page().host()->bounds().contains(global))
        throw unreachable(0, offset);
    const Hit* hit = page().hitAt(wanted);
    if (!hit)
        throw notActionable(describe() + " is still moving", [page = page_, wanted] {
            if (page)
                page->askAbout(wanted);
        });
    if (!hit->keys.contains(key_))
        throw unreachable(hit->keys.value(0), offset);
    return wanted;
}

WindowPoint NodeElement::windowPointOf(QPointF point) const {
    const ElementPtr host = page().host();
    const QSize size = host->bounds().size();
    const QPoint inView = (point * page().scale()).toPoint();
    WindowPoint spot = host->clickablePoint(
        QPoint(std::min(inView.x(), size.width() - 1), std::min(inView.y(), size.height() - 1)));
    if (!page().takesInput())
        throw notActionable("the web page takes no input yet", [spot] { input::hover(spot, {}); });
    return spot;
}

WindowPoint NodeElement::clickablePoint(std::optional<QPoint> point) const {
    requireReachable();
    if (!page().isListed())
        throw notActionable("the web page " + elementFor(page(), 0)->whyUnread());
    const Node& own = node();
    // What is disabled often lets the pointer through.
    if (!point && !own.spot && !own.cover && page().host()->bounds().contains(bounds()))
        requireEnabled();
    if (!point && !own.spot)
        throw unreachable(own.cover, own.box.center() - own.box.topLeft());
    const QPointF place = point ? reachablePoint(*point) : own.spot.value_or(QPointF());
    requireEnabled();
    return windowPointOf(place);
}

std::shared_ptr<PressWatch> NodeElement::watchPress(const WindowPoint& /*spot*/) const {
    // Text may let a press through to what is around it.
    const bool takesPresses = role() != Role::Label && role() != Role::Widget && key_ != 0;
    return takesPresses ? std::make_shared<PagePressWatch>(page(), key_) : nullptr;
}

bool NodeElement::hasFocus() const {
    return page().facts().focused == key_ && page().host()->focusable()->hasFocus();
}

void NodeElement::takeFocus() const {
    page().act("focus", key_);
}

void NodeElement::scrollTo(Qt::Orientation orientation, int percent) const {
    page().act("scroll", key_, {{"sideways", orientation == Qt::Horizontal}, {"percent", percent}});
}

} // namespace reprise::probe::web
