#include "recorder/runtime/context.h"
#include "recorder/platform/app_timers.h"
#include "recorder/platform/input.h"
#include "recorder/platform/window_system.h"
#include "recorder/plugins/plugins.h"
#include "recorder/runtime/loop.h"
#include "recorder/steps/coverage.h"
#include "recorder/ui/element_cache.h"
#include "recorder/ui/expected_windows.h"
#include "recorder/ui/new_values.h"
#include "recorder/ui/process_role.h"
#include "recorder/ui/refs.h"
#include "recorder/ui/screen_deltas.h"
#include "recorder/ui/seen_places.h"
#include "recorder/ui/text_reading.h"
#include "recorder/ui/toolkit.h"
#include "recorder/ui/translations.h"

namespace reprise::probe {

Context* Context::current_ = nullptr;

Context::Context(QString refPrefix, std::vector<std::string> pluginFiles,
                 std::function<void()> pluginsChanged)
    : loop_(std::make_unique<Loop>()), input_(std::make_unique<InputState>()),
      appTimers_(std::make_unique<AppTimers>(*loop_)),
      windowSystem_(std::make_unique<WindowSystem>(
          WindowSystem::AppWindows{screen::lastUsedWindow, screen::activateUnlessPopup})),
      toolkits_(std::make_unique<Toolkits>()),
      plugins_(std::make_unique<Plugins>(std::move(pluginFiles), std::move(pluginsChanged))),
      expectedWindows_(std::make_unique<ExpectedWindows>()), elementCache_(std::make_unique<ElementCache>()),
      processRole_(std::make_unique<ProcessRole>()), refs_(std::make_unique<Refs>(std::move(refPrefix))),
      reportedControls_(std::make_unique<ReportedControls>()),
      reportedScreen_(std::make_unique<ReportedScreen>()), seenValues_(std::make_unique<SeenValues>()),
      seenPlaces_(std::make_unique<SeenPlaces>()), textReading_(std::make_unique<TextReading>()),
      translations_(std::make_unique<Translations>()) {
    current_ = this;
}

Context::~Context() {
    current_ = nullptr;
}

} // namespace reprise::probe
