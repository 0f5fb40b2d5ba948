// Only the static probe has this file. In an app that has Qt linked in, nothing can be loaded or looked up by
// name, so the linker finds what the probe would ask for.

#include "recorder/platform/linux/linked_symbols.h"

#include <map>

// What the app does not have is null.
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares the variable.
#define REPRISE_WEAK_SYMBOL(variable, name) extern "C" [[gnu::weak]] char variable __asm__(name)
REPRISE_WEAK_SYMBOL(widgetsAdapter, "reprise_make_widgets_toolkit");
REPRISE_WEAK_SYMBOL(quickAdapter, "reprise_make_quick_toolkit");
REPRISE_WEAK_SYMBOL(hookData, REPRISE_HOOK_DATA);
REPRISE_WEAK_SYMBOL(signalSpy, REPRISE_SIGNAL_SPY);
REPRISE_WEAK_SYMBOL(windowActivated, REPRISE_WINDOW_ACTIVATED);
REPRISE_WEAK_SYMBOL(focusWindowChanged, REPRISE_FOCUS_WINDOW_CHANGED);
REPRISE_WEAK_SYMBOL(screenGeometryChange, REPRISE_SCREEN_GEOMETRY_CHANGE);
REPRISE_WEAK_SYMBOL(flushEvents, REPRISE_FLUSH_EVENTS);
REPRISE_WEAK_SYMBOL(quickWindow, REPRISE_QUICK_WINDOW);

extern "C" void reprise_register_probe();

/// Reprise::static_probe names this to the linker, which then takes this file from the archive.
extern "C" [[gnu::constructor]] void reprise_link_probe() {
    reprise_register_probe();
}

namespace reprise::probe {

void* findLinkedSymbol(std::string_view name) {
    const std::map<std::string_view, void*> symbols{{"reprise_make_widgets_toolkit", &widgetsAdapter},
                                                    {"reprise_make_quick_toolkit", &quickAdapter},
                                                    {REPRISE_HOOK_DATA, &hookData},
                                                    {REPRISE_SIGNAL_SPY, &signalSpy},
                                                    {REPRISE_WINDOW_ACTIVATED, &windowActivated},
                                                    {REPRISE_FOCUS_WINDOW_CHANGED, &focusWindowChanged},
                                                    {REPRISE_SCREEN_GEOMETRY_CHANGE, &screenGeometryChange},
                                                    {REPRISE_FLUSH_EVENTS, &flushEvents},
                                                    {REPRISE_QUICK_WINDOW, &quickWindow}};
    const auto found = symbols.find(name);
    return found == symbols.end() ? nullptr : found->second;
}

} // namespace reprise::probe
