#include "recorder/quick/views/view_table.h"

#include "recorder/quick/captions.h"
#include "recorder/quick/item_element.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/toolkit.h"

#include <QJSValue>

namespace reprise::probe::quick {
namespace {

constexpr int contain = 4;

/// Gives indexes to the rows of a list whose model is an array or a number.
class RowCountModel : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;
    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : count_; }
    QVariant data(const QModelIndex& /*index*/, int /*role*/) const override { return {}; }

    static RowCountModel* of(QQuickItem* view) {
        RowCountModel* counter = nullptr;
        for (QObject* child : view->children())
            counter = counter ? counter : dynamic_cast<RowCountModel*>(child);
        counter = counter ? counter : new RowCountModel(view);
        if (const int count = valueOf(view, "count").toInt(); count != counter->count_) {
            counter->beginResetModel();
            counter->count_ = count;
            counter->endResetModel();
        }
        return counter;
    }

private:
    int count_ = 0;
};

QVariant modelOf(const QObject* view) {
    QVariant model = valueOf(view, "model");
    if (model.userType() == qMetaTypeId<QJSValue>())
        model = model.value<QJSValue>().toVariant();
    return isA(model.value<QObject*>(), "QQmlDelegateModel") ? modelOf(model.value<QObject*>()) : model;
}

QString textShownBy(QQuickItem* delegate) {
    if (isA(delegate, "QQuickAbstractButton") && !textOf(delegate, "text").isEmpty())
        return textShownInstead(delegate).value_or(withoutMnemonic(textOf(delegate, "text")));
    if (const QQuickItem* text = mainTextOf(delegate))
        return shownText(text);
    QString found;
    walk(elementFor(delegate), false, [&](const ElementPtr& inner) {
        if (found.isEmpty() && !inner->isWrapper())
            found = inner->text().value_or(inner->isPassword() ? QString() : inner->name());
    });
    return found;
}

/// Each is a way to get a text for any row from the model.
std::vector<std::function<QString(int)>> readersOf(const QVariant& model) {
    std::vector<std::function<QString(int)>> readers;
    if (const auto* items = qobject_cast<QAbstractItemModel*>(model.value<QObject*>())) {
        QList<int> roles = items->roleNames().keys();
        std::sort(roles.begin(), roles.end());
        for (const int role : roles)
            readers.emplace_back(
                [items, role](int row) { return items->index(row, 0).data(role).toString(); });
    } else if (const QVariantList list = model.toList(); !list.isEmpty()) {
        readers.emplace_back([list](int row) { return list.value(row).toString(); });
        for (const auto& key : list.front().toMap().keys())
            readers.emplace_back(
                [list, key](int row) { return list.value(row).toMap().value(key).toString(); });
    }
    return readers;
}

QQuickItem* headerIn(QQuickItem* item, const QQuickItem* view) {
    if (isA(item, "QQuickHorizontalHeaderView"))
        return itemOf(item, "syncView") == view ? item : nullptr;
    QQuickItem* header = nullptr;
    for (QQuickItem* child : isA(item, "QQuickTableView") ? Items() : item->childItems())
        header = header ? header : headerIn(child, view);
    return header;
}

} // namespace

QQuickItem* mainTextOf(QQuickItem* delegate) {
    return isA(delegate, "QQuickText") ? delegate : textsIn(delegate).value(0);
}

QuickViewTable::QuickViewTable(QQuickItem* view)
    : view_(view), isList_(isA(view, "QQuickItemView")), isTree_(isA(view, "QQuickTreeView")) {
    model_ = qobject_cast<QAbstractItemModel*>(modelOf(view).value<QObject*>());
    // A DelegateModel may leave rows out.
    if (!model_ || (isList_ && model_->rowCount() != valueOf(view, "count").toInt() &&
                    isA(objectOf(view, "model"), "QQmlDelegateModel")))
        model_ = RowCountModel::of(view);
    for (int column = 0; column < (isList_ ? 1 : model_->columnCount()); ++column)
        columns_ << column;
}

