#pragma once

#include <QAbstractItemView>

// What Qt Widgets spells differently in Qt 5.15 and Qt 6. It is all inline, because the probe itself does not
// link to Qt Widgets.
namespace reprise::probe {

inline QAbstractItemDelegate* delegateFor(const QAbstractItemView* view, const QModelIndex& cell) {
#if QT_VERSION_MAJOR >= 6
    return view->itemDelegateForIndex(cell);
#else
    return view->itemDelegate(cell);
#endif
}

/// Reaches the protected function that tells what a view's cells are painted with.
struct ViewOptions : QAbstractItemView {
    static QStyleOptionViewItem of(const QAbstractItemView* view) {
#if QT_VERSION_MAJOR >= 6
        QStyleOptionViewItem option;
        (view->*&ViewOptions::initViewItemOption)(&option);
        return option;
#else
        return (view->*&ViewOptions::viewOptions)();
#endif
    }
};

} // namespace reprise::probe
