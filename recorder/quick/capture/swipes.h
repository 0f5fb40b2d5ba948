#pragma once

#include "recorder/capture/fact_reader.h"

class QQuickWindow;

namespace reprise::probe::quick {

/// Ask both as a mouse button is released, before the app hears of that.
capture::Grabber grabberIn(const QQuickWindow* window);
std::optional<capture::Swiped> swipedIn(const QQuickWindow* window, FactReader& facts);

} // namespace reprise::probe::quick
