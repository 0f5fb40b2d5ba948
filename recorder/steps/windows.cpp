#include "recorder/steps/windows.h"

#include "recorder/platform/drag.h"

#include "recorder/steps/clicking.h"
#include "recorder/steps/settle.h"
#include "recorder/ui/toolkit.h"

namespace reprise::probe {
namespace {

/// The popup or dialog to close next. An app whose main window is a dialog keeps that.
ElementPtr nextToClose() {
    const ElementPtr main = screen::mainWindow();
    for (const auto& window : screen::windows())
        if (screen::isPopup(*window) ||
            (window->role() == Role::Dialog && (!main || window->identity() != main->identity())))
            return window;
    return nullptr;
}

} // namespace

Task<> closeElement(Job& job, const Element& element) {
    if (!element.closable())
        throw element.cannot("cannot be closed. Name a window, dialog, dock, MDI window or tab");
    element.requireReachable();
    const Closable::Plan plan = element.closable()->planToClose();
    if (plan.button) {
        co_await clickElement(job, *plan.button);
        co_await confirm(job, element, plan.isClosed, "stayed open");
        co_return;
    }
    co_await job.deliver(plan.close);
    co_await awaitTransition(job, element.toolkit());
    co_await confirm(job, element, plan.isClosed, "refused to close");
}

Task<> resizeElement(Job& job, const Element& element, QSize size) {
    if (!element.resizable())
        throw element.cannot("cannot be resized. Name a window, a dock or a column, or drag a splitter");
    element.requireReachable();
    const Resizable::Plan plan = element.resizable()->planToResize(size);
    // A window that fills the screen stays so.
    if (element.bounds().size() == size)
        co_return;
    if (plan.resize) {
        co_await job.deliver(plan.resize);
    } else {
        const std::function<WindowPoint()> from = [&] { return plan.dragFrom; };
        const std::function<WindowPoint()> to = [&] { return plan.dragTo; };
        const Click plain;
        co_await input::drag(job, from, to, plain);
    }
    co_await job.idle();
    co_await job.until([&] {
        if (const QSize now = element.bounds().size(); now != size)
            throw notActionable(element.describe() +
                                QString(" stays %1 by %2").arg(now.width()).arg(now.height()));
    });
}

Task<> closePopupsAndDialogs(Job& job) {
    constexpr int mostWindows = 32;
    for (int count = 0; nextToClose(); ++count) {
        const ElementPtr window = nextToClose();
        // Closing is a person's Escape. Forcing an answer could be taken for a Yes.
        const std::function<void()> close = window->toolkit().closeFunction(*window);
        co_await job.deliver(close);
        co_await awaitRest(job);
        const ElementPtr next = nextToClose();
        if (next && ((window->alive() && next->identity() == window->identity()) || count == mostWindows))
            throw fatal(screen::describeBlocker(*next) + " will not close. Answer it, then reset again");
    }
}

} // namespace reprise::probe
