#pragma once
#include "recorder/runtime/job.h"

#include <QStringList>

namespace reprise::probe {

/// Presses a button of the front dialog, or the Escape key.
Task<> answerDialog(Job& job, const steps::Answer& answer);
/// Answers the open file dialog. No paths cancels it, and an empty filter leaves the file type as it is.
Task<> chooseFiles(Job& job, const QStringList& paths, const QString& filter);

} // namespace reprise::probe
