#pragma once

#include "recorder/runtime/job.h"
#include "recorder/ui/element.h"

#include <QSet>

/// Tells a host that measures coverage what the steps see and touch. For any other host these do nothing.
/// They only watch, and never fail a step.
namespace reprise::probe {

struct ReportedControls {
    bool isWanted = qEnvironmentVariableIsSet(wire::coverageVariable);
    /// The keys of those that the host knows, and of those that it has a picture of.
    QSet<QString> known;
    QSet<QString> pictured;
};

/// Reports each window that takes input, if it shows a control for the first time.
void reportNewControls(Job& job);
/// The step is about to act on the element, or has checked it.
void reportTouch(Job& job, const ElementPtr& element);

} // namespace reprise::probe
