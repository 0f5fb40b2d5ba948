#include "recorder/steps/selecting.h"

#include "recorder/runtime/strings.h"
#include "recorder/steps/cells.h"
#include "recorder/steps/checking.h"
#include "recorder/steps/choosing.h"
#include "recorder/steps/clicking.h"
#include "recorder/steps/leniency.h"
#include "recorder/steps/note_target.h"
#include "recorder/steps/settle.h"
#include "recorder/steps/typing.h"
#include "recorder/ui/fingerprints.h"

namespace reprise::probe {
namespace {

const QString& onlyItem(const Element& element, const QStringList& item) {
    if (item.size() != 1)
        throw refused("selecting in " + element.describe() + " needs one 'item'");
    return item.front();
}

QString stayedUnselected(const Element& element) {
    if (element.role() == Role::Tab)
        return "was clicked and did not become the current tab";
    return element.pressable() ? "was clicked and did not open its page"
                               : "was clicked and did not become selected";
}

Task<> selectItself(Job& job, const Element& element) {
    const Selectable& selectable = *element.selectable();
    const std::function<bool()> isSelected = [&] { return selectable.isSelected().value_or(true); };
    if (const ElementPtr area = selectable.stackedIn()) {
        area->requireClickable();
        co_await job.prepare([&] { element.activateWindow(); });
        co_await job.deliver([&] { selectable.raise(); });
        co_await confirm(job, element, isSelected, "did not come to the front");
        co_return;
    }
    element.requireClickable();
    if (selectable.clickDeselects())
        co_return;
    const QString otherwise = stayedUnselected(element);
    co_await clickPlainly(job, element);
    co_await confirm(job, element, isSelected, otherwise);
    const std::function<void()> requireSelection = [&] {
        if (const QString why = element.isReachable() ? selectable.whyNothingIsSelected() : QString();
            !why.isEmpty())
            throw underRule(StrictRule::Selected, notActionable(element.describe() + u' ' + why));
    };
    co_await job.untilUnlessLenient(StrictRule::Selected, requireSelection);
}

Elements pagesCalled(const Element& container, const QString& title) {
    return bestNamed(container.paged()->pages(), title);
}

ElementPtr findSubWindow(const Element& area, const QString& title) {
    const Elements found = pagesCalled(area, title);
    if (found.empty())
        throw notFound(area.describe() + " has no window " + quote(title),
                       {nearestHint(title, area.values().value_or(QStringList()))});
    if (found.size() > 1)
        throw ambiguous("several windows have that title. Name one with the role 'subwindow' and 'nth'", {});
    return found.front();
}

ElementPtr findTab(Job& job, const Element& bar, const QString& title) {
    const Elements found = pagesCalled(bar, title);
    const QStringList names = bar.values().value_or(QStringList());
    if (found.empty())
        throw withChoices(
            notFound(bar.describe() + " has no tab " + quote(title), {nearestHint(title, names)}),
            wire::ChoiceKind::Tab, title, names);
    if (found.size() > 1)
        throw ambiguous(
            "several tabs are called " + quote(title) + ". Name one with the role 'tab' and 'nth'", {});
    noteTarget(job, found.front(), Role::Tab, names);
    return found.front();
}

/// The page or row of the element that the item names, or the element itself if it has neither.
ElementPtr findItem(Job& job, const ElementPtr& element, const QStringList& item) {
    if (element->paged())
        return element->role() == Role::Mdi ? findSubWindow(*element, item.value(0))
                                            : findTab(job, *element, onlyItem(*element, item));
    if (element->tabular()) {
        if (item.isEmpty())
            throw refused("selecting in " + element->describe() +
                          " needs an 'item', or a 'row' in the target");
        return findLeniently(job, [&] { return element->part({.item = toStd(item)}); });
    }
    if (element->role() == Role::Tab && !item.isEmpty())
        throw refused(element->describe() +
                      " is one tab. Leave out 'item', or name the tab bar with the role 'tabs'");
    return element;
}

} // namespace

Task<> selectIn(Job& job, const ElementPtr& element, const QStringList& item) {
    if (element->choosable())
        co_await chooseInCombo(job, *element, onlyItem(*element, item));
    else if (element->adjustable())
        co_await typeInto(job, element, item.value(0), false);
    else if (element->viewItem() && !item.isEmpty())
        co_await chooseInCell(job, *element, item);
    else if (const ElementPtr found = findItem(job, element, item); found->selectable())
        co_await selectItself(job, *found);
    else if (element->pressable() && element->checkable() && item.isEmpty())
        co_await setChecked(job, *element, true);
    else
        throw element->cannot("has nothing to select. Name a combo, list, table, tree or tab");
}

SelectionAim aimOf(const steps::Select& step) {
    Target target = step.target;
    QStringList item = toQt(textsOf(step.item));
    // People say "the tab" for the bar too. With an id that is the bar, and without one the item is the tab's
    // name.
    if (target.role == Role::Tab && !target.name && !target.ref && item.size() == 1) {
        if (target.id)
            target.role = Role::Tabs;
        else
            target.name = item.takeFirst().toStdString();
    }
    return {target, item};
}

} // namespace reprise::probe
