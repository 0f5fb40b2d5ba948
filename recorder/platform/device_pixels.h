#pragma once
#include "formats/model/geometry.h"

#include <QGuiApplication>
#include <QRect>
#include <QScreen>

namespace reprise {

// Rectangles travel between the probe and the palette in device pixels, because the two processes may have
// different scales. The palette includes this too, so it needs nothing else of the probe.

inline Rect toDevice(const QRect& rect) {
    const qreal scale = QGuiApplication::primaryScreen()->devicePixelRatio();
    return {qRound(rect.x() * scale), qRound(rect.y() * scale), qRound(rect.width() * scale),
            qRound(rect.height() * scale)};
}

inline QRect fromDevice(const Rect& rect) {
    const qreal scale = QGuiApplication::primaryScreen()->devicePixelRatio();
    return {qRound(rect.x / scale), qRound(rect.y / scale), qRound(rect.width / scale),
            qRound(rect.height / scale)};
}

} // namespace reprise
