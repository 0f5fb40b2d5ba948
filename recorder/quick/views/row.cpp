#include "recorder/quick/views/row.h"

#include "recorder/quick/captions.h"
#include "recorder/quick/press_watch.h"
#include "recorder/runtime/strings.h"

#include <QItemSelectionModel>

namespace reprise::probe::quick {

ElementPtr rowShownIn(QQuickItem* delegate) {
    QQuickItem* view = delegate->parentItem() ? delegate->parentItem()->parentItem() : nullptr;
    if (!isA(view, "QQuickFlickable") || !asView(view) || isA(view->parentItem(), "QQuickContainer") ||
        isA(popupOf(view->parentItem()), "QQuickMenu"))
        return nullptr;
    const QuickViewTable rows(view);
    const QModelIndex cell = rows.cellOf(delegate);
    return cell.isValid() ? std::make_shared<Row>(view, cell, rows.hasHeader() ? Row::Cell : Row::Whole)
                          : nullptr;
}

ElementPtr rowAround(QQuickItem* item) {
    for (; item && !isPopupLayer(item); item = item->parentItem())
        if (auto row = rowShownIn(item))
            return row;
    return nullptr;
}

Row::Row(QQuickItem* view, const QModelIndex& index, Extent extent)
    : ItemBasedElement(view), index_(extent == Whole ? index.siblingAtColumn(0) : index), extent_(extent) {}

std::shared_ptr<Row> Row::pinned(QQuickItem* view, const QuickViewTable& rows, const QModelIndex& index,
                                 Extent extent) {
    auto row = std::make_shared<Row>(view, index, extent);
    if (QQuickItem* delegate = rows.delegateOf(index))
        row->pinnedTo_ = delegate;
    return row;
}

ElementPtr cellHosting(const Element& control) {
    const ElementPtr cell = control.isWrapper() ? nullptr : rowAround(quickItemOf(control));
    const ElementPtr first = cell && cell->role() == Role::Cell ? cell->viewItem()->control({}) : nullptr;
    return first && first->identity() == control.identity() ? cell : nullptr;
}

bool Row::alive() const {
    if (!ItemBasedElement::alive() || !index_.isValid())
        return false;
    const QuickViewTable rows(const_cast<QQuickItem*>(address()));
    return index_.model() == rows.model() &&
           (!pinnedTo_ || (*pinnedTo_ && rows.delegateOf(index_) == *pinnedTo_));
}

QStringList Row::names() const {
    return {QuickViewTable(item()).label(index_, extent_ == Cell)};
}

std::optional<QString> Row::text() const {
    const QuickViewTable rows(item());
    // In a TreeView even a row that is not nested reads as its item. Stored checks expect that text.
    return rows.isTree() ? rows.text(index_) : name();
}

QString Row::whyUnseen() const {
    // A list is often filtered by hiding its delegates.
    const QQuickItem* own = delegate();
    return own && item()->isVisible() && !own->isVisible() ? "has a delegate that is hidden"
                                                           : ItemBasedElement::whyUnseen();
}

ElementPtr Row::control(const Roles& roles) const {
    ElementPtr found;
    if (QQuickItem* own = delegate())
        walk(elementFor(own), false, [&](const ElementPtr& inner) {
            const bool isControl =
                !inner->isWrapper() && inner->role() != Role::Label && inner->role() != Role::Widget &&
                (quickItemOf(*inner) != own || inner->role() != Role::Button) &&
                !(isA(quickItemOf(*inner), "QQuickMouseArea") && quickItemOf(*inner)->parentItem() == own);
            if (!found &&
                (roles.isEmpty() ? isControl
                                 : roles.contains(inner->role()) && !inner->is(ElementState::ReadOnly)))
                found = inner;
        });
    return found;
}

States Row::states() const {
    const QuickViewTable rows(item());
    const QQuickItem* own = delegate();
    States all;
    if (!(own ? own : item())->isEnabled())
        all << ElementState::Disabled;
    const auto* selection = qobject_cast<QItemSelectionModel*>(objectOf(item(), "selectionModel"));
    if (selection ? selection->isSelected(index_) || (selection->currentIndex().siblingAtColumn(0) ==
                                                      QModelIndex(index_).siblingAtColumn(0))
                  : rows.isList() && valueOf(item(), "currentIndex").toInt() == index_.row())
        all << ElementState::Selected;
    if (const ElementPtr box = control(rolesOf(Editor::CheckBox)))
        all << checkStateOf(*box).value_or(ElementState::Unchecked);
    if (rows.isBranch(QModelIndex(index_).siblingAtColumn(0)))
        all << (rows.isOpen(QModelIndex(index_).siblingAtColumn(0)) ? ElementState::Expanded
                                                                    : ElementState::Collapsed);
    return all;
}

QString Row::whyNothingIsSelected() const {
    const auto isMarked = [](const QQuickItem* each) {
        return flagOf(each, "highlighted") || flagOf(each, "checked") || flagOf(each, "selected") ||
               flagOf(each, "current");
    };
    const QQuickItem* own = delegate();
    if (!own || is(ElementState::Selected) || isMarked(own))
        return {};
    // An app may keep its selection anywhere. Only a view that marks another row, or a delegate that ignores
    // clicks, is proof.
    const bool marksAnother = objectOf(item(), "selectionModel") || objectOf(item(), "highlight") ||
                              std::ranges::any_of(liveChildren(own->parentItem()), isMarked);
    if (marksAnother)
        return "was clicked and did not become selected";
    return reactsToClicks(item()) ? "" : "was clicked, and nothing in its view reacts to that";
}

std::optional<QStringList> Row::values() const {
    const QuickViewTable rows(item());
    return rows.isTree() && extent_ == Whole ? std::optional(rows.texts(index_, 0)) : std::nullopt;
}

QRectF Row::area() const {
    const QuickViewTable rows(item());
    QRectF rect;
    for (const int column : extent_ == Whole ? rows.columns() : QList<int>{index_.column()})
        if (const QQuickItem* each = rows.delegateOf(QModelIndex(index_).siblingAtColumn(column)))
            rect |= each->mapRectToScene(each->boundingRect());
    return rect;
}

/// On its text, which is clear of a branch's arrow and of the controls beside it.
QRectF Row::clickArea() const {
    const QRectF whole = surface()->mapRectToScene(surface()->boundingRect());
    const QQuickItem* text = mainTextOf(surface());
    const QRectF label = text ? text->mapRectToScene(text->boundingRect()) & whole : QRectF();
    return label.isEmpty() ? whole : label;
}

WindowPoint Row::clickablePoint(std::optional<QPoint> point) const {
    requireReachable();
    if (delegate())
        return ItemBasedElement::clickablePoint(point);
    throw outOfView([view = QPointer<QQuickItem>(item()), cell = index_] {
        if (view && cell.isValid())
            QuickViewTable(view).reveal(cell);
    });
}

std::optional<steps::DropSide> Row::sideAt(QPoint global) const {
    const QRect box = bounds();
    if (global.y() < box.top() + box.height() / 4)
        return steps::DropSide::Before;
    if (global.y() > box.bottom() - box.height() / 4)
        return steps::DropSide::After;
    return std::nullopt;
}

Target Row::cellPlace() const {
    const QuickViewTable rows(item());
    // Naming a list's row by its text may page through the whole list, which destroys its delegates.
    return rows.isList() ? Target{.row = index_.row() + 1} : rows.name(index_, true);
}

bool Row::textShowsEdit(Editor kind) const {
    // A control that is always there holds the value itself. A row of a list reads as its caption, and only a
    // field stands in for that.
    return !control(rolesOf(kind)) && (kind == Editor::Text || QuickViewTable(item()).hasHeader());
}

ElementPtr Row::checkBox() const {
    // The delegate exists only while the row is in view.
    requireClickable();
    return control(rolesOf(Editor::CheckBox));
}

std::vector<ViewItem::EditGesture> Row::editGestures(Editor kind) const {
    if (kind == Editor::CheckBox)
        throw cannot("has no check box");
    return {EditGesture::DoubleClick};
}

ViewItem::CommitGesture Row::commitGesture(const Element& editor) const {
    // Choosing in a combo and moving a slider have told the app already.
    const bool isChosen = editor.choosable() && editor.entered() == editor.choosable()->currentItem();
    return isChosen || editor.role() == Role::Slider ? CommitGesture::None : CommitGesture::Enter;
}

void Row::setExpanded(bool expanded) const {
    call(item(), expanded ? "expand" : "collapse", {call(item(), "rowAtIndex", {QModelIndex(index_)})});
}

} // namespace reprise::probe::quick
