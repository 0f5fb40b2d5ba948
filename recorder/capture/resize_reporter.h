#pragma once

#include "recorder/ui/element.h"

#include <QElapsedTimer>

namespace reprise::probe {

class Recorder;

/// Reports that a window has a new size, with how long it has been quiet. The reducer judges by that time
/// whether a person has resized it.
class ResizeReporter {
public:
    explicit ResizeReporter(Recorder& recorder);

    /// Something has happened after which the app or the window manager may resize a window.
    void expectAutomaticResize() { quiet_.start(); }
    void report(const ElementPtr& window, QSize size);

private:
    Recorder& recorder_;
    QElapsedTimer quiet_;
};

} // namespace reprise::probe
