#include "recorder/quick/captions.h"
#include "recorder/quick/item_element.h"
#include "recorder/runtime/strings.h"

namespace reprise::probe::quick {
namespace {

class Section : public ItemElement {
public:
    using ItemElement::ItemElement;
    Role role() const override { return isA(item(), "QQuickToolBar") ? Role::ToolBar : Role::Section; }
    bool isWrapper() const override { return role() == Role::Section && name().isEmpty(); }
    Elements children(bool withHidden) const override {
        Elements all = ItemElement::children(withHidden);
        const QQuickItem* label = itemOf(item(), "label");
        std::erase_if(all, [&](const ElementPtr& child) {
            return isA(label, "QQuickText") && quickItemOf(*child) == label;
        });
        return all;
    }

protected:
    QString title() const override { return withoutMnemonic(textOf(item(), "title")); }
};

class Splitter : public Control {
public:
    using Control::Control;
    Role role() const override { return Role::Splitter; }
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
class Container : public ItemElement, public Paged, public Menu {
public:
    using ItemElement::ItemElement;
    Role role() const override {
        return isA(item(), "QQuickTabBar")    ? Role::Tabs
               : isA(item(), "QQuickMenuBar") ? Role::MenuBar
                                              : Role::Widget;
    }
    bool isWrapper() const override { return role() == Role::Widget && name().isEmpty(); }

    Elements children(bool withHidden) const override {
        Items items = entriesOf(item());
        std::ranges::copy_if(item()->childItems(), std::back_inserter(items), isSplitterHandle);
        return elementsFor(items, withHidden);
    }

    std::optional<QString> text() const override {
        QQuickItem* current = role() == Role::Tabs ? itemOf(item(), "currentItem") : nullptr;
        return current ? std::optional(elementFor(current)->name()) : std::nullopt;
    }

    std::optional<QStringList> values() const override {
        return role() == Role::Widget ? std::nullopt : std::optional(namesOf(children(false)));
    }

    const Paged* paged() const override { return role() == Role::Tabs ? this : nullptr; }
    Elements pages() const override { return children(false); }

    const Menu* menu() const override { return role() == Role::MenuBar ? this : nullptr; }
    Elements entries() const override { return children(false); }
};

} // namespace

std::shared_ptr<ItemBasedElement> asContainer(QQuickItem* item) {
    if (isSplitterHandle(item))
        return std::make_shared<Splitter>(item);
    if (isA(item, "QQuickContainer"))
        return std::make_shared<Container>(item);
    return isA(item, "QQuickGroupBox") || isA(item, "QQuickPage") || isA(item, "QQuickToolBar")
               ? std::make_shared<Section>(item)
               : nullptr;
}

} // namespace reprise::probe::quick
