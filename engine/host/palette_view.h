#pragma once

#include "engine/host/palette_state.h"
#include "engine/log/history.h"
#include "engine/run/last_runs.h"
#include "formats/model/resource_info.h"

/// Pure functions that put the engine's state into the words and rows that the palette draws.
namespace reprise {

/// Fills in the state's revision, steps and name.
void showRecording(PaletteState& state, const Recording& recording);
/// Fills in what the person is doing, and what they have been asked or told.
void showPerson(PaletteState& state, const PersonState& person);

/// Only the events that changed the steps.
std::vector<ShownEdit> shownEdits(const std::vector<HistoryItem>& history);
std::vector<ShownResource> shownResources(const std::vector<ResourceInfo>& resources);
ShownTest shownTest(const std::string& name, const LoggedRun& run, bool hasChangedSince);
/// How a replay or a test has ended.
Notice noticeOf(const RunResult& result);

} // namespace reprise
