// No loader stands between a static Qt and its callers, so nothing can be redirected at run time. A drag
// would then pass and drop nothing. So Reprise::static_probe has the linker send the calls of a drag here,
// with --wrap.

#include "recorder/platform/linux/linked_symbols.h"

#include <QDrag>
#include <QDropEvent>
#include <QScopedValueRollback>

namespace {

/// Only the GUI thread drags.
reprise::probe::DragReplacements linkedReplacements{};

/// A replacement that calls Qt's function comes back here, and then gets that.
template <auto Original, class... Arguments>
auto callReplacement(decltype(Original) replacement, Arguments... arguments) {
    static bool isInReplacement = false;
    if (!replacement || isInReplacement)
        return Original(arguments...);
    const QScopedValueRollback inside(isInReplacement, true);
    return replacement(arguments...);
}

} // namespace

namespace reprise::probe {

void wrapLinkedDrags(const DragReplacements& replacements) {
    linkedReplacements = replacements;
}

Qt::DropAction qtExec(QDrag*, Qt::DropActions) __asm__("__real_" REPRISE_DRAG_EXEC);
Qt::DropAction wrappedExec(QDrag*, Qt::DropActions) __asm__("__wrap_" REPRISE_DRAG_EXEC);
Qt::DropAction wrappedExec(QDrag* drag, Qt::DropActions allowed) {
    return callReplacement<qtExec>(linkedReplacements.exec, drag, allowed);
}

Qt::DropAction qtExecWithDefault(QDrag*, Qt::DropActions,
                                 Qt::DropAction) __asm__("__real_" REPRISE_DRAG_EXEC_WITH_DEFAULT);
Qt::DropAction wrappedExecWithDefault(QDrag*, Qt::DropActions,
                                      Qt::DropAction) __asm__("__wrap_" REPRISE_DRAG_EXEC_WITH_DEFAULT);
Qt::DropAction wrappedExecWithDefault(QDrag* drag, Qt::DropActions allowed, Qt::DropAction usual) {
    return callReplacement<qtExecWithDefault>(linkedReplacements.execWithDefault, drag, allowed, usual);
}

QObject* qtTarget(const QDrag*) __asm__("__real_" REPRISE_DRAG_TARGET);
QObject* wrappedTarget(const QDrag*) __asm__("__wrap_" REPRISE_DRAG_TARGET);
QObject* wrappedTarget(const QDrag* drag) {
    return callReplacement<qtTarget>(linkedReplacements.target, drag);
}

QObject* qtSource(const QDropEvent*) __asm__("__real_" REPRISE_DROP_SOURCE);
QObject* wrappedSource(const QDropEvent*) __asm__("__wrap_" REPRISE_DROP_SOURCE);
QObject* wrappedSource(const QDropEvent* event) {
    return callReplacement<qtSource>(linkedReplacements.source, event);
}

} // namespace reprise::probe
