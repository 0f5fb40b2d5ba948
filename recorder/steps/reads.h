#pragma once
#include "recorder/runtime/job.h"

namespace reprise::probe {

// The requests that only look. Each puts its reading in the job's response, or throws Failure.

Task<> handle(Job& job, const wire::Snapshot& request);
Task<> handle(Job& job, const wire::Read& request);
Task<> handle(Job& job, const wire::Screenshot& request);
Task<> handle(Job& job, const wire::AddToCollage& request);
Task<> handle(Job& job, const wire::ReadClipboard& request);
Task<> handle(Job& job, const wire::ReadClock& request);
Task<> handle(Job& job, const wire::ReadFileChooser& request);
Task<> handle(Job& job, const wire::ReadScreen& request);
Task<> handle(Job& job, const wire::FindMatches& request);
Task<> handle(Job& job, const wire::FindSuccessor& request);

} // namespace reprise::probe
