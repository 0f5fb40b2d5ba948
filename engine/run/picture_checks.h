#pragma once

#include "engine/os/files.h"
#include "formats/wire/messages.h"

/// The probe compares pictures. The host brings it the stored ones, and saves what it sends back.
namespace reprise {

/// The stored picture of each picture check.
OrderedMap<wire::Baseline> loadBaselines(const std::vector<Check>& checks, const fs::path& folder);

/// Saves new baselines, and gives their files.
Strings saveBaselines(const OrderedMap<std::string>& pngsByName, const fs::path& folder);

/// Saves a picture of a failed check under this stem and ending, and gives that path. Empty with no
/// picture or no stem.
std::string saveEvidencePicture(const std::string& png, const fs::path& stem, const char* ending);

} // namespace reprise
