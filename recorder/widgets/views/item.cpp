#include "recorder/widgets/views/item.h"

#include "recorder/platform/library.h"
#include "recorder/platform/qt_widgets_versions.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/text_reading.h"
#include "recorder/widgets/embedding.h"
#include "recorder/widgets/families.h"
#include "recorder/widgets/placement.h"
#include "recorder/widgets/views/delegate_text.h"

#include <QHeaderView>
#include <QStyle>
#include <QStyleOptionViewItem>
#include <QTableView>
#include <QTreeView>

namespace reprise::probe {

Item::Item(QAbstractItemView* view, const QModelIndex& index, Extent extent)
    : WidgetBasedElement(view), index_(extent == Row ? index.siblingAtColumn(0) : index), extent_(extent) {}

bool Item::alive() const {
    return WidgetBasedElement::alive() && index_.isValid() &&
           index_.model() == static_cast<const QAbstractItemView*>(address())->model();
}

QModelIndex Item::cell() const {
    const ItemViewTable grid(view());
    if (extent_ == Cell)
        return index_;
    // A cell with text stands for the row. A click on one with only an icon or a check box may toggle that.
    if (grid.text(row(), grid.itemColumn()).isEmpty())
        for (const int column : grid.columns())
            if (!grid.text(row(), column).isEmpty())
                return row().siblingAtColumn(column);
    return row().siblingAtColumn(grid.itemColumn());
}

QModelIndex Item::checkableCell() const {
    const ItemViewTable grid(view());
    for (const int column : extent_ == Cell ? QList<int>{index_.column()} : grid.columns())
        if (row().siblingAtColumn(column).data(Qt::CheckStateRole).isValid())
            return row().siblingAtColumn(column);
    return {};
}

QStringList Item::names() const {
    return {ItemViewTable(view()).label(index_, extent_ == Cell)};
}

std::optional<QString> Item::text() const {
    const ItemViewTable grid(view());
    if (extent_ == Row && !grid.isNested(row()))
        return name();
    return grid.text(cell());
}

std::optional<QString> Item::paintedText() const {
    const ItemViewTable grid(view());
    TextReading& reading = context().textReading();
    if (reading.fromModel || (extent_ == Row && grid.columns().size() > 1))
        return std::nullopt;
    const QStringList painted = paintedTexts(view(), cell());
    const QString own = grid.text(cell()).simplified();
    const QString all = painted.join(u' ').simplified();
    // A delegate may paint a second line, a count or a badge beside the cell's own text, or only its first
    // line.
    const bool showsOwn = painted.size() > 1 ? all.contains(own) && !own.isEmpty() : all == own;
    if (painted.isEmpty() || showsOwn || (grid.text(cell()).contains(u'\n') && own.startsWith(all)) ||
        all.endsWith(u'…'))
        return std::nullopt;
    reading.delegateDiffered = true;
    return all;
}

States Item::states() const {
    const ItemViewTable grid(view());
    const ElementPtr inner = control({});
    States all;
    if (!view()->isEnabled() || !cell().flags().testFlag(Qt::ItemIsEnabled) ||
        (inner && extent_ == Cell && inner->is(ElementState::Disabled)))
        all << ElementState::Disabled;
    if (view()->selectionModel() && view()->selectionModel()->isSelected(cell()))
        all << ElementState::Selected;
    if (const QModelIndex box = checkableCell(); box.isValid()) {
        const int state = box.data(Qt::CheckStateRole).toInt();
        all << (state == Qt::Checked     ? ElementState::Checked
                : state == Qt::Unchecked ? ElementState::Unchecked
                                         : ElementState::Mixed);
    } else if (const auto state = inner ? checkStateOf(*inner) : std::nullopt) {
        all << *state;
    }
    if (grid.isBranch(row()))
        all << (grid.tree()->isExpanded(row()) ? ElementState::Expanded : ElementState::Collapsed);
    if (extent_ == Cell && !cell().flags().testFlag(Qt::ItemIsEditable))
        all << ElementState::ReadOnly;
    return all;
}

QVariantMap Item::otherProperties() const {
    const auto data = [this](int role, const QVariant& unset = QString()) {
        const QVariant value = cell().data(role);
        return value.isValid() ? value : unset;
    };
    const QFont font = data(Qt::FontRole, QFont()).value<QFont>().resolve(view()->font());
    return {{"background", data(Qt::BackgroundRole)}, {"font", font},
            {"foreground", data(Qt::ForegroundRole)}, {"icon", data(Qt::DecorationRole)},
            {"statusTip", data(Qt::StatusTipRole)},   {"toolTip", data(Qt::ToolTipRole)}};
}

QString Item::note() const {
    const ItemViewTable grid(view());
    const QModelIndex parent = row().parent();
    return parent == view()->rootIndex()
               ? QString()
               : "in " + jsonText(shortened(grid.text(parent, grid.itemColumn()), 40));
}

QString Item::describe() const {
    return ItemViewTable(view()).describe(index_, extent_ == Cell);
}

void Item::report(wire::ElementInfo& result, RowRange /*rows*/) const {
    const ItemViewTable grid(view());
    if (extent_ == Cell || !grid.header())
        return;
    Cells& content = result.content.emplace();
    for (const int column : grid.columns())
        content[grid.columnKey(column).toStdString()] = grid.text(row(), column).toStdString();
}

QStringList Item::scopes() const {
    return scopesOf(surface());
}

QString Item::whyHidden() const {
    const ItemViewTable grid(view());
    for (QModelIndex level = row(); level.isValid(); level = level.parent())
        if (grid.isHidden(level))
            return " by its view";
    return WidgetBasedElement::whyHidden();
}

Target Item::partTarget() const {
    return ItemViewTable(view()).name(index_, extent_ == Cell);
}

ElementPtr Item::wholeRow() const {
    return std::make_shared<Item>(view(), row(), Row);
}

std::optional<QStringList> Item::values() const {
    const ItemViewTable grid(view());
    if (!grid.tree() || extent_ == Cell)
        return std::nullopt;
    return grid.texts(row(), grid.itemColumn());
}

bool Item::isMoving() const {
    // An animated tree ignores the mouse while a branch opens, and tells that only through a protected
    // member.
    struct Access : QAbstractItemView {
        static bool isAnimating(const QAbstractItemView* view) {
            return (view->*&Access::state)() == AnimatingState;
        }
    };
    return Access::isAnimating(view());
}

QRect Item::area() const {
    QRect rect = view()->visualRect(cell());
    const ItemViewTable grid(view());
    if (extent_ == Row)
        for (const int column : grid.columns())
            rect |= view()->visualRect(row().siblingAtColumn(column));
    return rect;
}

QRect Item::checkBoxRect() const {
    QStyleOptionViewItem option;
    option.initFrom(view());
    option.rect = view()->visualRect(checkableCell());
    option.features = QStyleOptionViewItem::HasCheckIndicator | QStyleOptionViewItem::HasDisplay;
    option.text = ItemViewTable(view()).text(checkableCell());
    return view()->style()->subElementRect(QStyle::SE_ItemViewItemCheckIndicator, &option, view());
}

bool Item::togglesAt(QPoint global) const {
    return checkableCell().flags().testFlag(Qt::ItemIsUserCheckable) &&
           checkBoxRect().contains(surface()->mapFromGlobal(global));
}

bool Item::isCanvasAt(const QWidget* /*hit*/, QPoint global) const {
    // A delegate of the app's own may paint buttons. So may a view, in the indentation.
    const QAbstractItemDelegate* delegate = delegateFor(view(), cell());
    return (delegate && !isOfQtClass(delegate) && !togglesAt(global)) ||
           (!bounds().contains(global) && !isOfQtClass(view()));
}

WindowPoint Item::clickablePoint(std::optional<QPoint> point) const {
    if (!point)
        return WidgetBasedElement::clickablePoint(point);
    requireClickable();
    // The indentation before a cell belongs to it.
    const QPoint spot = pointInWidget(surface(), bounds().topLeft() + *point);
    if (surface()->rect().contains(spot) && reaches(spot, surface()))
        return clickablePointIn({spot, QSize(1, 1)});
    if (surface()->rect().contains(pointInWidget(surface(), pointWithin(bounds(), *point))))
        return WidgetBasedElement::clickablePoint(point);
    throw outOfView([view = QPointer<QAbstractItemView>(view()), index = QPersistentModelIndex(cell())] {
        if (view && index.isValid())
            view->scrollTo(index);
    });
}

WindowPoint Item::subControlPoint(SubControl part) const {
    const auto* table = qobject_cast<QTableView*>(view());
    const QHeaderView* header = table ? table->verticalHeader() : nullptr;
    if (part != SubControl::Header || !header || header->isHidden())
        return WidgetBasedElement::subControlPoint(part);
    const QRect section(0, header->sectionViewportPosition(row().row()), header->width(),
                        header->sectionSize(row().row()));
    if (header->viewport()->rect().contains(section.center()))
        return clickablePointOf(header->viewport(), section.center());
    throw outOfView(remedyToScroll());
}

QString Item::tooltip() const {
    return withoutMarkup(cell().data(Qt::ToolTipRole).toString());
}

std::optional<steps::DropSide> Item::sideAt(QPoint global) const {
    // As QAbstractItemView decides it.
    const QRect box = bounds();
    const int margin = std::clamp(qRound(box.height() / 5.5), 2, 12);
    const bool onEdge = global.y() - box.top() < margin || box.bottom() - global.y() < margin;
    if (!view()->acceptDrops() || (!onEdge && cell().flags().testFlag(Qt::ItemIsDropEnabled)))
        return {};
    return global.y() < box.center().y() ? steps::DropSide::Before : steps::DropSide::After;
}

bool Item::isOnBranchArrow(QPoint global) const {
    const ItemViewTable grid(view());
    if (!grid.isBranch(row()) || cell().column() != grid.itemColumn())
        return false;
    const QRect rect = view()->visualRect(cell());
    const int x = surface()->mapFromGlobal(global).x();
    const int before = view()->isRightToLeft() ? x - rect.right() : rect.left() - x;
    return before > 0 && before <= grid.tree()->indentation();
}

QRect Item::clickArea() const {
    QRect rect = view()->visualRect(cell());
    if (extent_ == Cell && checkableCell() == cell() && ItemViewTable(view()).text(cell()).isEmpty())
        return checkBoxRect();
    if (checkableCell() == cell() && !ItemViewTable(view()).text(cell()).isEmpty()) {
        const QRect box = checkBoxRect();
        if (view()->isRightToLeft())
            rect.setRight(std::max(box.left() - 2, rect.left()));
        else
            rect.setLeft(std::min(box.right() + 2, rect.right()));
    }
    return rect;
}

bool Item::reaches(QPoint point, QWidget* hit) const {
    const QModelIndex under = view()->indexAt(point);
    return WidgetBasedElement::reaches(point, hit) &&
           (extent_ == Cell ? under == index_ || view()->visualRect(under) == view()->visualRect(index_)
                            : under.siblingAtColumn(0) == row());
}

std::function<void()> Item::remedyToScroll() const {
    const QRect rect = view()->visualRect(cell());
    const QRect seen = rect & surface()->rect();
    const bool enough = !seen.isEmpty() &&
                        seen.height() >= std::min(rect.height(), surface()->height()) / 2 &&
                        seen.width() >= std::min({rect.width(), surface()->width(), 40}) / 2;
    if (enough)
        return {};
    return [view = QPointer<QAbstractItemView>(view()), index = QPersistentModelIndex(cell())] {
        QList<QPersistentModelIndex> branches;
        for (QModelIndex parent = index.parent(); parent.isValid(); parent = parent.parent())
            branches.prepend(parent);
        for (const auto& branch : branches)
            if (auto* tree = qobject_cast<QTreeView*>(view);
                tree && tree->itemsExpandable() && branch.isValid())
                tree->expand(branch);
        if (view && index.isValid())
            view->scrollTo(index);
    };
}

ElementPtr cellHosting(const Element& control) {
    if (control.rowCount() && control.role() != Role::Combo)
        return nullptr;
    for (QWidget* editor = widgetOf(control); !editor->isWindow(); editor = editor->parentWidget()) {
        auto* view = qobject_cast<QAbstractItemView*>(editor->parentWidget()->parentWidget());
        if (!view || view->viewport() != editor->parentWidget())
            continue;
        for (const QModelIndex& index : {view->currentIndex(), view->indexAt(editor->geometry().center())}) {
            const ElementPtr first =
                view->indexWidget(index) == editor ? ItemViewTable(view).control(index, {}) : nullptr;
            if (first && first->identity() == control.identity())
                return std::make_shared<Item>(view, index, Item::Cell);
        }
    }
    return nullptr;
}

} // namespace reprise::probe
