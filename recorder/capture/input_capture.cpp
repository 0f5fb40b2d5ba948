#include "recorder/capture/input_capture.h"

#include "recorder/capture/recorder.h"
#include "recorder/runtime/barrier.h"

namespace reprise::probe {

void InputCapture::flush(bool withMenus) {
    endInput();
    if (!withMenus)
        return;
    if (std::vector<capture::OpenMenu> menus = describeOpenMenus(); !menus.empty())
        recorder_.report(capture::MenusInspected{std::move(menus)});
}

void InputCapture::beginInput(CurrentInput input) {
    // Several inputs may arrive before the event loop turns.
    endInput();
    input_ = input;
    frames_.inputBegan();
    QMetaObject::invokeMethod(
        this, [this] { endInput(); }, Qt::QueuedConnection);
}

void InputCapture::beginCommittedText() {
    // A press that moves the focus makes the input method commit, and that press stays the current input.
    beginInput(input_);
}

void InputCapture::endInput() {
    input_ = {};
    guarded("capture", [this] {
        recorder_.inputHandled();
        reportChooserChanges();
    });
}

} // namespace reprise::probe
