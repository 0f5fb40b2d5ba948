#include "recorder/widgets/controls/menus.h"

#include "recorder/core/strings.h"
#include "recorder/tree/screen.h"
#include "recorder/tree/traits.h"
#include "recorder/tree/witness.h"
#include "recorder/widgets/controls/families.h"
#include "recorder/widgets/controls/signal_watch.h"
#include "recorder/widgets/desktop.h"
#include "recorder/widgets/placement.h"
#include "recorder/widgets/toolkit.h"
#include "recorder/widgets/widget_element.h"

#include <QApplication>
#include <QMenu>
#include <QMenuBar>
#include <QToolButton>

namespace reprise::probe {
namespace {

constexpr int deepestMenu = 8;

QList<QAction*> entriesOf(const QWidget* menu) {
    QList<QAction*> actions = menu->actions();
    actions.removeIf([](const QAction* action) {
        return action->isSeparator() || !action->isVisible() || entryText(action).isEmpty();
    });
    return actions;
}

/// An entry of a menu or a menu bar.
class Entry : public InWidget {
public:
    Entry(QWidget* menu, QAction* action, QStringList above = {})
        : InWidget(menu), action_(action), above_(std::move(above)) {}

    bool alive() const override {
        return InWidget::alive() && action_ && address()->actions().contains(action_);
    }
    Identity identity() const override {
        return {address(), reinterpret_cast<std::size_t>(action_.data()), 2};
    }
    QString role() const override { return inBar() && submenu() ? "menu" : "menuitem"; }
    QStringList names() const override { return {entryText(action())}; }
    QString id() const override { return action()->objectName(); }
    QString whyHidden() const override {
        return action()->isVisible() ? InWidget::whyHidden() : " by the app";
    }

    QStringList states() const override {
        QStringList all;
        if (!action()->isEnabled() || !widget()->isEnabled())
            all << "disabled";
        if (action()->isCheckable())
            all << (action()->isChecked() ? "checked" : "unchecked");
        return all;
    }

    /// A search gives the whole path, which is what `menu` takes.
    QString note() const override {
        if (!above_.isEmpty())
            return jsonText(toJson(above_ + names())) + (action()->isEnabled() ? "" : " disabled");
        return submenu() && !inBar() ? "with menu" : "";
    }

    std::optional<QStringList> values() const override {
        return submenu() ? elementFor(submenu())->values() : std::nullopt;
    }

    Elements search(const std::function<bool(const QString&)>& passes, std::size_t most) const override {
        Elements found;
        if (inBar() && submenu())
            collect(submenu(), names(), passes, found);
        found.resize(std::min(found.size(), most));
        return found;
    }

    Task<> click(Job& job, Click click, std::optional<QPoint> point) override {
        // A menu ignores a click until the pointer has really moved, lest it take the click that opened it.
        const Spot aim = spot(point);
        const std::function<void()> wiggle = [aim] {
            for (int count = 0; count < 8; ++count)
                input::mouse({aim.window, aim.position + QPoint(1 + count % 2, 0)}, QEvent::MouseMove, {});
        };
        if (!inBar())
            co_await job.prepare(wiggle);
        co_await InWidget::click(job, click, point);
    }

    QMenu* submenu() const { return action()->menu(); }
    QAction* action() const {
        widget();
        return action_;
    }
    bool inBar() const { return qobject_cast<QMenuBar*>(widget()); }
    /// The button behind which a menu bar that is too narrow keeps this entry.
    QToolButton* overflow() const {
        auto* button = widget()->findChild<QToolButton*>("qt_menubar_ext_button", Qt::FindDirectChildrenOnly);
        return button && button->isVisible() && button->menu() && button->menu()->actions().contains(action())
                   ? button
                   : nullptr;
    }

protected:
    QRect area() const override {
        return inBar() ? as<QMenuBar>()->actionGeometry(action()) : as<QMenu>()->actionGeometry(action());
    }

    std::function<void()> scrollWithin() const override {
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
            if (action->menu() && path.size() < deepestMenu)
                collect(action->menu(), path + QStringList(entryText(action)), passes, found);
        }
    }

    QPointer<QAction> action_;
    QStringList above_;
};

class Menu : public WidgetElement {
public:
    using WidgetElement::WidgetElement;

    QString role() const override { return qobject_cast<QMenuBar*>(widget()) ? "menubar" : "menu"; }
    bool isPlain() const override { return false; }