QQuickItem* QuickViewTable::header() const {
    QQuickItem* around = view_->parentItem();
    return isList_ || !around ? nullptr
                              : headerIn(around->parentItem() ? around->parentItem() : around, view_);
}

QString QuickViewTable::columnTitle(int column) const {
    if (!hasHeader())
        return {};
    const QVariantList own = modelOf(header()).toList();
    return (own.isEmpty() ? model_->headerData(column, Qt::Horizontal) : own.value(column))
        .toString()
        .simplified();
}

int QuickViewTable::visualRowOf(const QModelIndex& row) const {
    return isTree_ ? call(view_, "rowAtIndex", {row}).toInt() : row.row();
}

QModelIndex QuickViewTable::rowAt(int place) const {
    return isTree_ ? call(view_, "modelIndex", {QPoint(0, place)}).toModelIndex() : model_->index(place, 0);
}

bool QuickViewTable::isOpen(const QModelIndex& row) const {
    const int place = isTree_ ? visualRowOf(row) : -1;
    return place >= 0 && call(view_, "isExpanded", {place}).toBool();
}

void QuickViewTable::eachChild(const QModelIndex& parent, const Visit& visit) const {
    for (int row = 0; row < model_->rowCount(parent) && visit(model_->index(row, 0, parent)); ++row) {
    }
}

const QMap<int, QQuickItem*>& QuickViewTable::listDelegates() const {
    if (!delegates_) {
        delegates_.emplace();
        for (QQuickItem* child : itemOf(view_, "contentItem")->childItems())
            if (const int row = rowShownBy(view_, child); row >= 0)
                delegates_->insert(row, child);
    }
    return *delegates_;
}

/// Every read of a row comes here, so it asks for the one and does not list them all.
QQuickItem* QuickViewTable::listDelegate(int row) const {
    if (delegates_)
        return delegates_->value(row);
    QQuickItem* delegate = itemFrom(view_, "itemAtIndex", {row});
    const bool isInList = delegate && delegate->parentItem() == itemOf(view_, "contentItem");
    return isInList && rowShownBy(view_, delegate) == row ? delegate : nullptr;
}

QQuickItem* QuickViewTable::delegateOf(const QModelIndex& cell) const {
    if (isList_)
        return listDelegate(cell.row());
    const int place = visualRowOf(cell.siblingAtColumn(0));
    if (place < 0 || place < valueOf(view_, "topRow").toInt() || place > valueOf(view_, "bottomRow").toInt())
        return nullptr;
    return itemFrom(view_, "itemAtCell", {QPoint(cell.column(), place)});
}

QModelIndex QuickViewTable::cellOf(QQuickItem* delegate) const {
    if (isList_)
        return model_->index(rowShownBy(view_, delegate), 0);
    for (const auto& row : rowsOnScreen())
        for (const int column : columns_)
            if (delegateOf(row.siblingAtColumn(column)) == delegate)
                return row.siblingAtColumn(column);
    return {};
}

QModelIndexList QuickViewTable::rowsOnScreen() const {
    QModelIndexList rows;
    if (isList_) {
        for (const auto& [row, delegate] : listDelegates().toStdMap())
            if (view_->boundingRect().intersects(delegate->mapRectToItem(view_, delegate->boundingRect())))
                rows << rowAt(row);
    } else if (const int top = valueOf(view_, "topRow").toInt(); top >= 0) {
        for (int place = top; place <= valueOf(view_, "bottomRow").toInt(); ++place)
            rows << rowAt(place);
    }
    rows.removeAll(QModelIndex());
    return rows;
}

