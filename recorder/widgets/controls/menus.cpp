#include "recorder/widgets/controls/menus.h"

#include "recorder/platform/qt_versions.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/phrases.h"
#include "recorder/ui/signal_watch.h"
#include "recorder/widgets/embedding.h"
#include "recorder/widgets/families.h"
#include "recorder/widgets/placement.h"
#include "recorder/widgets/toolkit.h"
#include "recorder/widgets/widget_element.h"
#include "recorder/widgets/window_tracker.h"

#include <QApplication>
#include <QMenu>
#include <QMenuBar>
#include <QToolButton>

namespace reprise::probe {
namespace {

QList<QAction*> entriesOf(const QWidget* menu) {
    QList<QAction*> actions = menu->actions();
    removeIf(actions, [](const QAction* action) {
        return action->isSeparator() || !action->isVisible() || entryText(action).isEmpty();
    });
    return actions;
}

/// An entry of a menu or a menu bar.
class Entry : public WidgetBasedElement, public MenuEntry {
public:
    Entry(QWidget* menu, QAction* action, QStringList above = {})
        : WidgetBasedElement(menu), action_(action), above_(std::move(above)) {}

    bool alive() const override {
        return WidgetBasedElement::alive() && action_ && address()->actions().contains(action_);
    }
    Identity identity() const override {
        return {address(), reinterpret_cast<std::size_t>(action_.data()), Identity::MenuEntry};
    }
    Role role() const override { return inBar() && ownMenu() ? Role::Menu : Role::MenuItem; }
    QStringList names() const override { return {entryText(action())}; }
    QString id() const override { return action()->objectName(); }
    const QObject* propertyHolder() const override { return action(); }
    QString whyHidden() const override {
        return action()->isVisible() ? WidgetBasedElement::whyHidden() : hiddenByAppPhrase;
    }

    States states() const override {
        States all;
        if (!action()->isEnabled() || !widget()->isEnabled())
            all << ElementState::Disabled;
        if (action()->isCheckable())
            all << (action()->isChecked() ? ElementState::Checked : ElementState::Unchecked);
        return all;
    }

    /// A search gives the whole path, which is what `menu` takes.
    QString note() const override {
        if (!above_.isEmpty())
            return jsonText(above_ + names()) + (action()->isEnabled() ? "" : " disabled");
        return ownMenu() && !inBar() ? withMenuNote : "";
    }

    std::optional<QStringList> values() const override {
        return ownMenu() ? elementFor(ownMenu())->values() : std::nullopt;
    }

    Elements search(const std::function<bool(const QString&)>& passes, std::size_t most) const override {
        Elements found;
        if (inBar() && ownMenu())
            collect(ownMenu(), names(), passes, found);
        found.resize(std::min(found.size(), most));
        return found;
    }

    const MenuEntry* menuEntry() const override { return this; }

    Submenu submenu() const override {
        if (!ownMenu())
            return {};
        return [menu = QPointer<QMenu>(ownMenu())] {
            return menu && menu->isVisible() ? elementFor(menu) : nullptr;
        };
    }

    Elements entriesBelow() const override {
        return ownMenu() ? elementFor(ownMenu())->menu()->entries() : Elements();
    }

    ElementPtr overflowButton() const override {
        auto* button = widget()->findChild<QToolButton*>("qt_menubar_ext_button", Qt::FindDirectChildrenOnly);
        const bool holdsIt =
            button && button->isVisible() && button->menu() && button->menu()->actions().contains(action());
        return holdsIt ? elementFor(button) : nullptr;
    }

    bool needsPointerMotion() const override { return !inBar(); }
    std::unique_ptr<SignalWatch> watchTrigger() const override {
        return std::make_unique<SignalWatch>(action(), &QAction::triggered);
    }

    QMenu* ownMenu() const { return action()->menu(); }
    QAction* action() const {
        widget();
        return action_;
    }
    bool inBar() const { return qobject_cast<QMenuBar*>(widget()); }

protected:
    QRect area() const override {
        return inBar() ? as<QMenuBar>()->actionGeometry(action()) : as<QMenu>()->actionGeometry(action());
    }

