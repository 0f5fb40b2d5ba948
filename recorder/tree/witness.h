#pragma once

#include "recorder/tree/element.h"

namespace reprise::probe {

/// Says what a step is about to act on, or has checked. A step that is being recorded takes its fingerprints,
/// and one that is being traced has it boxed in the frame taken just before the input.
void witness(Job& job, const ElementPtr& element, const json::object& target);
/// For the entry of a menu or tab bar, which the step calls `name`.
void witness(Job& job, const ElementPtr& entry, const char* role, const QStringList& names);

/// For a traced step: has a frame taken before its input, or by `Job::shoot`.
void prepareFrame(Job& job, const ElementPtr& boxed = nullptr);

} // namespace reprise::probe
