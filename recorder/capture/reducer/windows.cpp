#include "recorder/capture/reducer/rules.h"

namespace reprise::capture {
namespace {

/// For this long after a window has opened, the window manager may still be placing it.
constexpr Milliseconds placingTime{1000};

} // namespace

Outcome apply(Transition& now, const PopupDismissed& /*dismissed*/) {
    return record(now, steps::Press{.keys = escapeChord});
}

Outcome apply(Transition& now, const WindowClosed& closed) {
    return record(now, steps::Close{closed.window.target()});
}

Outcome apply(Transition& now, const WindowResized& resized) {
    if (resized.quietFor < placingTime)
        return Outcome::AutomaticResize;
    return recordResize(now, resized.window.id, {resized.window.target(), resized.width, resized.height});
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
