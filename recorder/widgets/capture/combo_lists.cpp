#include "recorder/widgets/capture/combo_lists.h"

#include "recorder/capture/recorder.h"
#include "recorder/widgets/capture/file_dialogs.h"
#include "recorder/widgets/completions.h"
#include "recorder/widgets/embedding.h"
#include "recorder/widgets/hit_test.h"
#include "recorder/widgets/views/item.h"

#include <QApplication>

namespace reprise::probe {

bool ComboListWatch::takesInputTo(const QWidget* widget) {
    used_ = comboOfList(widget->window());
    return used_;
}

void ComboListWatch::inputBegan() {
    QComboBox* combo = comboOfList(activePopup());
    if (!combo || fileDialogAround(combo))
        return;
    QAbstractItemView* view = combo->view();
    const QPoint point = view->viewport()->mapFromGlobal(input_.global);
    const bool isClick = input_.type == QEvent::MouseButtonRelease && used_ == combo &&
                         view->viewport()->rect().contains(point);
    const QModelIndex index = isClick ? view->indexAt(point) : view->currentIndex();
    const bool isSpace = input_.type == QEvent::KeyPress && input_.key == Qt::Key_Space &&
                         index.data(Qt::CheckStateRole).isValid();
    if ((!isClick && !isSpace) || !index.flags().testFlag(Qt::ItemIsEnabled))
        return;
    const Item row(view, index, Item::Row);
    Target target =
        Target{.role = row.owner()->role(), .window = capture::popupWindow()}.withPartOf(row.partTarget());
    // Only its box may toggle a row, and only its arrow opens a branch.
    if (const QPoint inRow = input_.global - row.bounds().topLeft(); isClick)
        target.point = Point{inRow.x(), inRow.y()};
    click_ = capture::ChoiceClicked{std::move(target), isSpace};
}

void ComboListWatch::hidden(const QWidget* window) {
    QComboBox* combo = comboOfList(window);
    if (!combo)
        return;
    click_.reset();
    used_.clear();
    const QWidget* viewport = combo->view()->viewport();
    const QModelIndex index = combo->view()->currentIndex();
    const bool chooses = input_.type == QEvent::MouseButtonRelease
                             ? viewport->rect().contains(viewport->mapFromGlobal(input_.global))
                             : isEnter(input_.key);
    if (chooses && index.flags().testFlag(Qt::ItemIsEnabled))
        recorder_.report(recorder_.facts().choiceIn(controlOf(combo), index.data().toString(), index.row()));
    else if (input_.exists())
        recorder_.report(capture::ComboListLeft{});
}

void ComboListWatch::inputHandled() {
    if (const auto click = std::exchange(click_, std::nullopt))
        recorder_.report(*click);
}

} // namespace reprise::probe
