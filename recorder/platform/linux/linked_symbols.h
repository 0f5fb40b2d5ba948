#pragma once

#include "recorder/platform/qt_symbols.h"

#include <string_view>

// The linker's names for what the probe uses of Qt by name. They are macros, because the
// static probe gives them to the assembler.
#define REPRISE_HOOK_DATA "qtHookData"
#define REPRISE_SIGNAL_SPY "qt_signal_spy_callback_set"
#define REPRISE_WINDOW_ACTIVATED                                                                             \
    "_ZN22QWindowSystemInterface21handleWindowActivatedINS_"                                                 \
    "19SynchronousDeliveryEEEvP7QWindowN2Qt11FocusReasonE"
// Qt gave the function above this name in 6.7.
#define REPRISE_FOCUS_WINDOW_CHANGED                                                                         \
    "_ZN22QWindowSystemInterface24handleFocusWindowChangedINS_"                                              \
    "19SynchronousDeliveryEEEvP7QWindowN2Qt11FocusReasonE"
#define REPRISE_SCREEN_GEOMETRY_CHANGE                                                                       \
    "_ZN22QWindowSystemInterface26handleScreenGeometryChangeEP7QScreenRK5QRectS4_"
#define REPRISE_FLUSH_EVENTS                                                                                 \
    "_ZN22QWindowSystemInterface23flushWindowSystemEventsE6QFlagsIN10QEventLoop17ProcessEventsFlagEE"
#define REPRISE_QUICK_WINDOW "_ZNK12QQuickWidget11quickWindowEv"
#define REPRISE_DRAG_EXEC "_ZN5QDrag4execE6QFlagsIN2Qt10DropActionEE"
#define REPRISE_DRAG_EXEC_WITH_DEFAULT "_ZN5QDrag4execE6QFlagsIN2Qt10DropActionEES2_"
#define REPRISE_DRAG_TARGET "_ZNK5QDrag6targetEv"
#define REPRISE_DROP_SOURCE "_ZNK10QDropEvent6sourceEv"

namespace reprise::probe {

// Only the static probe defines these.
[[gnu::weak, gnu::visibility("hidden")]] void* findLinkedSymbol(std::string_view name);
[[gnu::weak, gnu::visibility("hidden")]] void wrapLinkedDrags(const DragReplacements& replacements);

/// A symbol of Qt or of an adapter, if the probe is linked into the app together with it.
inline void* linkedSymbol(std::string_view name) {
    return findLinkedSymbol ? findLinkedSymbol(name) : nullptr;
}

} // namespace reprise::probe
