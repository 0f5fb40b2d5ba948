#include "recorder/steps/clicking.h"

#include "recorder/steps/settle.h"

namespace reprise::probe {
namespace {

/// A QMenu ignores a click until the pointer has really moved, so as not to take the click that opened it.
Task<> wigglePointer(Job& job, WindowPoint spot) {
    const std::function<void()> wiggle = [spot] {
        for (int count = 0; count < 8; ++count)
            input::mouse({spot.window, spot.position + QPoint(1 + count % 2, 0)}, QEvent::MouseMove, {});
    };
    co_await job.prepare(wiggle);
}

} // namespace

Task<> clickAt(Job& job, const Element& element, const std::function<WindowPoint()>& aim, Click click) {
    const WindowPoint spot = aim();
    co_await job.prepare([&] { element.activateWindow(); });
    const std::shared_ptr<PressWatch> watch = element.watchPress(spot);
    co_await input::click(job, aim, click);
    const QString why = watch && element.alive() ? watch->whyMissed() : QString();
    if (why.isEmpty())
        co_return;
    const Failure failure = notActionable(element.describe() + u' ' + why);
    job.breach(watch->hadNoEffect() ? failure : underRule(StrictRule::ClickTaken, failure));
}

Task<> clickPlainly(Job& job, const Element& element, Click click) {
    const std::function<WindowPoint()> aim = [&] { return element.clickablePoint(std::nullopt); };
    co_await clickAt(job, element, aim, click);
}

Task<> clickElement(Job& job, const Element& element, Click click, std::optional<QPoint> point) {
    const std::function<WindowPoint()> aim = [&] { return element.clickablePoint(point); };
    if (const ViewItem* item = element.viewItem(); item && element.role() == Role::Cell && !point) {
        // The cell's button exists only once the cell has been scrolled into view.
        aim();
        if (const ElementPtr button = item->control({}); button && button->pressable()) {
            co_await clickElement(job, *button, click);
            co_return;
        }
    }
    if (const MenuEntry* entry = element.menuEntry(); entry && entry->needsPointerMotion()) {
        const WindowPoint spot = aim();
        co_await wigglePointer(job, spot);
    }
    const Pressable* button = element.pressable();
    const std::optional<Pressable::Signals> watch = button ? button->watchClick() : std::nullopt;
    co_await clickAt(job, element, aim, click);
    // A button that moves or is disabled between press and release does not fire.
    if (watch && watch->pressed->fired() && !watch->clicked->fired() && element.alive() &&
        !button->hasMenu()) {
        const std::function<bool()> fired = [&clicked = *watch->clicked] { return clicked.fired(); };
        co_await confirm(job, element, fired, "was pressed, and did not fire on release");
    }
}

} // namespace reprise::probe
