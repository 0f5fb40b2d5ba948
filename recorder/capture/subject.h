#pragma once

#include "recorder/tree/element.h"

/// What a person's input is aimed at.
namespace reprise::probe {

/// What a step about this control names: its cell, or itself.
ElementPtr subjectOf(const ElementPtr& control);

/// Whether input changes its value, which is then recorded as one step.
bool holdsValue(const Element& element);

/// The element's durable target. Its fingerprints are kept for a while, until the step is written.
json::object recordedTarget(const ElementPtr& element);
void keepFingerprints(const json::object& fingerprints);
json::object keptFingerprints(const json::object& step);

/// A step with this action on the element's durable target.
json::object stepOn(const char* action, const ElementPtr& element);
json::object pressStep(const std::string& keys);
/// Stands in for a gesture that no step can express.
json::object gapStep(const QString& gesture);

} // namespace reprise::probe
