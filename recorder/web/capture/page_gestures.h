#pragma once

#include "recorder/capture/input_capture.h"
#include "recorder/web/capture/held_input.h"
#include "recorder/web/capture/hover_reveals.h"

namespace reprise::probe::web {

/// Reports a person's input to a page as gestures, from the reading that was made just before it.
class PageGestures : public InputCapture {
public:
    using InputCapture::InputCapture;

protected:
    void report(const HeldInput& input);
    /// The page has handled all input so far, and has been read since.
    void pageCaughtUp(Page& page);
    /// The person turns to something else. What could not be read of their last input is a gap.
    void leavePage();
    HoverReveals& hoverReveals() { return hoverReveals_; }

private:
    void reportChooserChanges() override {}
    std::vector<capture::OpenMenu> describeOpenMenus() override { return {}; }

    void press(const HeldInput& input);
    void release(const HeldInput& input);
    void wheel(const HeldInput& input);
    void keyPress(Page& page, const QKeyEvent& event);
    void commitText(Page& page, const QString& text);
    void useList(Page& page);
    /// Null if the reading is too old to tell.
    ElementPtr focusIn(Page& page) const;

    HoverReveals hoverReveals_;
    QPoint pressedAt_;
    /// The field that the last input may have changed.
    ElementPtr edited_;
    /// Since the last reading, nothing but characters has been typed.
    bool focusHasStayed_ = false;
    /// What the combo showed whose list is being used.
    std::optional<QString> itemBeforeList_;
};

} // namespace reprise::probe::web