    Elements children(bool withHidden) const override {
        Elements all;
        for (QAction* action : entriesOf(widget()))
            all.push_back(std::make_shared<Entry>(widget(), action));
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

std::shared_ptr<Entry> entryIn(const QList<QWidget*>& menus, const QString& text) {
    std::vector<std::shared_ptr<Entry>> exact;
    std::vector<std::shared_ptr<Entry>> loose;
    QStringList all;
    for (QWidget* menu : menus) {
        for (QAction* action : entriesOf(menu)) {
            all << entryText(action);
            if (bareName(all.back()) == bareName(text))
                (all.back() == text ? exact : loose).push_back(std::make_shared<Entry>(menu, action));
        }
        // The menu bar of the window in front wins.
        if (!exact.empty() || !loose.empty())
            break;
    }
    const auto& found = exact.empty() ? loose : exact;
    const QString where = elementFor(menus.front())->describe();
    if (found.empty())
        throw withChoices(
            notFound(where + " has no entry " + quote(text), {"near: " + nearest(text, all).join(", ")}),
            "menuitem", text, all);
    if (found.size() > 1)
        throw ambiguous(
            where + " has several entries " + quote(text) + ". Open it, and click a menuitem with 'nth'", {});
    return found.front();
}

QList<QWidget*> menuBars() {
    QList<QWidget*> bars;
    for (const auto& window : WidgetToolkit::instance().windows())
        for (QMenuBar* bar : widgetOf(*window)->findChildren<QMenuBar*>())
            if (bar->window() == widgetOf(*window) && whyWidgetIsHidden(bar).isEmpty())
                bars << bar;
    if (bars.isEmpty())
        throw notFound("no menu bar is shown and no menu is open");
    return bars;
}

/// The paths under `menu` that lead to an entry with this text.
void addPathsTo(const QString& text, const QWidget* menu, const QStringList& above, json::array& paths) {
    for (const QAction* action : entriesOf(menu)) {
        const QStringList path = above + QStringList(entryText(action));
        if (action->menu() && path.size() < deepestMenu)
            addPathsTo(text, action->menu(), path, paths);
        else if (bareName(path.back()) == bareName(text))
            paths.push_back(toJson(path));
    }
}

const QWidget* outermostMenu(bool isPopup) {
    for (const QWidget* window : Desktop::instance()->shown())
        if (const QWidget* menu = isPopup ? static_cast<const QWidget*>(qobject_cast<const QMenu*>(window))
                                          : window->findChild<QMenuBar*>())
            return menu;
    return nullptr;
}

QMenu* openMenu() {
    return qobject_cast<QMenu*>(QApplication::activePopupWidget());
}

Task<> follow(Job& job, QStringList path, bool alreadyOpening) {
    const Click plain;
    QPointer<QWidget> menu = openMenu();
    if (alreadyOpening) {
        co_await job.until([&] {
            menu = openMenu();
            if (!menu)
                throw notActionable("the click opened no menu");
        });
    }
    for (qsizetype level = 0; level < path.size(); ++level) {
        std::shared_ptr<Entry> entry;
        const bool last = level == path.size() - 1;
        const std::function<void()> look = [&] {
            if (level == 0 && !alreadyOpening)
                menu = openMenu();
            if ((level > 0 || alreadyOpening) && (!menu || !menu->isVisible()))
                throw notActionable("the menu that holds " + quote(path[level]) + " is not open");
            entry = entryIn(menu ? QList<QWidget*>(1, menu) : menuBars(), path[level]);
            if (!last && !entry->submenu())
                throw notFound(entry->describe() + " has no submenu with " + quote(path[level + 1]));
            if (last && entry->submenu())
                throw refused(entry->describe() + " only opens a menu. Add one of its entries to 'path': " +
                              entry->values().value_or(QStringList()).join(", "));
            if (!entry->overflow())
                entry->spot(std::nullopt);
        };
        co_await job.until(look);
        if (QToolButton* button = entry->overflow()) {
            const ElementPtr more = elementFor(button);
            co_await more->openMenu(job);
            co_await follow(job, path, true);
            co_return;
        }
        witness(job, entry, "menuitem", elementFor(entry->widget())->values().value_or(QStringList()));
        // One frame is enough, of the open menu.
        if (!last)
            job.camera = {};
        const SignalWatch triggered(entry->action(), &QAction::triggered);
        menu = last ? entry->widget() : entry->submenu();
        co_await entry->click(job, plain, std::nullopt);
        if (!last)
            continue;
        // A menu hides before it triggers, and the app's own slot may not have returned yet.
        co_await job.idle();
        if (!triggered.fired() && menu && menu == openMenu())
            throw notActionable("the entry " + quote(path[level]) + " was clicked and did not trigger");
    }
}

} // namespace

QString entryText(const QAction* action) {
    return withoutMnemonic(action->text().section(u'\t', 0, 0)).simplified();
}

bool WidgetToolkit::showsMenus() {
    try {
        return openMenu() || !menuBars().isEmpty();
    } catch (const Failure&) {
        return false;
    }
}

Task<> WidgetToolkit::chooseFromMenu(Job& job, QStringList path, bool alreadyOpening) {
    std::optional<Failure> failure;
    try {
        co_await follow(job, path, alreadyOpening);
    } catch (Failure& thrown) {
        failure = std::move(thrown);
    }
    if (!failure)
        co_return;
    if (auto* choices = failure->more.if_contains("choices"))
        if (const QWidget* root = outermostMenu(alreadyOpening))
            addPathsTo(path.back(), root, {}, choices->as_object()["elsewhere"].emplace_array());
    // Leave no menu of ours in the next step's way.
    for (int level = 0; job.delivered() && openMenu() && level < deepestMenu; ++level)
        co_await job.finish([] {
            if (QMenu* menu = openMenu())
                menu->close();
        });
    throw Failure(*failure);
}

ElementPtr asMenu(QWidget* widget) {
    return qobject_cast<QMenu*>(widget) || qobject_cast<QMenuBar*>(widget) ? std::make_shared<Menu>(widget)
                                                                           : nullptr;
}

} // namespace reprise::probe
