#include "recorder/widgets/capture/hits.h"

#include "recorder/ui/screen.h"
#include "recorder/widgets/controls/docks.h"
#include "recorder/widgets/hit_test.h"
#include "recorder/widgets/painted_parts.h"
#include "recorder/widgets/placement.h"
#include "recorder/widgets/views/item.h"
#include "recorder/widgets/views/view.h"

#include <QAbstractSpinBox>
#include <QCheckBox>
#include <QDockWidget>
#include <QHeaderView>
#include <QMainWindow>
#include <QMdiSubWindow>
#include <QTabBar>

namespace reprise::probe {
namespace {

using capture::Part;

/// Nothing for a column's header, which is an element like any other, and where there is no section.
std::optional<Hit> hitInHeader(const QHeaderView* header, QPoint global) {
    auto* view = qobject_cast<QAbstractItemView*>(header->parentWidget());
    // A header sets a cursor while the pointer is on the border of a section.
    const bool onBorder = header->testAttribute(Qt::WA_SetCursor);
    const QPoint point = header->viewport()->mapFromGlobal(global);
    if (view && onBorder && header->orientation() == Qt::Horizontal) {
        if (const int column = header->logicalIndexAt(point.x() + (header->isRightToLeft() ? 8 : -8));
            column >= 0)
            return Hit{columnElement(view, column), Part::Border};
    }
    if (view && view->model() && !onBorder && header->orientation() == Qt::Vertical) {
        if (const QModelIndex row = view->model()->index(header->logicalIndexAt(point), 0, view->rootIndex());
            row.isValid())
            return Hit{std::make_shared<Item>(view, row, Item::Row), Part::RowHeader};
    }
    return std::nullopt;
}

Hit hitOnTabBarButton(const QWidget* button, QPoint global) {
    const ElementPtr tab = elementUnder(button->parentWidget(), global);
    if (button->objectName() == "ScrollLeftButton" || button->objectName() == "ScrollRightButton")
        return {tab, Part::Decoration};
    return {tab,
            tab->role() == Role::Tab && button->inherits("CloseButton") ? Part::CloseButton : Part::Body};
}

/// Nothing where no dock's `resize` step would drag this very separator.
std::optional<Hit> hitOnSeparator(const QMainWindow* window, QPoint global) {
    // A thin separator takes presses from a little way off.
    constexpr QMargins reach(2, 2, 2, 2);
    const QPoint point = window->mapFromGlobal(global);
    if (!window->isSeparator(point))
        return std::nullopt;
    for (QDockWidget* dock : window->findChildren<QDockWidget*>(QString(), Qt::FindDirectChildrenOnly))
        for (const Qt::Orientation orientation : {Qt::Horizontal, Qt::Vertical})
            if (const auto separator = separatorOf(dock, orientation);
                separator && (separator->strip + reach).contains(point))
                return Hit{elementFor(dock), Part::Border};
    return std::nullopt;
}

/// Whether it only brings other things into view, or only resizes the window.
bool onlyReveals(QWidget* widget) {
    const QString name = widget->objectName();
    if (name == "qt_toolbar_ext_button" || name == "qt_menubar_ext_button")
        return true;
    // The button of a tray's balloon only hides it, and a replay has no balloon.
    if (qobject_cast<QAbstractButton*>(widget) && widget->window()->inherits("QBalloonTip"))
        return true;
    // The window system resizes a window, and reports that. An MDI window follows the pointer itself.
    if (widget->inherits("QSizeGrip"))
        return !enclosing<QMdiSubWindow>(widget);
    const QWidget* parent = widget->parentWidget();
    const bool isScrollBar = widget->inherits("QScrollBar") && parent && isDecoration(parent);
    return isScrollBar && !scrollsByItsOwnRules(*controlOf(widget));
}

/// For the widgets that Qt puts into others, and that are no elements.
std::optional<Hit> hitOnInnerWidget(QWidget* widget, QPoint global) {
    QWidget* parent = widget->isWindow() ? nullptr : widget->parentWidget();
    const QString name = widget->objectName();
    if (const auto* window =
            qobject_cast<QMainWindow*>(name == "qt_qmainwindow_extended_splitter" ? parent : widget))
        return hitOnSeparator(window, global);
    if (const auto* header = qobject_cast<QHeaderView*>(parent))
        return hitInHeader(header, global);
    if (qobject_cast<QTabBar*>(parent))
        return hitOnTabBarButton(widget, global);
    if (name == "qt_dockwidget_floatbutton" || name == "qt_dockwidget_closebutton")
        return Hit{elementFor(parent), name.contains("float") ? Part::FloatButton : Part::CloseButton};
    return onlyReveals(widget) ? std::optional(Hit{controlOf(widget), Part::Decoration}) : std::nullopt;
}

Part partAt(const WidgetBasedElement& element, QPoint global) {
    if (element.role() == Role::Cell && static_cast<const Item&>(element).isOnBranchArrow(global))
        return Part::BranchArrow;
    if (element.hasArrowAt(global))
        return Part::Arrow;
    return element.togglesAt(global) ? Part::CheckBox : Part::Body;
}

} // namespace

Hit hitTest(QWidget* widget, QPoint global) {
    if (std::optional<Hit> hit = hitOnInnerWidget(widget, global))
        return std::move(*hit);
    const ElementPtr element = elementUnder(widget, global);
    return {element, partAt(static_cast<const WidgetBasedElement&>(*element), global)};
}

capture::PointerTraits pointerTraitsOf(const Hit& hit, const QWidget* widget, QPoint global) {
    const auto& element = static_cast<const WidgetBasedElement&>(*hit.element);
    const QAbstractButton* button = buttonBehind(element);
    const auto* box = qobject_cast<const QCheckBox*>(button);
    return {.isButton = button != nullptr,
            .isPaintedPart = isPaintedPart(element),
            .isCanvas =
                hit.part == Part::Body && (element.isCanvasAt(widget, global) ||
                                           (widget == widgetOf(element) && stepsSoonerThanTyping(element))),
            .tabsMove = true,
            .togglesAnywhere = button != nullptr,
            .isTristate = box && box->isTristate(),
            .runsCommand = button && button->inherits("QToolButton"),
            .isInEnabledView = element.viewItem() && widget->isEnabled(),
            .isTrayItem = screen::isTrayItem(element)};
}

bool scrollsByItsOwnRules(const Element& element) {
    if (element.role() == Role::Text)
        return element.editable()->isMultiLine() && !element.textLayout();
    return element.role() == Role::Widget && element.scrollable();
}

bool stepsSoonerThanTyping(const Element& element) {
    const auto* box = qobject_cast<QAbstractSpinBox*>(widgetOf(element));
    if (!box || element.role() != Role::Spin || element.hostCell())
        return false;
    // Any other kind is the app's own, and has its own rule for when typing counts.
    const bool isStandard = box->inherits("QSpinBox") || box->inherits("QDoubleSpinBox");
    return !isStandard || !box->keyboardTracking();
}

QAbstractButton* buttonBehind(const Element& element) {
    return element.identity().kind == Identity::Whole ? qobject_cast<QAbstractButton*>(widgetOf(element))
                                                      : nullptr;
}

} // namespace reprise::probe
