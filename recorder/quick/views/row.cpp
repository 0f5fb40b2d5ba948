#include "recorder/quick/views/row.h"

#include "recorder/core/strings.h"
#include "recorder/quick/captions.h"
#include "recorder/tree/screen.h"

#include <QItemSelectionModel>

namespace reprise::probe::quick {
namespace {

QStringList typingRoles() {
    return {"text", "password", "spin", "date", "combo", "slider"};
}

} // namespace

std::shared_ptr<Row> rowShownIn(QQuickItem* delegate) {
    QQuickItem* view = delegate->parentItem() ? delegate->parentItem()->parentItem() : nullptr;
    if (!isA(view, "QQuickFlickable") || !asView(view) || isA(view->parentItem(), "QQuickContainer") ||
        isA(popupOf(view->parentItem()), "QQuickMenu"))
        return nullptr;
    const Rows rows(view);
    const QModelIndex cell = rows.cellOf(delegate);
    return cell.isValid() ? std::make_shared<Row>(view, cell, rows.hasHeader() ? Row::Cell : Row::Whole)
                          : nullptr;
}

std::shared_ptr<Row> rowAround(QQuickItem* item) {
    for (; item && !isLayer(item); item = item->parentItem())
        if (auto row = rowShownIn(item))
            return row;
    return nullptr;
}

Row::Row(QQuickItem* view, const QModelIndex& index, Extent extent)
    : InItem(view), index_(extent == Whole ? index.siblingAtColumn(0) : index), extent_(extent) {}

std::shared_ptr<Row> Row::pinned(QQuickItem* view, const Rows& rows, const QModelIndex& index,
                                 Extent extent) {
    auto row = std::make_shared<Row>(view, index, extent);
    if (QQuickItem* delegate = rows.delegateOf(index))
        row->pinnedTo_ = delegate;
    return row;
}

ElementPtr Row::hosting(const ItemElement& control) {
    const auto cell = control.isPlain() ? nullptr : rowAround(control.item());
    const ElementPtr first = cell && cell->extent_ == Cell ? cell->control({}) : nullptr;
    return first && first->identity() == control.identity() ? cell : nullptr;
}

bool Row::alive() const {
    if (!InItem::alive() || !index_.isValid())
        return false;
    const Rows rows(const_cast<QQuickItem*>(address()));
    return index_.model() == rows.model() &&
           (!pinnedTo_ || (*pinnedTo_ && rows.delegateOf(index_) == *pinnedTo_));
}

QStringList Row::names() const {
    const Rows rows(item());
    return {extent_ == Whole ? rows.cells(index_).join(" | ") : rows.text(index_)};
}

std::optional<QString> Row::text() const {
    const Rows rows(item());
    return rows.isTree() ? rows.text(index_) : name();
}

ElementPtr Row::control(const QStringList& roles) const {
    ElementPtr found;
    if (QQuickItem* own = delegate())
        walk(elementFor(own), false, [&](const ElementPtr& inner) {
            const bool isControl =
                !inner->isPlain() && inner->role() != "label" && inner->role() != "widget" &&
                (itemBehind(*inner) != own || inner->role() != "button") &&
                !(isA(itemBehind(*inner), "QQuickMouseArea") && itemBehind(*inner)->parentItem() == own);
            if (!found &&
                (roles.isEmpty() ? isControl : roles.contains(inner->role()) && !inner->is("readonly")))
                found = inner;
        });
    return found;
}

QStringList Row::states() const {
    const Rows rows(item());
    const QQuickItem* own = delegate();
    QStringList all;
    if (!(own ? own : item())->isEnabled())
        all << "disabled";
    const auto* selection = qobject_cast<QItemSelectionModel*>(objectOf(item(), "selectionModel"));
    if (selection ? selection->isSelected(index_) || (selection->currentIndex().siblingAtColumn(0) ==
                                                      QModelIndex(index_).siblingAtColumn(0))
                  : rows.isList() && valueOf(item(), "currentIndex").toInt() == index_.row())
        all << "selected";
    if (const ElementPtr box = control({"checkbox", "radio"}))
        all << (box->is("checked") ? "checked" : box->is("mixed") ? "mixed" : "unchecked");
    if (rows.isBranch(QModelIndex(index_).siblingAtColumn(0)))
        all << (rows.isOpen(QModelIndex(index_).siblingAtColumn(0)) ? "expanded" : "collapsed");
    return all;
}

std::optional<QStringList> Row::values() const {
    const Rows rows(item());
    return rows.isTree() && extent_ == Whole ? std::optional(rows.texts(index_, 0)) : std::nullopt;
}

QRectF Row::area() const {
    const Rows rows(item());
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

Spot Row::spot(std::optional<QPoint> point) const {
    requireReachable();
    if (delegate())
        return InItem::spot(point);
    throw notActionable(describe() + " cannot be scrolled into view",
                        [view = QPointer<QQuickItem>(item()), cell = index_] {
                            if (view && cell.isValid())
                                Rows(view).reveal(cell);
                        });
}

QString Row::sideAt(QPoint global) const {
    const QRect box = bounds();
    return global.y() < box.top() + box.height() / 4      ? "before"
           : global.y() > box.bottom() - box.height() / 4 ? "after"
                                                          : "";
}

ElementPtr Row::typingField() {
    const ElementPtr editor = control(typingRoles());
    return editor ? editor : shared_from_this();
}

Task<> Row::click(Job& job, Click click, std::optional<QPoint> point) {
    spot(point);
    const ElementPtr inner = extent_ == Cell && !point ? control({}) : nullptr;
    if (inner && !typingRoles().contains(inner->role()))
        co_await inner->click(job, click, point);
    else
        co_await InItem::click(job, click, point);
}

Task<> Row::focus(Job& job) {
    if (!is("selected"))
        co_await clickAt(job, [&] { return spot(std::nullopt); });
    const ElementPtr view = owner();
    co_await view->focus(job);
}

Task<ElementPtr> Row::openEditor(Job& job, QStringList roles) {
    spot(std::nullopt);
    const Click twice{Qt::LeftButton, 2};
    if (!control(roles))
        co_await clickAt(
            job, [&] { return spot(std::nullopt); }, twice);
    ElementPtr editor;
    co_await job.until([&] {
        editor = control(roles);
        if (!editor)
            throw notActionable(describe() + " opened no editor of the kind: " + roles.join(", "));
    });
    co_await screen::awaitRest(job);
    co_return editor;
}

Task<> Row::type(Job& job, QString text, bool /*commit*/) {
    spot(std::nullopt);
    const QString before = Rows(item()).text(index_);
    const bool opens = !control(typingRoles());
    const ElementPtr editor = co_await openEditor(job, typingRoles());
    const bool secret = editor->role() == "password";
    if (secret)
        job.amend("password", json::value("password"));
    co_await editor->type(job, text, true);
    const QString otherwise = "still shows " + quote(before) + ": the edit did not reach the model";
    co_await confirm(
        job,
        [&] {
            const QString now = Rows(item()).text(index_);
            return secret || !opens || now != before || now == text;
        },
        otherwise);
}

Task<> Row::setChecked(Job& job, bool checked) {
    spot(std::nullopt);
    const ElementPtr box = control({"checkbox", "radio"});
    if (!box)
        throw cannot("has no check box");
    co_await box->setChecked(job, checked);
}

Task<> Row::select(Job& job, QStringList item) {
    if (item.isEmpty()) {
        // What a click selects is up to each delegate, so there is nothing sure to verify.
        co_await clickAt(job, [&] { return spot(std::nullopt); });
        co_return;
    }
    const ElementPtr editor = co_await openEditor(job, QStringList("combo"));
    co_await editor->select(job, item);
}

Task<> Row::setExpanded(Job& job, bool expanded) {
    spot(std::nullopt);
    if (!is("expanded") && !is("collapsed"))
        throw cannot("is not a branch that opens");
    co_await job.deliver([&] {
        call(item(), expanded ? "expand" : "collapse", {call(item(), "rowAtIndex", {QModelIndex(index_)})});
    });
    co_await confirm(
        job, [&] { return is("expanded") == expanded; }, "did not stay that way");
}

} // namespace reprise::probe::quick
