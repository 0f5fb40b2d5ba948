#include "recorder/steps/cells.h"

#include "recorder/runtime/strings.h"
#include "recorder/steps/clicking.h"
#include "recorder/steps/keyboard.h"
#include "recorder/steps/selecting.h"
#include "recorder/steps/settle.h"
#include "recorder/steps/typing.h"
#include "recorder/ui/screen.h"

namespace reprise::probe {
namespace {

/// What is known of a cell before an edit, since the edit may take the cell away.
struct CellBeforeEdit {
    ElementPtr view;
    Target place;
    QString text;
    bool keepsValueInControl = false;
};

/// Nothing if the cell will not tell whether the edit has worked.
std::optional<CellBeforeEdit> noteBeforeEdit(const Element& cell, ViewItem::Editor kind) {
    cell.requireClickable();
    const ViewItem& item = *cell.viewItem();
    if (!item.textShowsEdit(kind))
        return std::nullopt;
    return CellBeforeEdit{cell.owner(), item.cellPlace(), item.cellText(), item.keepsValueInControl()};
}

Task<> makeEditGesture(Job& job, const Element& cell, ViewItem::EditGesture gesture) {
    const Click twice{Qt::LeftButton, 2};
    switch (gesture) {
    case ViewItem::EditGesture::Click:
        co_await clickPlainly(job, cell);
        break;
    case ViewItem::EditGesture::DoubleClick:
        co_await clickPlainly(job, cell, twice);
        break;
    case ViewItem::EditGesture::EditKey:
        co_await sendKeys(job, cell, input::keysNamed("F2"));
        break;
    case ViewItem::EditGesture::CallEdit:
        co_await job.deliver([&] { cell.viewItem()->edit(); });
        break;
    }
    co_await job.idle();
}

Task<> commitEditor(Job& job, const Element& cell, const Element& editor) {
    if (!editor.alive() || !editor.whyHidden().isEmpty())
        co_return;
    const ViewItem::CommitGesture gesture = cell.viewItem()->commitGesture(editor);
    if (gesture == ViewItem::CommitGesture::Enter)
        co_await sendKeys(job, editor, input::keysNamed("Enter"));
    else if (gesture == ViewItem::CommitGesture::LeaveEditor)
        co_await job.finish([&] { cell.viewItem()->leaveEditor(); });
}

bool isSameNumber(const QString& stored, const QString& entered) {
    bool isNumber = false;
    const double number = entered.toDouble(&isNumber);
    return isNumber && stored.toDouble() == number;
}

QString editLost(const CellBeforeEdit& before) {
    return "still shows " + quote(before.text) + ": the edit did not reach the model";
}

/// For a view that the app has filled anew after the edit, perhaps with what it had before.
void requireChangeInRefilledView(const CellBeforeEdit& before) {
    ElementPtr successor;
    try {
        successor = before.view->part(before.place);
        if (successor->text() != before.text)
            return;
    } catch (const Failure&) {
        // The edit has changed what the row is named by.
        return;
    }
    throw notActionable(successor->describe() + u' ' + editLost(before));
}

/// A model may write a value in its own way, so only another number, or a text that has lost characters,
/// counts.
bool holdsOtherValue(const ViewItem& cell, const QString& entered) {
    const QString stored = cell.storedText();
    if (cell.cellText() == entered || stored == entered || isSameNumber(stored, entered))
        return false;
    bool wasNumber = false;
    bool isNumber = false;
    const double wanted = entered.toDouble(&wasNumber);
    const double found = stored.toDouble(&isNumber);
    // The model may round, or keep in cents or as a fraction what the cell shows as it was typed.
    if (wasNumber && isNumber) {
        const double lastDigit = std::pow(10, -stored.section(u'.', 1).size());
        const bool isShown = cell.cellText() != stored && containsAsSubsequence(cell.cellText(), entered);
        return std::abs(found - wanted) > lastDigit / 2 && !isShown;
    }
    return !stored.isEmpty() && stored.size() < entered.trimmed().size() &&
           containsAsSubsequence(entered, stored);
}

Task<> verifyEdit(Job& job, const Element& cell, const Element& editor, const CellBeforeEdit& before,
                  const QString& entered) {
    const std::function<bool()> reachedModel = [&] {
        const QString now = cell.viewItem()->cellText();
        if (now == entered)
            return true;
        remarkShown(job, now);
        const QString stored = cell.viewItem()->storedText();
        return now != before.text || stored == entered || isSameNumber(stored, entered) ||
               (before.keepsValueInControl && editor.alive() && editor.whyHidden().isEmpty());
    };
    co_await confirm(job, cell, reachedModel, editLost(before));
    if (!cell.alive() && before.view->alive() && !before.view->blocker() && before.text != entered)
        co_await job.until([&] { requireChangeInRefilledView(before); });
}

} // namespace

Task<ElementPtr> openCellEditor(Job& job, const Element& cell, ViewItem::Editor kind) {
    const ViewItem& item = *cell.viewItem();
    const Roles roles = ViewItem::rolesOf(kind);
    cell.requireClickable();
    ElementPtr editor = item.control(roles);
    if (editor)
        co_return editor;
    const std::vector<ViewItem::EditGesture> gestures = item.editGestures(kind);
    for (const ViewItem::EditGesture gesture : gestures) {
        co_await makeEditGesture(job, cell, gesture);
        if (item.hasOpenEditor())
            break;
    }
    co_await job.until([&] {
        editor = item.control(roles);
        if (!editor)
            throw notActionable(cell.describe() +
                                " opened no editor of the kind: " + enumTexts(roles).join(", "));
    });
    co_await awaitTransition(job, cell.toolkit());
    co_return editor;
}

Task<> typeIntoCell(Job& job, const Element& cell, const QString& text) {
    const auto before = noteBeforeEdit(cell, ViewItem::Editor::Text);
    const ElementPtr editor = co_await openCellEditor(job, cell, ViewItem::Editor::Text);
    const bool isPassword = editor->isPassword();
    co_await typeInto(job, editor, text, false);
    co_await commitEditor(job, cell, *editor);
    // What the cell of a password shows says nothing about the edit.
    if (before && !isPassword)
        co_await verifyEdit(job, cell, *editor, *before, text);
    if (before && !isPassword && !before->keepsValueInControl && cell.isReachable() &&
        holdsOtherValue(*cell.viewItem(), text))
        job.breach(underRule(StrictRule::TypedValue,
                             notActionable(cell.describe() +
                                           " ended up with another value than was typed: it shows " +
                                           quote(cell.viewItem()->cellText()))));
}

bool keptByCell(const Element& cell, const QString& typed) {
    const ViewItem& item = *cell.viewItem();
    return !cell.isReachable() || item.hasOpenEditor() || !holdsOtherValue(item, typed);
}

Task<> chooseInCell(Job& job, const Element& cell, const QStringList& item) {
    const auto before = noteBeforeEdit(cell, ViewItem::Editor::Choice);
    const ElementPtr editor = co_await openCellEditor(job, cell, ViewItem::Editor::Choice);
    co_await selectIn(job, editor, item);
    co_await commitEditor(job, cell, *editor);
    if (before)
        co_await verifyEdit(job, cell, *editor, *before, item.back());
}

Task<> setExpanded(Job& job, const Element& row, bool expanded) {
    const ViewItem* item = row.viewItem();
    if (!item)
        throw row.cannot("is not a branch. Name a tree and an 'item'");
    if (!item->canExpand())
        throw row.cannot("is not a branch that opens");
    row.requireClickable();
    if (!row.is(ElementState::Expanded) && !row.is(ElementState::Collapsed))
        throw notActionable(row.describe() + " has nothing under it");
    co_await job.deliver([&] { item->setExpanded(expanded); });
    const std::function<bool()> reached = [&] { return row.is(ElementState::Expanded) == expanded; };
    co_await confirm(job, row, reached, "did not stay that way");
}

} // namespace reprise::probe
