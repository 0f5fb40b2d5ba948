#include "recorder/steps/choosing.h"

#include "recorder/runtime/strings.h"
#include "recorder/steps/clicking.h"
#include "recorder/steps/settle.h"
#include "recorder/ui/screen.h"
#include "recorder/ui/table.h"

namespace reprise::probe {
namespace {

/// The item as the combo spells it.
QString spellingIn(const QStringList& items, const QString& item) {
    const auto loose =
        std::ranges::find_if(items, [&](const QString& each) { return matchesLoosely(each, item); });
    return items.contains(item) || loose == items.end() ? item : *loose;
}

int indexOfItem(const Element& combo, const QString& item) {
    const QStringList items = combo.values().value_or(QStringList());
    if (!items.contains(item))
        throw notFound(combo.describe() + " has no item " + quote(item), {nearestHint(item, items)});
    if (items.count(item) > 1)
        throw ambiguous(combo.describe() + " has several items " + quote(item) +
                            ". Click it, then click a 'row' of its list by number",
                        {});
    const auto index = static_cast<int>(items.indexOf(item));
    if (!combo.choosable()->isItemEnabled(index))
        throw notActionable("item " + quote(item) + " of " + combo.describe() + " is disabled");
    return index;
}

Task<> chooseWithKeys(Job& job, const Element& element, const QString& item) {
    const Choosable& combo = *element.choosable();
    co_await job.until([&] {
        if (!combo.isListOpen())
            throw notActionable(element.describe() + " did not open its list");
    });
    // With no window manager, the list's own window takes the focus.
    co_await job.prepare([&] { element.activateWindow(); });
    const std::function<QWindow*()> window = [handle = screen::handleOf(*element.window())] {
        return handle;
    };
    for (const Key& key : combo.keysToChoose(indexOfItem(element, item)))
        co_await input::press(job, window, key);
    const std::function<bool()> kept = [&] { return !combo.isListOpen() && combo.currentItem() == item; };
    co_await confirm(job, element, kept, "did not keep the item");
}

} // namespace

Task<> chooseInCombo(Job& job, const Element& element, const QString& wanted) {
    const Choosable& combo = *element.choosable();
    const QString item = spellingIn(element.values().value_or(QStringList()), wanted);
    const bool wasOpen = combo.isListOpen();
    if (!wasOpen)
        element.requireClickable();
    // An item that is missing must fail before any input, so that the step can wait for it.
    const int index = indexOfItem(element, item);
    const qsizetype count = element.rowCount().value_or(0);
    if (!wasOpen)
        co_await clickAt(job, element, [&] { return combo.arrowPoint(); });
    if (!combo.keysToChoose(index).empty()) {
        co_await chooseWithKeys(job, element, item);
        co_return;
    }

    ElementPtr row;
    co_await job.until([&] {
        // The app may fill the list anew as it opens.
        row = combo.isListOpen() ? combo.listRow(indexOfItem(element, item)) : nullptr;
        if (!row)
            throw notActionable(element.describe() + " did not open its list");
        row->requireClickable();
    });
    co_await clickElement(job, *row);
    co_await awaitTransition(job, element.toolkit());

    const bool isOpen = element.alive() && combo.isListOpen();
    // A list of check boxes stays open, and has no one current item.
    const bool isCheckList = isOpen && row->alive() && row->checkable();
    if (isOpen)
        co_await job.finish([&] { combo.closeList(); });
    const std::function<bool()> kept = [&] {
        if (isCheckList || combo.currentItem() == item)
            return true;
        // A choice of language gives the item itself another text.
        const QStringList now = element.values().value_or(QStringList());
        return now.size() == count && !now.contains(item) && now.value(index) == combo.currentItem();
    };
    co_await confirm(job, element, kept,
                     "did not keep the item. If it only triggers something, click it and then the item");
}

} // namespace reprise::probe
