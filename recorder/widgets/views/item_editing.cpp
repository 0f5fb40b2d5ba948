#include "recorder/ui/screen.h"
#include "recorder/widgets/views/item.h"

#include <QTreeView>

namespace reprise::probe {
namespace {

/// A cell that is clicked on the check box which the view paints for it.
class PaintedCheckBox final : public Item {
public:
    using Item::Item;

protected:
    QRect clickArea() const override { return checkBoxRect(); }
};

} // namespace

std::optional<bool> Item::isSelected() const {
    if (view()->selectionMode() == QAbstractItemView::NoSelection)
        return view()->currentIndex().siblingAtColumn(0) == row();
    return is(ElementState::Selected);
}

QString Item::whyNothingIsSelected() const {
    return is(ElementState::Selected) ? "" : "was clicked, and its view selects nothing. Use `click`";
}

bool Item::clickDeselects() const {
    return view()->selectionMode() == QAbstractItemView::MultiSelection && is(ElementState::Selected);
}

ElementPtr Item::control(const Roles& roles) const {
    return ItemViewTable(view()).control(cell(), roles);
}

ElementPtr Item::checkBox() const {
    if (checkableCell().isValid())
        return std::make_shared<PaintedCheckBox>(view(), checkableCell(), Cell);
    requireClickable();
    // An editor may have a reset button beside its box, so a button counts only here, before any editor is
    // opened.
    return control({Role::CheckBox, Role::Radio, Role::Button});
}

std::vector<ViewItem::EditGesture> Item::editGestures(Editor /*kind*/) const {
    if (!cell().flags().testFlag(Qt::ItemIsEditable))
        throw notActionable(describe() + " cannot be edited");
    // Some views edit on one click. For the others, use a gesture that the view offers a person.
    const auto triggers = view()->editTriggers();
    if (triggers.testFlag(QAbstractItemView::DoubleClicked))
        return {EditGesture::Click, EditGesture::DoubleClick};
    if (triggers.testFlag(QAbstractItemView::EditKeyPressed))
        return {EditGesture::Click, EditGesture::EditKey};
    if (triggers != QAbstractItemView::NoEditTriggers)
        return {EditGesture::Click, EditGesture::CallEdit};
    return {EditGesture::Click};
}

ViewItem::CommitGesture Item::commitGesture(const Element& editor) const {
    if (screen::isPopup(*screen::frontWindow()) || !editor.is(ElementState::Focused))
        return CommitGesture::None;
    // Enter is a line break in some editors, and means nothing to others. Leaving the editor commits in all
    // of them.
    const bool takesEnter = !editor.scrollable() && !editor.choosable() && !editor.adjustable();
    return takesEnter ? CommitGesture::Enter : CommitGesture::LeaveEditor;
}

bool Item::keepsValueInControl() const {
    return !cell().flags().testFlag(Qt::ItemIsEditable) || !cell().data().isValid();
}

bool Item::canExpand() const {
    const QTreeView* tree = ItemViewTable(view()).tree();
    return tree && tree->itemsExpandable();
}

} // namespace reprise::probe