    std::function<void()> remedyToScroll() const override {
        if (inBar() || widget()->rect().contains(area()))
            return {};
        return [menu = QPointer<QMenu>(as<QMenu>()), action = action_] {
            if (menu && action)
                menu->setActiveAction(action);
        };
    }

private:
    static void collect(QMenu* menu, const QStringList& path,
                        const std::function<bool(const QString&)>& passes, Elements& found) {
        for (QAction* action : entriesOf(menu)) {
            if (passes(entryText(action)))
                found.push_back(std::make_shared<Entry>(menu, action, path));
            if (action->menu() && path.size() < Menu::deepest)
                collect(action->menu(), path + QStringList(entryText(action)), passes, found);
        }
    }

    QPointer<QAction> action_;
    QStringList above_;
};

class MenuOrBar : public WidgetElement, public Menu {
public:
    using WidgetElement::WidgetElement;

    Role role() const override { return qobject_cast<QMenuBar*>(widget()) ? Role::MenuBar : Role::Menu; }
    bool isWrapper() const override { return false; }

    const Menu* menu() const override { return this; }
    void dismiss() const override { widget()->close(); }

    Elements entries() const override {
        Elements all;
        for (QAction* action : entriesOf(widget()))
            all.push_back(std::make_shared<Entry>(widget(), action));
        return all;
    }

    Elements children(bool withHidden) const override {
        Elements all = entries();
        std::ranges::copy(elementsIn(widget(), withHidden), std::back_inserter(all));
        return all;
    }

    std::optional<QStringList> values() const override {
        QStringList texts;
        for (const QAction* action : entriesOf(widget()))
            texts << entryText(action);
        return texts;
    }

protected:
    QString title() const override {
        const auto* menu = qobject_cast<QMenu*>(widget());
        return menu ? withoutMnemonic(menu->title()) : QString();
    }
};

void addPaths(const QWidget* menu, const QStringList& above, QList<QStringList>& paths) {
    for (const QAction* action : entriesOf(menu)) {
        const QStringList path = above + QStringList(entryText(action));
        if (action->menu() && path.size() < Menu::deepest)
            addPaths(action->menu(), path, paths);
        else
            paths << path;
    }
}

const QWidget* outermostMenu(bool isPopup) {
    for (const QWidget* window : widgetToolkit().windowTracker().shown())
        if (const QWidget* menu = isPopup ? static_cast<const QWidget*>(qobject_cast<const QMenu*>(window))
                                          : window->findChild<QMenuBar*>())
            return menu;
    return nullptr;
}

} // namespace

QString entryText(const QAction* action) {
    return withoutMnemonic(action->text().section(u'\t', 0, 0)).simplified();
}

ElementPtr entryElement(QWidget* menu, QAction* action) {
    return entriesOf(menu).contains(action) ? std::make_shared<Entry>(menu, action) : nullptr;
}

ElementPtr WidgetToolkit::openMenu() {
    auto* menu = qobject_cast<QMenu*>(activePopup());
    return menu ? elementFor(menu) : nullptr;
}

Elements WidgetToolkit::menuBars() {
    Elements bars;
    for (const auto& window : windows())
        for (QMenuBar* bar : widgetOf(*window)->findChildren<QMenuBar*>())
            if (bar->window() == widgetOf(*window) && whyWidgetIsHidden(bar).isEmpty())
                bars.push_back(elementFor(bar));
    return bars;
}

QList<QStringList> WidgetToolkit::menuPaths(bool ofOpenMenu) {
    QList<QStringList> paths;
    if (const QWidget* root = outermostMenu(ofOpenMenu))
        addPaths(root, {}, paths);
    return paths;
}

ElementPtr asMenu(QWidget* widget) {
    return qobject_cast<QMenu*>(widget) || qobject_cast<QMenuBar*>(widget)
               ? std::make_shared<MenuOrBar>(widget)
               : nullptr;
}

} // namespace reprise::probe
