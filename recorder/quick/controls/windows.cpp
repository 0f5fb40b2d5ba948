#include "recorder/quick/captions.h"
#include "recorder/quick/item_element.h"
#include "recorder/quick/platform_menu_bar.h"
#include "recorder/quick/toolkit.h"
#include "recorder/runtime/strings.h"

#include <QQuickWindow>

namespace reprise::probe::quick {
namespace {

class TopLevel : public ItemElement, public Closable {
public:
    using ItemElement::ItemElement;
    bool isWrapper() const override { return false; }

    const Closable* closable() const override { return this; }

    Closable::Plan planToClose() const override { return {.close = toolkit().closeFunction(*this)}; }
};

/// The root item stands for its window.
class Window : public TopLevel, public Resizable {
public:
    using TopLevel::TopLevel;
    Role role() const override {
        return scene() && (scene()->type() == Qt::Dialog || scene()->isModal()) ? Role::Dialog : Role::Window;
    }
    QString id() const override { return idOf(scene()); }
    const QObject* propertyHolder() const override { return scene(); }
    States states() const override {
        return scene() && scene()->isModal() ? States{ElementState::Modal} : States();
    }

    Elements children(bool withHidden) const override {
        Elements all = TopLevel::children(withHidden);
        if (ElementPtr bar = platformMenuBarOf(scene()))
            all.push_back(std::move(bar));
        return all;
    }

    const Resizable* resizable() const override { return this; }

    Resizable::Plan planToResize(QSize size) const override {

        return {.resize = [window = QPointer<QWindow>(scene()), size] {
            if (window && window->windowState() != Qt::WindowNoState)
                window->showNormal();
            if (window)
                window->resize(size.expandedTo(window->minimumSize()).boundedTo(window->maximumSize()));
        }};
    }

protected:
    QString title() const override { return scene() ? scene()->title() : QString(); }

private:
    QQuickWindow* scene() const { return item()->window(); }
};

/// A Popup, Menu, Dialog or Drawer.
class Layer : public TopLevel, public Menu {
public:
    using TopLevel::TopLevel;

    Role role() const override {
        return isA(popup(), "QQuickDialog")    ? Role::Dialog
               : isA(popup(), "QQuickMenu")    ? Role::Menu
               : isA(popup(), "QQuickToolTip") ? Role::ToolTip
                                               : Role::Popup;
    }
    QString id() const override { return idOf(popup()); }
    const QObject* propertyHolder() const override { return popup(); }
    States states() const override {
        return flagOf(popup(), "modal") ? States{ElementState::Modal} : States();
    }
    std::optional<QString> text() const override {
        return role() == Role::ToolTip ? std::optional(title()) : std::nullopt;
    }

    Elements children(bool withHidden) const override {
        if (role() == Role::Menu || role() == Role::ToolTip)
            return elementsFor(entriesOf(popup()), withHidden);
        Elements all = TopLevel::children(withHidden);
        const QQuickItem* header = itemOf(popup(), "header");
        std::erase_if(all, [&](const ElementPtr& child) {
            return isA(header, "QQuickText") && quickItemOf(*child) == header;
        });
        return all;
    }

    std::optional<QStringList> values() const override {
        return menu() ? std::optional(namesOf(entries())) : std::nullopt;
    }

    const Menu* menu() const override { return role() == Role::Menu ? this : nullptr; }
    Elements entries() const override { return children(false); }
    void dismiss() const override { call(popup(), "dismiss"); }

protected:
    QString title() const override {
        return isA(popup(), "QQuickToolTip") ? withoutMarkup(textOf(popup(), "text"))
                                             : withoutMnemonic(textOf(popup(), "title"));
    }

private:
    QObject* popup() const { return popupOf(item()); }
};

} // namespace

std::shared_ptr<ItemBasedElement> asWindow(QQuickItem* item) {
    if (isPopupLayer(item))
        return std::make_shared<Layer>(item);
    return isA(item, "QQuickRootItem") ? std::make_shared<Window>(item) : nullptr;
}

} // namespace reprise::probe::quick
