// What steps do to an Item: selecting, checking, unfolding and editing.
#include "recorder/core/strings.h"
#include "recorder/tree/screen.h"
#include "recorder/widgets/views/item.h"

#include <QTreeView>

namespace reprise::probe {
namespace {

QStringList typingRoles() {
    return {"text", "password", "spin", "date", "combo", "slider"};
}

} // namespace

ElementPtr Item::typingField() {
    const ElementPtr editor = control(typingRoles());
    return editor ? editor : shared_from_this();
}

Task<> Item::click(Job& job, Click click, std::optional<QPoint> point) {
    spot(point);
    const ElementPtr inner = extent_ == Cell && !point ? control({}) : nullptr;
    if (inner && widgetOf(*inner)->inherits("QAbstractButton"))
        co_await inner->click(job, click, point);
    else
        co_await InWidget::click(job, click, point);
}

Task<> Item::focus(Job& job) {
    if (view()->currentIndex() != cell())
        co_await clickAt(job, [&] { return spot(std::nullopt); });
    const ElementPtr whole = owner();
    if (!control(typingRoles()))
        co_await whole->focus(job);
}

Task<> Item::select(Job& job, QStringList item) {
    if (!item.isEmpty()) {
        const Before before = remember();
        const ElementPtr editor = co_await openEditor(job, QStringList("combo"));
        co_await editor->select(job, item);
        co_await commitEdit(job, editor, before, item.back());
        co_return;
    }
    spot(std::nullopt);
    // In this mode a click would take it out of the selection.
    if (view()->selectionMode() == QAbstractItemView::MultiSelection && is("selected"))
        co_return;
    co_await clickAt(job, [&] { return spot(std::nullopt); });
    const bool selects = view()->selectionMode() != QAbstractItemView::NoSelection;
    co_await confirm(
        job, [&] { return selects ? is("selected") : view()->currentIndex().siblingAtColumn(0) == row(); },
        "was clicked and did not become selected");
}

Task<> Item::setChecked(Job& job, bool checked) {
    if (checkableCell().isValid()) {
        const auto box = std::make_shared<Item>(view(), checkableCell(), Cell);
        co_await box->toggle(
            job, [&] { return box->spotIn(box->checkBox()); }, checked);
        co_return;
    }
    const QStringList roles{"checkbox", "radio", "button"};
    // An editor may have a reset button beside its box, so a button counts only if it is there already.
    const QStringList wanted = control({}) ? roles : roles.first(2);
    const ElementPtr editor = co_await openEditor(job, wanted);
    co_await editor->setChecked(job, checked);
}

Task<> Item::setExpanded(Job& job, bool expanded) {
    const QPointer<QTreeView> tree = Grid(view()).tree();
    if (!tree || !tree->itemsExpandable())
        throw cannot("is not a branch that opens");
    spot(std::nullopt);
    if (!is("expanded") && !is("collapsed"))
        throw notActionable(describe() + " has nothing under it");
    const std::function<void()> unfold = [tree, branch = QPersistentModelIndex(row()), expanded] {
        if (tree)
            tree->setExpanded(branch, expanded);
    };
    co_await job.deliver(unfold);
    co_await confirm(
        job, [&] { return tree->isExpanded(row()) == expanded; }, "did not stay that way");
}

Item::Before Item::remember() const {
    spot(std::nullopt);
    return {owner(), std::make_shared<Item>(view(), cell(), Cell)->partTarget(), Grid(view()).text(cell())};
}

Task<ElementPtr> Item::openEditor(Job& job, QStringList roles) {
    spot(std::nullopt);
    if (const ElementPtr open = control(roles))
        co_return open;
    if (!cell().flags().testFlag(Qt::ItemIsEditable))
        throw notActionable(describe() + " cannot be edited");
    co_await clickAt(job, [&] { return spot(std::nullopt); });
    co_await job.idle();
    // Some views edit on one click. For the others, use a gesture that the view offers a person.
    if (!view()->indexWidget(cell())) {
        const auto triggers = view()->editTriggers();
        const Click twice{Qt::LeftButton, 2};
        if (triggers.testFlag(QAbstractItemView::DoubleClicked))
            co_await clickAt(
                job, [&] { return spot(std::nullopt); }, twice);
        else if (triggers.testFlag(QAbstractItemView::EditKeyPressed))
            co_await sendKeys(job, input::keysNamed("F2"));
        else if (triggers != QAbstractItemView::NoEditTriggers)
            co_await job.deliver([&] { view()->edit(cell()); });
        co_await job.idle();
    }
    ElementPtr editor;
    co_await job.until([&] {
        editor = control(roles);
        if (!editor)
            throw notActionable(describe() + " opened no editor of the kind: " + roles.join(", "));
    });
    co_return editor;
}

Task<> Item::commitEdit(Job& job, ElementPtr editor, const Before& was, QString entered) {
    const QString& before = was.text;
    const bool inItsOwnWidget =
        !alive() || !cell().flags().testFlag(Qt::ItemIsEditable) || !cell().data().isValid();
    if (editor->alive() && editor->whyHidden().isEmpty() && !screen::isPopup(*screen::frontWindow()) &&
        editor->is("focused")) {
        // Enter is a line break in some editors; leaving the editor commits in all of them.
        if (widgetOf(*editor)->inherits("QAbstractScrollArea") || editor->role() == "combo" ||
            editor->role() == "slider")
            co_await job.finish([&] { view()->setFocus(Qt::OtherFocusReason); });
        else
            co_await sendKeys(job, input::keysNamed("Enter"));
    }
    const std::function<bool()> reached = [&] {
        const QString now = Grid(view()).text(cell());
        const QString stored = cell().data(Qt::EditRole).toString();
        if (now != entered && editor->alive() && editor->role() == "password")
            return true;
        if (now != entered)
            job.remarks["shows"] = now.left(200).toStdString();
        bool isNumber = false;
        const double number = entered.toDouble(&isNumber);
        return now != before || now == entered || stored == entered ||
               (isNumber && stored.toDouble() == number) ||
               (inItsOwnWidget && editor->alive() && editor->whyHidden().isEmpty());
    };
    const QString otherwise = "still shows " + quote(before) + ": the edit did not reach the model";
    co_await confirm(job, reached, otherwise);
    if (alive() || !was.view->alive() || was.view->blocker())
        co_return;
    // The app has filled the view anew, perhaps with what it had before.
    co_await job.until([&] {
        ElementPtr successor;
        try {
            successor = was.view->part(was.place);
        } catch (const Failure&) {
            return;
        }
        if (before != entered && successor->text() == before)
            throw notActionable(successor->describe() + u' ' + otherwise);
    });
}

Task<> Item::type(Job& job, QString text, bool /*commit*/) {
    const Before before = remember();
    const ElementPtr editor = co_await openEditor(job, typingRoles());
    if (editor->role() == "password")
        job.amend("password", json::value("password"));
    co_await editor->type(job, text, false);
    co_await commitEdit(job, editor, before, text);
}

} // namespace reprise::probe
