#include "recorder/steps/checking.h"

#include "recorder/steps/cells.h"
#include "recorder/steps/clicking.h"
#include "recorder/steps/settle.h"

namespace reprise::probe {
namespace {

Task<> toggle(Job& job, const Element& box, bool checked) {
    const std::optional<Checkable> before = box.checkable();
    if (!before)
        throw box.cannot("cannot be checked. Use `click`");
    // Apps often let other buttons of an exclusive group be turned off, so those get their click.
    if (!checked && box.role() == Role::Radio && before->exclusive && before->state == Qt::Checked)
        throw box.cannot("cannot be turned off. Check another option of its group");
    box.requireClickable();
    const Qt::CheckState wanted = checked ? Qt::Checked : Qt::Unchecked;
    if (before->state == wanted)
        co_return;

    co_await clickPlainly(job, box);
    co_await job.idle();
    // A box with three states may need a second click, to pass through or to go on from the mixed state.
    if (const std::optional<Checkable> now = box.isReachable() ? box.checkable() : std::nullopt;
        now && now->state != wanted &&
        (now->state == Qt::PartiallyChecked || before->state == Qt::PartiallyChecked))
        co_await clickPlainly(job, box);
    const std::function<bool()> reached = [&] {
        const std::optional<Checkable> now = box.checkable();
        return now && now->state == wanted;
    };
    const QString otherwise =
        QString("was clicked and did not become ") + (checked ? "checked" : "unchecked");
    co_await confirm(job, box, reached, otherwise);
}

} // namespace

Task<> setChecked(Job& job, const Element& element, bool checked) {
    if (!element.viewItem()) {
        co_await toggle(job, element, checked);
        co_return;
    }
    ElementPtr box = element.viewItem()->checkBox();
    if (!box)
        box = co_await openCellEditor(job, element, ViewItem::Editor::CheckBox);
    co_await toggle(job, *box, checked);
}

} // namespace reprise::probe
