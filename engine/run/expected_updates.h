#pragma once

#include "engine/os/files.h"
#include "formats/files/entry.h"
#include "formats/wire/messages.h"

/// Replacing the `table` or `outline` of a check by what the app shows.
namespace reprise {

/// The check as it was `written`, with the table or outline of `updated`. A cell or line that has not changed
/// keeps its `${name}`s: `replaced` is the old content with those filled in.
Check withNewContent(Check written, const wire::UpdatedCheck& replaced, const Check& updated,
                     const std::string& runDir);

/// Writes those checks of step `at` into the test's file, and leaves every other byte alone. Throws Refusal
/// if the file's step is no longer `before`.
void storeUpdatedChecks(const fs::path& file, std::size_t at, const Step& before, const Step& after,
                        const std::vector<std::size_t>& positions);

} // namespace reprise
