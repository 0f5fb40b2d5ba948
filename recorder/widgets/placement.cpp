#include "recorder/widgets/placement.h"

#include "recorder/platform/web_engine.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/phrases.h"
#include "recorder/ui/scopes.h"
#include "recorder/widgets/embedding.h"
#include "recorder/widgets/toolkit.h"
#include "recorder/widgets/widget_element.h"
#include "recorder/widgets/window_tracker.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QDockWidget>
#include <QFormLayout>
#include <QGraphicsProxyWidget>
#include <QGraphicsView>
#include <QGridLayout>
#include <QGroupBox>
#include <QLabel>
#include <QMainWindow>
#include <QMdiSubWindow>
#include <QMenu>
#include <QScrollArea>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabWidget>
#include <QToolBar>
#include <QToolButton>
#include <QWizardPage>

namespace reprise::probe {
namespace {

std::function<void()> remedyToClick(QAbstractButton* button) {
    return [button = QPointer<QAbstractButton>(button)] {
        if (button)
            button->click();
    };
}

QString sectionCaption(const QWidget* widget) {
    if (const auto* box = qobject_cast<const QGroupBox*>(widget))
        return withoutMnemonic(box->title());
    if (const auto* page = qobject_cast<const QWizardPage*>(widget))
        return withoutMarkup(page->title());
    if (widget->isWindow() && !countsAsWindow(widget))
        return widget->windowTitle();
    if (qobject_cast<const QDockWidget*>(widget) || qobject_cast<const QToolBar*>(widget) ||
        qobject_cast<const QMdiSubWindow*>(widget))
        return elementFor(const_cast<QWidget*>(widget))->name();
    return {};
}

bool descendsFrom(const QWidget* window, const QWidget* ancestor) {
    for (; window; window = window->parentWidget())
        if (window == ancestor)
            return true;
    return false;
}

void listInOrder(const QLayout* layout, QHash<const QWidget*, int>& order) {
    std::vector<std::pair<std::pair<int, int>, QLayoutItem*>> items;
    const auto* grid = qobject_cast<const QGridLayout*>(layout);
    const auto* form = qobject_cast<const QFormLayout*>(layout);
    // QFormLayout::getItemPosition searches all items. The field's role also gives an item that spans its
    // row.
    for (int row = 0; form && row < form->rowCount(); ++row)
        for (const auto role : {QFormLayout::LabelRole, QFormLayout::FieldRole})
            items.emplace_back(std::pair(row, role), form->itemAt(row, role));
    for (int index = 0; !form && index < layout->count(); ++index) {
        int row = index;
        int column = 0;
        if (int span = 0; grid)
            grid->getItemPosition(index, &row, &column, &span, &span);
        items.emplace_back(std::pair(row, column), layout->itemAt(index));
    }
    std::ranges::stable_sort(items, {}, [](const auto& entry) { return entry.first; });
    order.reserve(order.size() + std::ssize(items));
    for (const auto& [place, item] : items) {
        if (item && item->widget())
            order.insert(item->widget(), static_cast<int>(order.size()));
        else if (item && item->layout())
            listInOrder(item->layout(), order);
    }
}

} // namespace

QAbstractScrollArea* areaOfViewport(const QWidget* widget) {
    auto* area = qobject_cast<QAbstractScrollArea*>(widget->parentWidget());
    return area && area->viewport() == widget ? area : nullptr;
}

QToolButton* extensionOf(const QWidget* bar) {
    return qobject_cast<const QToolBar*>(bar)
               ? bar->findChild<QToolButton*>("qt_toolbar_ext_button", Qt::FindDirectChildrenOnly)
               : nullptr;
}

QAction* overflowingAction(const QWidget* widget) {
    const auto* bar = qobject_cast<QToolBar*>(widget->parentWidget());
    const QToolButton* button = widget->isHidden() ? extensionOf(bar) : nullptr;
    // The menu has a copy of any other widget, or nothing for it.
    if (!button || button->isHidden() || (button->menu() && !qobject_cast<const QToolButton*>(widget)))
        return nullptr;
    for (QAction* action : (button->menu() ? static_cast<const QWidget*>(button->menu()) : bar)->actions())
        if (action->isVisible() && bar->widgetForAction(action) == widget)
            return action;
    return nullptr;
}

bool isDecoration(const QWidget* widget) {
    if (qobject_cast<const QLabel*>(widget))
        return false;
    const QString name = widget->objectName();
    if (name.startsWith(u"qt_"))
        for (const char* prefix :
             {"qt_scrollarea_hcontainer", "qt_scrollarea_vcontainer", "qt_dockwidget_", "qt_toolbar_ext",
              "qt_menubar_ext", "qt_qmainwindow_extended_splitter", "qt_rubberband"})
            if (name.startsWith(QLatin1String(prefix)))
                return true;
    const QLatin1String kind(widget->metaObject()->className());
    return kind == "QSizeGrip" || kind == "QFocusFrame" || kind == "QToolBarSeparator" ||
           kind == "QHeaderView" || kind == "QTableCornerButton" || isPageSurface(widget);
}

bool isShownInParent(const QWidget* widget) {
    if (!widget->isVisible())
        return widget->parentWidget()->isVisible() && overflowingAction(widget);
    // A dock behind another one's tab, or a collapsed pane, stays visible and is moved out of its parent.
    const bool movedAway =
        qobject_cast<const QDockWidget*>(widget) ||
        (qobject_cast<QSplitter*>(widget->parentWidget()) && !qobject_cast<const QSplitterHandle*>(widget));
    return !movedAway || widget->parentWidget()->rect().intersects(widget->geometry());
}

QTabWidget* tabsOfPage(const QWidget* page) {
    const auto* stack = qobject_cast<QStackedWidget*>(page->parentWidget());
    auto* tabs = stack ? qobject_cast<QTabWidget*>(stack->parentWidget()) : nullptr;
    return tabs && tabs->indexOf(const_cast<QWidget*>(page)) >= 0 ? tabs : nullptr;
}

QString titleOfTab(const QTabWidget* tabs, const QWidget* page) {
    return withoutMnemonic(tabs->tabText(tabs->indexOf(const_cast<QWidget*>(page))));
}

QString whyWidgetIsHidden(const QWidget* widget) {
    const QWidget* top = widget->window();
    if (const QGraphicsView* view = viewShowing(top)) {
        if (QString why = whyWidgetIsHidden(view); !why.isEmpty())
            return why;
        const QGraphicsProxyWidget* proxy = top->graphicsProxyWidget();
        if (!countsAsWindow(top) && (!proxy->isVisible() || isTransparent(proxy->effectiveOpacity())))
            return hiddenByAppPhrase;
    }
    if (!top->isVisible())
        return top == widget ? ": it is not open"
                             : ": its " + elementFor(const_cast<QWidget*>(top))->describe() + " is not open";
    const QWidget* outermost = nullptr;
    for (const QWidget* each = widget; each != top; each = each->parentWidget())
        if (!isShownInParent(each))
            outermost = each;
    if (!outermost)
        return {};
    if (const QTabWidget* tabs = tabsOfPage(outermost))
        return inOtherTabPhrase(titleOfTab(tabs, outermost));
    if (qobject_cast<const QDockWidget*>(outermost))
        return " in dock " + quote(sectionCaption(outermost)) +
               (outermost->isVisible() ? ". Select its tab first" : ", which is closed");
    if (outermost->isVisible())
        return " in a collapsed pane";
    const QString section = outermost == widget ? QString() : sectionCaption(outermost);
    return section.isEmpty() ? hiddenByAppPhrase : " with its section " + quote(section);
}

QWidget* blockerOf(const QWidget* window) {
    window = countedWindowOf(window);
    if (window->windowType() == Qt::Popup)
        return nullptr;
    if (QWidget* popup = activePopup())
        return popup;
    const QList<QWidget*> shown = widgetToolkit().windowTracker().shown();
    for (auto modal = shown.rbegin(); modal != shown.rend(); ++modal) {
        if (!(*modal)->isModal())
            continue;
        if (descendsFrom(window, *modal))
            return nullptr;
        const QWidget* root = *modal;
        while (root->parentWidget())
            root = root->parentWidget();
        if ((*modal)->windowModality() == Qt::ApplicationModal || descendsFrom(window, root))
            return *modal;
    }
    return nullptr;
}

QString idOf(const QWidget* widget) {
    const QString name = widget->objectName();
    return name.startsWith(u"qt_") || name.startsWith(u"__qt") ? QString() : name;
}

QStringList scopesOf(const QWidget* widget) {
    if (widget->isWindow())
        return countsAsWindow(widget) ? QStringList() : scopesInScene(widget);
    const QWidget* container = widget->parentWidget();
    QStringList tags = scopesOf(container);
    if (const QTabWidget* tabs = tabsOfPage(container))
        addScope(tags, ScopeKind::Tab, titleOfTab(tabs, container));
    addScope(tags, ScopeKind::Section, sectionCaption(container));
    addScope(tags, ScopeKind::Id, idOf(container));
    return tags;
}

void sortForReading(const QWidget* parent, QList<QWidget*>& children) {
    if (children.size() < 2)
        return;
    QHash<const QWidget*, int> order;
    if (parent->layout() && !qobject_cast<const QMainWindow*>(parent))
        listInOrder(parent->layout(), order);
    std::vector<std::pair<std::tuple<int, int, int>, QWidget*>> placed;
    placed.reserve(children.size());
    for (QWidget* child : children) {
        const int rank = order.value(child, INT_MAX);
        placed.emplace_back(
            rank == INT_MAX ? std::tuple(rank, child->y(), child->x()) : std::tuple(rank, 0, 0), child);
    }
    std::ranges::stable_sort(placed, {}, [](const auto& entry) { return entry.first; });
    std::ranges::transform(placed, children.begin(), [](const auto& entry) { return entry.second; });
}

QRect unclippedRect(const QWidget* widget) {
    QRect rect = widget->rect();
    QPoint offset;
    for (const QWidget* each = widget; !each->isWindow(); each = each->parentWidget()) {
        offset -= each->pos();
        rect &= each->parentWidget()->rect().translated(offset);
    }
    return rect;
}

std::function<void()> remedyToCollapseToolBar(QWidget* cover) {
    for (; cover; cover = cover->parentWidget())
        if (QAbstractButton* button = extensionOf(cover); button && button->isChecked())
            return remedyToClick(button);
    return {};
}

std::function<void()> remedyToReveal(QWidget* widget, const QRect& rect) {
    for (const QWidget* each = widget; !each->isWindow(); each = each->parentWidget())
        if (QToolButton* button = overflowingAction(each) ? extensionOf(each->parentWidget()) : nullptr;
            button && !button->menu() && !button->isChecked())
            return remedyToClick(button);
    bool scrolls = false;
    for (const QWidget* each = widget; !each->isWindow(); each = each->parentWidget())
        scrolls = scrolls || qobject_cast<QAbstractScrollArea*>(each->parentWidget());
    if (!scrolls || rect.isEmpty())
        return {};
    return [target = QPointer<QWidget>(widget), rect] {
        for (QPointer<QWidget> each = target; target && each && !each->isWindow();) {
            QWidget* parent = each->parentWidget();
            auto* area = qobject_cast<QScrollArea*>(parent->parentWidget());
            auto* view = qobject_cast<QAbstractItemView*>(parent->parentWidget());
            const QPointer<QWidget> content = std::exchange(each, parent);
            if (area && area->widget() == content) {
                const QPoint middle = target->mapTo(content, rect.center());
                area->ensureVisible(middle.x(), middle.y(), rect.width() / 2 + 8, rect.height() / 2 + 8);
            } else if (view && view->viewport() == parent) {
                view->scrollTo(view->indexAt(content->geometry().center()));
            }
        }
    };
}

} // namespace reprise::probe
