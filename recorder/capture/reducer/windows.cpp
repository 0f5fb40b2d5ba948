#include "recorder/capture/reducer/rules.h"

namespace reprise::capture {
namespace {

/// For this long after its cause, a change of size may still come from the app or the window manager.
constexpr Milliseconds placingTime{1000};

bool isByPerson(const WindowResized& resized) {
    if (resized.duringInput || resized.duringStep || resized.sinceWindowsChanged < placingTime)
        return false;
    // An app resizes its windows in answer to input or to a step.
    if (resized.by == ResizedBy::Unknown)
        return resized.sinceInputOrStep >= placingTime;
    return resized.by == ResizedBy::WindowSystem;
}

} // namespace

Outcome apply(Transition& now, const PopupDismissed& /*dismissed*/) {
    return record(now, steps::Press{.keys = escapeChord, .window = popupWindow()});
}

Outcome apply(Transition& now, const WindowClosed& closed) {
    // A click on the window itself has hit its close button. A click on anything else stays a click.
    if (closed.atRelease && now.state.press && isDraftingOn(now.state, now.state.press->element)) {
        if (const ElementFacts window = closed.window(); window.id == now.state.draft.subject)
            return replaceDraft(now, steps::Close{window.target()});
    }
    if (!closed.managerHasAsked || closed.duringInput)
        return Outcome::AutomaticClose;
    return record(now, steps::Close{closed.window().target()});
}

Outcome apply(Transition& now, const WindowResized& resized) {
    if (!isByPerson(resized))
        return Outcome::AutomaticResize;
    const ElementFacts window = resized.window();
    return recordResize(now, window.id, {window.target(), resized.width, resized.height});
}

Outcome recordResize(Transition& now, ElementId element, steps::Resize resize) {
    if (isDraftingOn(now.state, element) && draftAs<steps::Resize>(now.state))
        reviseDraft(now, std::move(resize));
    else
        beginDraft(now, std::move(resize), element);
    finishDraftAfter(now, continuationDelay);
    return Outcome::Recorded;
}

} // namespace reprise::capture
