#pragma once
#include "recorder/runtime/job.h"
#include "recorder/ui/element.h"

namespace reprise::probe {

/// Selects an item of the element, or with no item the element itself.
Task<> selectIn(Job& job, const ElementPtr& element, const QStringList& item);

/// The element that a `select` step means, and the item in it.
struct SelectionAim {
    Target target;
    QStringList item;
};
SelectionAim aimOf(const steps::Select& step);

} // namespace reprise::probe
