#pragma once

#include "engine/system/files.h"
#include "formats/json.h"

namespace reprise {

/// The app compares pictures. These two bring it the stored ones, and keep what it sends back.

/// Puts its `baseline` into each picture check. With `update`, every one is to be stored anew.
void attachBaselines(json::array& checks, const fs::path& folder, bool update);
/// Moves the images in a step's result to files, and leaves their paths. `evidence` lacks the endings.
void keepPictures(json::object& result, const fs::path& folder, const fs::path& evidence);

} // namespace reprise
