#pragma once
#include "recorder/runtime/job.h"
#include "recorder/ui/element.h"

namespace reprise::probe {

/// Says what a step is about to act on, or has checked. A step that is being recorded takes its fingerprints,
/// and one that is being traced has it boxed in the frame taken just before the input.
void noteTarget(Job& job, const ElementPtr& element, const Target& target);
/// The same for the entry of a menu or tab bar, whose entries have these names.
void noteTarget(Job& job, const ElementPtr& entry, Role role, const QStringList& names);
/// The picture of every window, with no outline.
Frame pictureFrame(const ElementPtr& boxed = nullptr);
/// For a traced step: has a frame taken before its input, or by `Job::captureFrame`.
void prepareFrame(Job& job, const ElementPtr& boxed = nullptr);

} // namespace reprise::probe
