#include "recorder/quick/platform_menu_bar.h"

#include "recorder/quick/item_element.h"
#include "recorder/quick/meta.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/phrases.h"

#include <QQmlEngine>
#include <QQmlExpression>
#include <QQmlListReference>
#include <QQuickWindow>

namespace reprise::probe::quick {
namespace {

/// A bar is declared in its window, or in a Loader there. A search of the whole scene would slow every step.
QObject* findPlatformMenuBar(const QObject* parent, int depth) {
    for (QObject* child : parent->children()) {
        if (QLatin1String(child->metaObject()->className()).contains(QLatin1String("MenuBar")) &&
            (isA(child, "QQuickLabsPlatformMenuBar") || isA(child, "QQuickPlatformMenuBar")))
            return child;
        if (QObject* inner = depth > 1 ? findPlatformMenuBar(child, depth - 1) : nullptr)
            return inner;
    }
    return nullptr;
}

/// The bar or one of its menus. It has no place on the screen, and is in the window of `root`.
class UndrawnMenuPart : public ItemBasedElement {
public:
    UndrawnMenuPart(QQuickItem* root, QObject* object) : ItemBasedElement(root), object_(object) {}

    bool alive() const override { return ItemBasedElement::alive() && object_; }
    Identity identity() const override { return {object_.data(), 0, Identity::MenuEntry}; }
    QString id() const override { return idOf(object()); }
    QString className() const override { return object()->metaObject()->className(); }
    const QObject* propertyHolder() const override { return object(); }
    QRect bounds() const override { return {ItemBasedElement::bounds().topLeft(), QSize(0, 0)}; }

    WindowPoint clickablePoint(std::optional<QPoint> /*point*/) const override {
        throw cannot("is not drawn, so it cannot be clicked. Use `menu`");
    }

protected:
    QObject* object() const {
        item();
        return object_;
    }

private:
    QPointer<QObject> object_;
};

class PlatformMenu : public UndrawnMenuPart, public MenuEntry {
public:
    using UndrawnMenuPart::UndrawnMenuPart;

    Role role() const override { return Role::Menu; }
    QStringList names() const override { return {withoutMnemonic(textOf(object(), "title"))}; }
    States states() const override {
        return flagOf(object(), "enabled") ? States() : States{ElementState::Disabled};
    }

    std::optional<QStringList> values() const override {
        QStringList texts;
        const QQmlListReference items(object(), "items");
        for (int index = 0; index < items.count(); ++index)
            if (flagOf(items.at(index), "visible") && !flagOf(items.at(index), "separator"))
                texts << withoutMnemonic(textOf(items.at(index), "text"));
        return texts;
    }

    const MenuEntry* menuEntry() const override { return this; }
    Submenu submenu() const override {
        return [] { return ElementPtr(); };
    }

    std::function<void()> openFunction() const override {
        requireReachable();
        requireEnabled();
        // Its `open` takes its arguments from JavaScript, so the meta-object system cannot call it.
        return [menu = QPointer<QObject>(object())] {
            if (menu && qmlContext(menu))
                QQmlExpression(qmlContext(menu), menu, "this.open()").evaluate();
        };
    }
};

class PlatformMenuBar : public UndrawnMenuPart, public Menu {
public:
    using UndrawnMenuPart::UndrawnMenuPart;

    Role role() const override { return Role::MenuBar; }
    QStringList names() const override { return {}; }
    States states() const override { return {}; }
    QString note() const override { return "not drawn, with the menus " + jsonText(namesOf(entries())); }
    std::optional<QStringList> values() const override { return namesOf(entries()); }

    const Menu* menu() const override { return this; }

    Elements entries() const override {
        Elements all;
        const QQmlListReference menus(object(), "menus");
        for (int index = 0; index < menus.count(); ++index)
            if (flagOf(menus.at(index), "visible"))
                all.push_back(std::make_shared<PlatformMenu>(item(), menus.at(index)));
        return all;
    }
};

} // namespace

ElementPtr platformMenuBarOf(QQuickWindow* window) {
    constexpr int deepest = 4;
    if (!window || flagOf(objectOf(window, "menuBar"), "visible"))
        return nullptr;
    QObject* bar = findPlatformMenuBar(window, deepest);
    return bar ? std::make_shared<PlatformMenuBar>(window->contentItem(), bar) : nullptr;
}

} // namespace reprise::probe::quick
