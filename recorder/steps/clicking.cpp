#include "recorder/steps/clicking.h"

#include "recorder/steps/attempt.h"
#include "recorder/steps/settle.h"
#include "recorder/ui/screen.h"

#include <QDeadlineTimer>

namespace reprise::probe {
namespace {

/// A QMenu or a combo's list ignores a click until the pointer has really moved, so as not to take the click
/// that opened it. A menu counts the moves, and a list wants ten pixels.
Task<> wigglePointer(Job& job, WindowPoint spot, int reach) {
    const std::function<void()> wiggle = [spot, reach] {
        for (int count = 0; count < 8; ++count)
            input::mouse({spot.window, spot.position + QPoint(1 + reach * (count % 2), 0)}, QEvent::MouseMove,
                         {});
    };
    co_await job.prepare(wiggle);
}

Task<> clickInOverflow(Job& job, const Pressable::Overflow& overflow) {
    co_await clickPlainly(job, *overflow.menuButton);
    ElementPtr entry;
    co_await job.until([&] {
        entry = overflow.entry();
        if (!entry)
            throw notActionable("the toolbar did not open the menu of the buttons that it has no room for");
        entry->requireClickable();
    });
    co_await clickElement(job, *entry);
}

Task<> holdForRepeats(Job& job, const Element& element, Click click, const steps::Click& step) {
    const std::unique_ptr<SignalWatch> fired =
        element.pressable() ? element.pressable()->watchRepeats() : nullptr;
    if (!fired)
        throw element.cannot("does not repeat while it is held. Use 'hold'");
    const int wanted = step.repeats.value_or(0);
    int seen = 0;
    const std::function<bool()> hasRepeated = [&] {
        // A long hold is no reason to time out, for as long as the button goes on repeating.
        if (std::exchange(seen, fired->count()) != fired->count())
            job.startPhase(job.request().timeout);
        return seen >= wanted;
    };
    click.mayRelease = &hasRepeated;
    co_await clickElement(job, element, click, &step.target);
    if (seen < wanted)
        throw notActionable(QString("the button was held, and repeated only %1 times").arg(seen));
}

} // namespace

WindowPoint placeToClick(const Job& job, const Element& element, const Target& place) {
    try {
        return clickablePlace(element, place);
    } catch (const Failure& failure) {
        if (failure.cause != Failure::Cause::Disabled || !element.viewItem() ||
            !job.strictness().waives(StrictRule::ClickTaken))
            throw;
    }
    const ElementPtr view = element.owner();
    const QRect around = view->bounds();
    return view->clickablePoint((element.bounds() & around).center() - around.topLeft());
}

Task<> clickAsInStep(Job& job, const Element& element, const steps::Click& step, bool isTap) {
    Click click = clickWith(step.button, step.modifiers, step.clicks());
    click.isTap = isTap;
    if (step.repeats) {
        co_await holdForRepeats(job, element, click, step);
        co_return;
    }
    const std::chrono::milliseconds hold = step.hold.value_or(std::chrono::milliseconds(0));
    std::optional<QDeadlineTimer> held;
    const std::function<bool()> hasHeld = [&] {
        if (!held) {
            held.emplace(hold.count());
            job.startPhase(hold + job.request().timeout);
        }
        return held->hasExpired();
    };
    if (step.hold)
        click.mayRelease = &hasHeld;
    co_await clickElement(job, element, click, &step.target);
}

Task<> clickAt(Job& job, const Element& element, const std::function<WindowPoint()>& aim, Click click) {
    const WindowPoint spot = aim();
    co_await job.prepare([&] { element.activateWindow(); });
    const std::shared_ptr<PressWatch> watch = element.watchPress(spot);
    co_await input::click(job, aim, click);
    co_await job.catchUp();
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

Task<> clickElement(Job& job, const Element& element, Click click, const Target* place) {
    const bool hasPlace = place && place->namesPlace();
    const std::function<WindowPoint()> aim = [&] {
        return placeToClick(job, element, hasPlace ? *place : Target());
    };
    if (const auto overflow = element.pressable() ? element.pressable()->overflow() : std::nullopt) {
        // Nothing may be opened for a button that cannot be used.
        if (element.is(ElementState::Disabled))
            throw notActionable(element.describe() + " is disabled");
        co_await clickInOverflow(job, *overflow);
        co_return;
    }
    if (const ViewItem* item = element.viewItem(); item && element.role() == Role::Cell && !hasPlace) {
        // The cell's button exists only once the cell has been scrolled into view.
        aim();
        if (const ElementPtr button = item->control({}); button && button->pressable()) {
            co_await clickElement(job, *button, click);
            co_return;
        }
    }
    if (const MenuEntry* entry = element.menuEntry(); entry && entry->needsPointerMotion()) {
        const WindowPoint spot = aim();
        co_await wigglePointer(job, spot, 1);
    } else if (element.viewItem() && screen::isPopup(*element.window())) {
        const WindowPoint spot = aim();
        co_await wigglePointer(job, spot, 20);
    }
    const Pressable* button = element.pressable();
    const std::optional<Pressable::Signals> watch = button ? button->watchClick() : std::nullopt;
    co_await clickAt(job, element, aim, click);
    // A button that moves or is disabled between press and release does not fire.
    if (watch && watch->pressed->fired() && !watch->clicked->fired() && element.alive() &&
        !button->hasMenu() && !job.strictness().waives(StrictRule::ClickTaken)) {
        const std::function<bool()> fired = [&clicked = *watch->clicked] { return clicked.fired(); };
        co_await confirm(job, element, fired, "was pressed, and did not fire on release");
    }
}

} // namespace reprise::probe
