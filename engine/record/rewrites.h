#pragma once

#include "engine/log/recording.h"

namespace reprise {

/// Edits that change several steps at once, as pure functions. Each throws Refusal if it does not apply.

/// Puts `remember` after step `source`, and its name wherever its recorded value stands from there on.
events::Rewritten linked(const Recording& recording, std::size_t source, Entry remember);
/// Takes out the `remember` step at `at`, and puts its recorded value back.
events::Rewritten unlinked(const Recording& recording, std::size_t at);

/// "Ann" as "Ann-${run.id}", and "ann@example.org" as "ann-${run.id}@example.org".
std::string uniqueText(const std::string& text);
/// Whether it types a text that has no `${name}` yet.
bool canBeMadeUnique(const Step& step);
/// Makes what step `at` types unique to a run, also where later steps use it.
events::Rewritten madeUnique(const Recording& recording, std::size_t at);

/// Puts the call of a domain step in place of the `count` from `at`.
events::Rewritten replacedBy(const Recording& recording, std::size_t at, std::size_t count,
                             const steps::Do& call, const std::string& say, Actor author);

} // namespace reprise