QString QuickViewTable::cellText(const QModelIndex& cell) const {
    if (isList_)
        return listText(cell.row());
    QQuickItem* delegate = delegateOf(cell);
    const QString shown = delegate && (mainTextOf(delegate) || isA(delegate, "QQuickAbstractButton"))
                              ? textShownBy(delegate)
                              : QString();
    return shown.isEmpty() ? cell.data().toString() : shown;
}

QString QuickViewTable::listText(int row) const {
    if (QQuickItem* delegate = offScreen_ ? nullptr : listDelegate(row))
        return textShownBy(delegate);
    if (!offScreen_)
        learnRole();
    return offScreen_(row);
}

/// Finds the role of the model that gives what the delegates on screen show, to read the other rows by.
void QuickViewTable::learnRole() const {
    if (model_->rowCount() > 0 && !listDelegates().isEmpty()) {
        for (const auto& reader : readersOf(modelOf(view_))) {
            const auto agrees = [&](int row) { return reader(row) == textShownBy(listDelegates()[row]); };
            if (std::ranges::all_of(listDelegates().keys(), agrees)) {
                offScreen_ = reader;
                return;
            }
        }
    }
    if (!context().toolkits().onlyWatches())
        return readEveryRow();
    // Paging through the list would make the app load more rows, or mark them as read.
    QMap<int, QString> texts;
    for (const auto& [row, delegate] : listDelegates().toStdMap())
        texts[row] = textShownBy(delegate);
    knowsOnlyDelegates_ = texts.size() < model_->rowCount();
    offScreen_ = [texts](int row) { return texts.value(row); };
}

bool QuickViewTable::knowsAllTexts() const {
    if (isList_ && !offScreen_ && context().toolkits().onlyWatches())
        learnRole();
    return !knowsOnlyDelegates_;
}

/// For a text that the delegate works out itself. It pages through the list and back, between two frames.
void QuickViewTable::readEveryRow() const {
    constexpr int mostRows = 20'000;
    if (model_->rowCount() > mostRows)
        throw fatal(describeView() + " has too many rows to page through, and no role of its model is "
                                     "what they show. Name the 'row' by number");
    const QVariant x = valueOf(view_, "contentX");
    const QVariant y = valueOf(view_, "contentY");
    QStringList texts;
    for (int row = 0; row < model_->rowCount(); ++row) {
        if (!itemFrom(view_, "itemAtIndex", {row}))
            call(view_, "positionViewAtIndex", {row, 0});
        QQuickItem* delegate = itemFrom(view_, "itemAtIndex", {row});
        texts << (delegate ? textShownBy(delegate) : QString());
    }
    view_->setProperty("contentX", x);
    view_->setProperty("contentY", y);
    call(view_, "forceLayout");
    delegates_.reset();
    offScreen_ = [texts](int row) { return texts.value(row); };
}

void QuickViewTable::reveal(const QModelIndex& cell) const {
    constexpr int centre = Qt::AlignCenter;
    if (isList_) {
        call(view_, "positionViewAtIndex", {cell.row(), contain});
        return;
    }
    if (isTree_ && cell.parent().isValid())
        call(view_, "expandToIndex", {cell.siblingAtColumn(0)});
    call(view_, "forceLayout");
    call(view_, "positionViewAtCell", {QPoint(cell.column(), visualRowOf(cell.siblingAtColumn(0))), centre});
    call(view_, "forceLayout");
}

QString QuickViewTable::describeView() const {
    return elementFor(view_)->describe();
}

std::function<void()> QuickViewTable::remedyToLoadRows(const QModelIndex& parent) const {
    if (!model_->canFetchMore(parent))
        return {};
    return [model = QPointer<QAbstractItemModel>(model_), branch = QPersistentModelIndex(parent)] {
        if (model)
            model->fetchMore(branch);
    };
}

std::function<std::unique_ptr<Table>()> QuickViewTable::tableFactory() const {
    return [view = QPointer<QQuickItem>(view_)] {
        return view ? std::make_unique<QuickViewTable>(view) : nullptr;
    };
}

} // namespace reprise::probe::quick
