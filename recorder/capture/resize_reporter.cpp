#include "recorder/capture/resize_reporter.h"

#include "recorder/capture/recorder.h"

namespace reprise::probe {

ResizeReporter::ResizeReporter(Recorder& recorder) : recorder_(recorder) {
    quiet_.start();
}

void ResizeReporter::report(const ElementPtr& window, QSize size) {
    recorder_.report(capture::WindowResized{recorder_.facts().factsOf(window), size.width(), size.height(),
                                            capture::Milliseconds(quiet_.elapsed())});
}

} // namespace reprise::probe
