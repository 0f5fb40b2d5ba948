#pragma once

#include "engine/host/palette_port.h"

#include <QWidget>

#include <memory>

namespace reprise::palette {

/// Boxes over the app: the element under the pointer, and the numbered matches that an agent points out.
/// They are windows of the host that take no input, so the app neither sees nor pictures them.
class Overlay {
public:
    /// No box is drawn over `keepClear`.
    void show(const std::vector<Highlight>& highlights, const QRect& keepClear);

private:
    std::vector<std::unique_ptr<QWidget>> boxes_;
};

} // namespace reprise::palette
