#pragma once

#include "recorder/web/page.h"

#include <QDeadlineTimer>
#include <QEvent>

namespace reprise::probe::web {

/// Whether it is of the pointer, the keyboard or an input method, and so must keep its order.
bool isPageInput(const QEvent& event);

/// An event on its way to a page.
struct HeldInput {
    HeldInput(Page& itsPage, QObject* receiver, const QEvent& original);

    bool isPress() const;
    /// Whether the page must be read before it gets this, to know what it is aimed at.
    bool needsReading() const;
    /// Of a mouse or wheel event.
    QPoint global() const;

    QPointer<Page> page;
    QPointer<QObject> surface;
    std::unique_ptr<QEvent> event;
    /// It is a person's, and a gesture of its own.
    bool isGesture = false;
    /// It goes to the open list of a combo.
    bool isForList = false;
    /// Set once the reading has been asked for. A page that is loading gets until then.
    std::optional<QDeadlineTimer> loadDeadline;
};

} // namespace reprise::probe::web
