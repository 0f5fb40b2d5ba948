#include "recorder/core/strings.h"
#include "recorder/quick/captions.h"
#include "recorder/quick/item_element.h"
#include "recorder/tree/tab_bar.h"

namespace reprise::probe::quick {
namespace {

class Section : public ItemElement {
public:
    using ItemElement::ItemElement;
    QString role() const override { return isA(item(), "QQuickToolBar") ? "toolbar" : "section"; }
    bool isPlain() const override { return role() == "section" && name().isEmpty(); }
    Elements children(bool withHidden) const override {
        Elements all = ItemElement::children(withHidden);
        const QQuickItem* label = itemOf(item(), "label");
        std::erase_if(all, [&](const ElementPtr& child) {
            return isA(label, "QQuickText") && itemBehind(*child) == label;
        });
        return all;
    }

protected:
    QString title() const override { return withoutMnemonic(textOf(item(), "title")); }
};

class Splitter : public Control {
public:
    using Control::Control;
    QString role() const override { return "splitter"; }
    QString id() const override { return idOf(item()->parentItem()); }

protected:
    bool takesCaption() const override { return false; }
};

bool isSplitterHandle(const QQuickItem* item) {
    const QQuickItem* view = item->parentItem();
    return isA(view, "QQuickSplitView") && item != itemOf(view, "contentItem") &&
           item != itemOf(view, "background");
}

/// A tab bar, menu bar, button box, SwipeView or SplitView.
class Container : public ItemElement {
public:
    using ItemElement::ItemElement;
    QString role() const override {
        return isA(item(), "QQuickTabBar") ? "tabs" : isA(item(), "QQuickMenuBar") ? "menubar" : "widget";
    }
    bool isPlain() const override { return role() == "widget" && name().isEmpty(); }

    Elements children(bool withHidden) const override {
        Items items = entriesOf(item());
        std::ranges::copy_if(item()->childItems(), std::back_inserter(items), isSplitterHandle);
        return elementsFor(items, withHidden);
    }

    std::optional<QString> text() const override {
        QQuickItem* current = role() == "tabs" ? itemOf(item(), "currentItem") : nullptr;
        return current ? std::optional(elementFor(current)->name()) : std::nullopt;
    }

    std::optional<QStringList> values() const override {
        if (role() == "widget")
            return std::nullopt;
        QStringList names;
        for (const auto& entry : children(false))
            names << entry->name();
        return names;
    }

    Task<> select(Job& job, QStringList item) override {
        if (role() != "tabs" || item.size() != 1)
            co_await ItemElement::select(job, item);
        co_await selectTab(job, *this, children(false), item.front());
    }
};

} // namespace

std::shared_ptr<InItem> asContainer(QQuickItem* item) {
    if (isSplitterHandle(item))
        return std::make_shared<Splitter>(item);
    if (isA(item, "QQuickContainer"))
        return std::make_shared<Container>(item);
    return isA(item, "QQuickGroupBox") || isA(item, "QQuickPage") || isA(item, "QQuickToolBar")
               ? std::make_shared<Section>(item)
               : nullptr;
}

} // namespace reprise::probe::quick
