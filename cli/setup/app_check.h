#pragma once

#include "engine/app/app_spec.h"

/// What `doctor` and `init` find out. Each prints its findings, and tells whether all is well.
namespace reprise {

bool checkSetUp();

/// Starts the app in a throwaway home, as a test of this project would.
bool checkApp(const ProjectConfig& project, std::chrono::seconds startTimeout);

} // namespace reprise
