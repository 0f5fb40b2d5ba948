#include "recorder/capture/input_capture.h"

#include "recorder/capture/qt_input.h"
#include "recorder/capture/recorder.h"
#include "recorder/platform/input.h"
#include "recorder/runtime/barrier.h"
#include "recorder/runtime/context.h"
#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>

namespace reprise::probe {

void InputCapture::flush(bool withMenus) {
    endInput();
    reportRestingPointer();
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

void InputCapture::reportCommittedText(const ElementPtr& control, const QString& text) {
    const capture::Focus focus = recorder_.facts().focusOn(control);
    if (focus.element.holdsValue() || focus.element.role == Role::Password)
        return recorder_.report(capture::FieldInput{focus.element});
    recorder_.report(
        capture::KeyPressed{.key = {.kind = capture::KeyKind::Character, .chord = text.toStdString()},
                            .focus = focus,
                            .window = frontWindowName});
    recorder_.report(capture::KeyReleased{});
}

void reportPasting(Recorder& recorder) {
    if (input::focusHidesText())
        return;
    const QClipboard* clipboard = QGuiApplication::clipboard();
    recorder.report(capture::Pasting{[clipboard] { return clipboard->text().toStdString(); },
                                     clipboard->ownsClipboard()});
}

void InputCapture::reportIfPasting(const QKeyEvent& event, const std::optional<capture::Focus>& focus) {
    if (event.matches(QKeySequence::Paste) &&
        !(focus && (focus->element.holdsValue() || focus->element.role == Role::Password)))
        reportPasting(recorder_);
}

void InputCapture::reportShortcut(const QKeySequence& keys) {
    if (QKeySequence::keyBindings(QKeySequence::Paste).contains(keys))
        reportPasting(recorder_);
    recorder_.report(capture::ShortcutPressed{chordOf(keys), frontWindowName});
}

void InputCapture::endInput() {
    const auto watching = context().toolkits().watchOnly();
    input_ = {};
    guarded("capture", [this] {
        recorder_.inputHandled();
        reportChooserChanges();
    });
}

} // namespace reprise::probe
