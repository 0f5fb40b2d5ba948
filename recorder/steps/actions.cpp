#include "recorder/steps/actions.h"

#include "formats/base/pattern.h"
#include "recorder/platform/app_timers.h"
#include "recorder/platform/wheel.h"
#include "recorder/platform/window_system.h"
#include "recorder/plugins/calls.h"
#include "recorder/plugins/plugins.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/steps/cells.h"
#include "recorder/steps/checking.h"
#include "recorder/steps/clicking.h"
#include "recorder/steps/dialogs.h"
#include "recorder/steps/dragging.h"
#include "recorder/steps/error_boxes.h"
#include "recorder/steps/keyboard.h"
#include "recorder/steps/leniency.h"
#include "recorder/steps/menus.h"
#include "recorder/steps/selecting.h"
#include "recorder/steps/settle.h"
#include "recorder/steps/touching.h"
#include "recorder/steps/typing.h"
#include "recorder/steps/windows.h"
#include "recorder/ui/durable.h"
#include "recorder/ui/expected_windows.h"
#include "recorder/ui/locate.h"
#include "recorder/ui/process_role.h"
#include "recorder/ui/screen.h"
#include "recorder/ui/waits.h"

#include <QClipboard>
#include <QGuiApplication>

namespace reprise::probe {
namespace {

// There is one `perform` for each kind of step, and none that takes any kind. So a new kind does not compile
// until it has its own.

Task<> perform(const Attempt& /*attempt*/, const steps::Expect& /*step*/) {
    co_return;
}

Task<> perform(const Attempt& /*attempt*/, const steps::Gap& step) {
    throw fatal(toQt(step.sentence()));
}

Task<> clickTarget(const Attempt& attempt, steps::Click step, bool isTap) {
    // Finding the target addresses its window, so this is asked first.
    const ElementPtr surprise = step.target.windowName().title ? nullptr : screen::unexpectedDialog();
    const ElementPtr element = attempt.locateTarget(step.target);
    if (surprise && element->role() == Role::Button && element->window()->identity() == surprise->identity())
        refuseToDismissIfError(attempt.job, *surprise);
    // No key may go down before the click is possible, since nothing is retried after input.
    if (!step.modifiers.empty())
        placeToClick(attempt.job, *element, step.target);
    const std::function<Task<>()> click = [&] { return clickAsInStep(attempt.job, *element, step, isTap); };
    co_await whileHolding(attempt.job, *element, step.modifiers, click);
}

Task<> perform(const Attempt& attempt, const steps::Click& step) {
    return clickTarget(attempt, step, false);
}

Task<> perform(const Attempt& attempt, const steps::Tap& step) {
    return clickTarget(attempt, {.target = step.target, .count = step.count, .hold = step.hold}, true);
}

Task<> perform(const Attempt& attempt, const steps::Swipe& step) {
    co_await swipeElement(attempt, step);
}

Task<> perform(const Attempt& attempt, const steps::Pinch& step) {
    co_await pinchElement(attempt, step);
}

Task<> perform(const Attempt& attempt, const steps::Hover& step) {
    const ElementPtr element = attempt.locateTarget(step.target);
    const WindowPoint spot = clickablePlace(*element, step.target);
    const std::function<void()> move = [spot, click = clickWith({}, step.modifiers)] {
        input::hover(spot, click);
    };
    // Tooltips show only in the active window.
    co_await attempt.job.prepare([&] { element->activateWindow(); });
    const std::function<Task<>()> hover = [&] { return attempt.job.deliver(move); };
    co_await whileHolding(attempt.job, *element, step.modifiers, hover);
}

Task<> deliverEach(Job& job, const std::function<void()>& input, int times) {
    for (; times > 0; --times) {
        co_await job.deliver(input);
        co_await job.idle();
    }
}

Task<> perform(const Attempt& attempt, const steps::Wheel& step) {
    const ElementPtr element = attempt.locateTarget(step.target);
    const WindowPoint spot = clickablePlace(*element, step.target);
    const int notch = step.notches > 0 ? anglePerNotch : -anglePerNotch;
    const QPoint angle = step.sideways.value_or(false) ? QPoint(notch, 0) : QPoint(0, notch);
    const std::function<void()> turn = [spot, angle, click = clickWith({}, step.modifiers)] {
        input::wheel(spot, angle, click);
    };
    co_await attempt.job.prepare([&] { element->activateWindow(); });
    const std::function<Task<>()> turnAll =
        std::bind_front(deliverEach, std::ref(attempt.job), std::cref(turn), std::abs(step.notches));
    co_await whileHolding(attempt.job, *element, step.modifiers, turnAll);
}

Task<> perform(const Attempt& attempt, const steps::Drag& step) {
    co_await dragElement(attempt, step);
}

Task<> perform(const Attempt& attempt, const steps::Drop& step) {
    co_await dropFilesOn(attempt, step);
}

Task<> perform(const Attempt& attempt, const steps::Type& step) {
    const ElementPtr element = attempt.locateTarget(step.target);
    const QString text = toQt(attempt.run.secret ? attempt.run.secret->reveal() : step.text.value_or(""));
    attempt.job.mayPressShortcut = step.commits();
    attempt.effect.begin(element);
    co_await typeInto(attempt.job, element, text, step.commits());
}

/// The window that a `press` step with no target is meant for.
ElementPtr windowForKeys(Job& job, const std::string& wanted) {
    ElementPtr window = locateWindow(wanted);
    if (const ElementPtr blocker = window->blocker(); blocker && !screen::isPopup(*blocker))
        throw screen::behind(*window, *blocker);
    // On replay the keys must wait for the same window, and not dismiss a dialog that nobody expected.
    if (wanted.empty()) {
        const WindowName name = durableWindow(*window);
        if (name.kind == WindowKind::Main || name.kind == WindowKind::Dialog ||
            (name.kind == WindowKind::Window && context().processRole().hasPeers))
            job.amendments.window = name.text();
    }
    if (!WindowName::parse(wanted).title && requireExpectedIfError(job, *window))
        job.amendments.window = dialogByTitle(*window).text();
    context().expectedWindows().add(*window);
    return window;
}

/// Has keys go to the target, or else to the window.
Task<> directKeys(const Attempt& attempt, const std::optional<Target>& target,
                  const std::string& windowName) {
    if (!target) {
        const ElementPtr window = windowForKeys(attempt.job, windowName);
        co_await attempt.job.prepare([&] { window->activateWindow(); });
        co_return;
    }
    const ElementPtr element = attempt.locateTarget(*target);
    const Click plain;
    if (target->caret)
        co_await clickElement(attempt.job, *element, plain, &*target);
    co_await focusElement(attempt.job, *element);
}

Task<> perform(const Attempt& attempt, const steps::Press& step) {
    // The host takes the keys out of a step that seems to type into a password field.
    if (step.keys.empty())
        throw refused(
            "the keys of 'press' are logged, so it cannot fill a password field. Use `type` with a 'secret'");
    co_await directKeys(attempt, step.target, step.window);
    co_await pressKeys(attempt.job, step.keys);
}

Task<> perform(const Attempt& attempt, const steps::Keys& step) {
    const ElementPtr element = step.target ? locate(attempt.refs.durable(*step.target)) : nullptr;
    // The host takes the text out of a step that seems to be for a password field.
    if (step.text.empty() || (element && element->isPassword()))
        throw refused("'keys' needs a text, which is logged, so it cannot fill a password field. Use `type` "
                      "with a 'secret'");
    const QString text = toQt(step.text);
    if (element && element->tabular())
        co_await input::awaitEndOfSearch(attempt.job);
    co_await directKeys(attempt, step.target, step.window);
    co_await typeAtCaret(attempt.job, text);
}

/// One piece of work may start the next, at once or with a timer.
Task<> awaitFollowingWork(Job& job, const steps::Wait& wait) {
    const auto deadline = wire::Clock::now() + job.request().timeout;
    while (true) {
        co_await settle(job);
        context().appTimers().endInput();
        co_await awaitTimers(job);
        context().appTimers().beginInput();
        if (!threadPoolIsBusy())
            co_return;
        if (wire::Clock::now() > deadline)
            throw fatal("waited in vain: the app's thread pool keeps getting new work");
        co_await job.until([&] { requireWaitIsOver(wait); });
    }
}

Task<> perform(const Attempt& attempt, const steps::Wait& step) {
    steps::Wait wait = step;
    wait.target = attempt.refs.durable(step.target);
    if (step.target.ref)
        attempt.job.amendments.target = wait.target;
    requireWaitIsOver(wait);
    if (wait.until == steps::WaitGoal::Idle)
        co_await awaitFollowingWork(attempt.job, wait);
}

Task<> perform(const Attempt& attempt, const steps::SetChecked& step) {
    const ElementPtr element = attempt.locateTarget(step.target);
    attempt.effect.begin(element);
    co_await setChecked(attempt.job, *element, step.turnsOn());
}

Task<> perform(const Attempt& attempt, const steps::Select& step) {
    const SelectionAim aim = aimOf(step);
    const ElementPtr element = attempt.locateTarget(aim.target);
    attempt.effect.begin(element);
    co_await selectIn(attempt.job, element, aim.item);
}

Task<> perform(const Attempt& attempt, const steps::Expand& step) {
    const ElementPtr element = attempt.locateTarget(step.target);
    co_await setExpanded(attempt.job, *element, step.opens());
}

Task<> perform(const Attempt& attempt, const steps::Menu& step) {
    attempt.job.locatesAfterInput = true;
    const ElementPtr holder = step.target ? attempt.locateTarget(*step.target) : nullptr;
    const bool isBar = holder && holder->role() == Role::MenuBar;
    // The bar of the front window is searched first.
    if (isBar)
        co_await attempt.job.prepare([&] { holder->activateWindow(); });
    else if (holder)
        co_await openMenuOf(attempt.job, *holder);
    const QStringList path = toQt(step.path);
    const MenuStart start = holder && !isBar ? MenuStart::OpeningMenu : MenuStart::OpenMenuOrBar;
    co_await chooseFromMenu(attempt.job, path, start);
}

Task<> perform(const Attempt& attempt, const steps::ContextMenu& step) {
    attempt.job.locatesAfterInput = true;
    const ElementPtr element = attempt.locateTarget(step.target);
    const Click rightClick{Qt::RightButton};
    const QStringList path = toQt(step.path);
    co_await clickElement(attempt.job, *element, rightClick, &step.target);
    co_await chooseFromMenu(attempt.job, path, MenuStart::OpeningMenu);
}

Task<> perform(const Attempt& attempt, const steps::Answer& step) {
    co_await answerDialog(attempt.job, step);
}

Task<> perform(const Attempt& attempt, const steps::ChooseFile& step) {
    const QStringList paths = toQt(textsOf(step.path));
    const QString filter = toQt(step.filter.value_or(""));
    co_await chooseFiles(attempt.job, paths, filter);
}

/// Asking for an element's spot fails with the remedy that scrolls to it, so the retries of the step do the
/// scrolling.
void requireScrolledTo(const Element& goal) {
    try {
        goal.requireClickable();
    } catch (const Failure& failure) {
        if (failure.cause != Failure::Cause::Disabled)
            throw;
    }
}

Task<> perform(const Attempt& attempt, const steps::Scroll& step) {
    const ElementPtr element = attempt.locateTarget(step.target);
    if (const auto* goal = std::get_if<Target>(&step.to)) {
        requireScrolledTo(*attempt.locateDestination(*goal));
        co_return;
    }
    const Scrollable* view = element->scrollable();
    if (!view)
        throw element->cannot("does not scroll");
    element->requireClickable();
    using enum steps::ScrollEdge;
    const auto* edge = std::get_if<steps::ScrollEdge>(&step.to);
    const Qt::Orientation orientation =
        edge && (*edge == Left || *edge == Right) ? Qt::Horizontal : Qt::Vertical;
    const int percent = edge ? (*edge == Top || *edge == Left ? 0 : 100) : std::get<int>(step.to);
    co_await attempt.job.deliver([&] { view->scrollTo(orientation, percent); });
}

Task<> perform(const Attempt& attempt, const steps::Resize& step) {
    const ElementPtr element = attempt.locateTarget(step.target);
    const QSize now = element->bounds().size();
    const QSize wanted(step.width.value_or(now.width()), step.height.value_or(now.height()));
    co_await resizeElement(attempt.job, *element, wanted);
}

Task<> perform(const Attempt& attempt, const steps::Close& step) {
    const ElementPtr element = attempt.locateTarget(step.target);
    co_await closeElement(attempt.job, *element);
}

Task<> perform(const Attempt& attempt, const steps::SetClipboard& step) {
    const QString text = toQt(step.text);
    const std::function<void()> put = [text] { QGuiApplication::clipboard()->setText(text); };
    co_await attempt.job.deliver(put);
    co_await attempt.job.until([&] {
        if (QGuiApplication::clipboard()->text() == text)
            return;
        const QString caveat = context().windowSystem().displayServer().clipboardCaveat();
        throw notActionable("the clipboard did not take the text" + (caveat.isEmpty() ? "" : ". " + caveat));
    });
}

std::string valueToRemember(const Element& element, const std::string& pattern, const Strings& known) {
    const QString own = element.readableText();
    const QString message = screen::dialogMessage(element);
    const QString shown = message.isEmpty() ? own : message;
    std::string value =
        pattern.empty() ? shown.toStdString() : Pattern(pattern).find(shown.toStdString()).value_or("");
    const bool isKnown = std::ranges::find(known, value) != known.end();
    if (value.empty() || isKnown)
        throw unmet(element.describe() + " shows " + (isKnown ? "no new value" : "nothing") + " to remember" +
                        (pattern.empty() ? "" : " that matches /" + toQt(pattern) + "/") + ": it shows " +
                        quote(shown, 300),
                    pattern, shortened(shown, 4000).toStdString());
    return value;
}

Task<> perform(const Attempt& attempt, const steps::Remember& step) {
    const ElementPtr element = attempt.locateTarget(step.target);
    attempt.job.response.result.value = readLeniently(attempt.job, [&] {
        return valueToRemember(*element, step.matches.value_or(""), attempt.run.knownValues);
    });
    co_return;
}

Task<> perform(const Attempt& attempt, const steps::Do& step) {
    const std::function<void()> work = [plugin = attempt.run.plugin, step] {
        context().plugins().runStep(plugin, step);
    };
    co_await callPlugin(attempt.job, work);
}

Task<> perform(const Attempt& attempt, const steps::Login& /*step*/) {
    const std::function<void()> work = [run = attempt.run] {
        context().plugins().login(run.plugin, run.user, run.secret.value_or(Secret()));
    };
    co_await callPlugin(attempt.job, work);
}

template <class Kind>
requires std::same_as<Kind, steps::Restart> || std::same_as<Kind, steps::Screenshot> Task<>
perform(const Attempt& /*attempt*/, const Kind& /*step*/) {
    throw refused(QString("the host carries out '%1' itself").arg(Kind::kind.name));
}

} // namespace

Task<> tryAction(const Attempt& attempt) {
    return std::visit([&](const auto& step) { return perform(attempt, step); }, attempt.run.step.action);
}

} // namespace reprise::probe
