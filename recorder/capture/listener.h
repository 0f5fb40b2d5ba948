#pragma once

#include "formats/wire/messages.h"
#include "recorder/capture/input_account.h"
#include "recorder/capture/palette_input.h"
#include "recorder/capture/picker.h"
#include "recorder/capture/recorder.h"
#include "recorder/capture/window_reporter.h"
#include "recorder/ui/toolkit.h"

namespace reprise::probe {

/// The probe's side of the palette. It exists only while there is a palette, so that otherwise nothing
/// listens to input. It hands each event to the palette, to picking or to recording.
class Listener {
public:
    explicit Listener(const Notifier& notify);

    void configure(const wire::Listen& settings);
    /// True drops the event, which was meant for the palette.
    bool intercept(QObject* receiver, QEvent* event, bool real);
    /// As Capture::holdsBack.
    bool holdsBack(QObject* receiver, QEvent* event, bool real);
    /// Finishes the gesture in progress. `withMenus` also records the steps that open the open menus.
    void flush(bool withMenus);
    /// Finishes the person's last step here, because the next is in another process.
    void personHasLeft();

private:
    void finishGesture(bool withMenus);
    void record(QObject* receiver, QEvent* event, bool real);

    WindowReporter windowReporter_;
    PaletteInput paletteInput_;
    Recorder recorder_;
    Picker picker_;
    InputAccount account_;
    std::map<Toolkit*, std::unique_ptr<Capture>> captures_;
    bool recording_ = false;
};

} // namespace reprise::probe
