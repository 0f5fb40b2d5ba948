#include "recorder/runtime/failure.h"
#include "recorder/runtime/strings.h"
#include "recorder/web/node_element.h"

namespace reprise::probe::web {
namespace {

/// The page as a whole. It lives as long as its view, whatever that loads, and holds the page's elements only
/// while those are known.
class PageElement : public NodeElement {
public:
    explicit PageElement(Page& page) : NodeElement(page, 0) {}

    bool alive() const override { return page_ && page_->view(); }
    Identity identity() const override { return {page_ ? page_->view() : nullptr, 0, Identity::PageNode}; }
    QString className() const override { return "WebPage"; }
    bool hasTellingClass() const override { return true; }
    QString describe() const override { return "the web page"; }

    QString note() const override {
        const QString title = page().isListed() ? shortened(page().facts().title, 80) : QString();
        const QString why = page().status() == Page::Status::NeverLoaded ? QString() : whyUnread();
        return "web page" + (title.isEmpty() ? "" : u' ' + jsonText(title)) +
               (why.isEmpty() ? "" : " that " + why);
    }

    QString whyUnread() const override {
        switch (page().status()) {
        case Page::Status::PartlyLoaded:
        case Page::Status::Loading:
            return "is still loading";
        case Page::Status::Silent:
            return blocker() ? "waits for the answer to a dialog"
                             : "does not answer. A script may be keeping it busy";
        case Page::Status::Crashed:
            return "has lost its render process, which has crashed or was killed";
        case Page::Status::Unreadable:
            return "does not let Reprise's script read it";
        case Page::Status::NeverLoaded:
        case Page::Status::Read:
            break;
        }
        return {};
    }

    QString opaqueContent() const override {
        return page().status() == Page::Status::NeverLoaded ? "a web view that has loaded nothing yet" : "";
    }
    bool hidesContent() const override { return !opaqueContent().isEmpty(); }

    Elements children(bool withHidden) const override {
        return page().isListed() ? NodeElement::children(withHidden) : Elements();
    }
    QRect bounds() const override { return page().host()->bounds(); }
    WindowPoint clickablePoint(std::optional<QPoint> point) const override {
        if (!page().isListed() && !whyUnread().isEmpty())
            throw notActionable(describe() + u' ' + whyUnread());
        return page().host()->clickablePoint(point);
    }

    bool hasFocus() const override { return page().host()->focusable()->hasFocus(); }
    void takeFocus() const override {}
    const Scrollable* scrollable() const override { return this; }
    States states() const override { return {}; }

private:
    const Node& node() const override {
        static const Node unread;
        const Node* read = page().node(0);
        return read ? *read : unread;
    }
};

} // namespace

ElementPtr asPage(Page& page, const Node& node) {
    return node.key == 0 ? std::make_shared<PageElement>(page) : nullptr;
}

} // namespace reprise::probe::web
