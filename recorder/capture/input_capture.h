#pragma once

#include "recorder/capture/frame_watch.h"
#include "recorder/ui/toolkit.h"

#include <QObject>

class QKeyEvent;
class QKeySequence;

namespace reprise::probe {

/// The base of each adapter's Capture. It knows which input the app is handling, and reports what has come
/// of that input once the app is done with it.
class InputCapture : public QObject, public Capture {
public:
    explicit InputCapture(Recorder& recorder) : recorder_(recorder) {}

    void flush(bool withMenus) override;

protected:
    /// Call it before reporting an input. That input is the current one until the event loop turns.
    void beginInput(CurrentInput input);
    /// Takes the place of `beginInput` for the text that an input method commits.
    void beginCommittedText();
    /// Reports that text, which is for this control.
    void reportCommittedText(const ElementPtr& control, const QString& text);
    /// Call it before reporting a key, with what has the focus.
    void reportIfPasting(const QKeyEvent& event, const std::optional<capture::Focus>& focus);
    void reportShortcut(const QKeySequence& keys);

    /// The app has handled an input. Reports the choosers that have opened or closed without an event.
    virtual void reportChooserChanges() = 0;
    /// Reports where the pointer has rested, if the app still shows what came of that.
    virtual void reportRestingPointer() {}
    /// Outermost first.
    virtual std::vector<capture::OpenMenu> describeOpenMenus() = 0;

    Recorder& recorder() const { return recorder_; }
    const CurrentInput& currentInput() const { return input_; }
    FrameWatch& frames() { return frames_; }

private:
    void endInput();

    Recorder& recorder_;
    CurrentInput input_;
    FrameWatch frames_{recorder_, input_};
};

/// The input that is about to be reported pastes.
void reportPasting(Recorder& recorder);

} // namespace reprise::probe
