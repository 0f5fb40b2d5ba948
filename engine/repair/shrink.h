#pragma once

#include "engine/repair/playback.h"

namespace reprise {

/// What is known of how the short test does on an app without the bug.
enum class ShrinkProof {
    /// It crashes or freezes the app, or makes it raise an error, which no steps excuse.
    NotNeeded,
    /// It has passed on the correct build.
    Verified,
    /// It keeps each step that the expected value seems to depend on.
    Cautious,
    None,
};

struct Shrunk {
    std::vector<Entry> entries;
    /// How the test fails. It has passed if there is nothing to shrink.
    StepResult failure;
    std::size_t runs = 0;
    ShrinkProof proof = ShrinkProof::None;
    /// For ShrinkProof::Cautious: the numbers, in `entries`, of the steps that were kept untried.
    std::vector<std::size_t> keptUntried;
};

struct ShrinkSettings {
    /// A build without the bug, on which each shorter test must pass. Its `entries` are not used.
    const TestOnApp* correct = nullptr;
    /// With no correct build, it still cuts all that leaves the failure as it is.
    bool cutsAll = false;
    /// It is called for each shorter test.
    std::function<void(std::size_t steps)> progress = [](std::size_t) {};
};

/// The fewest steps that still fail in the same way: the same crash, or the same check with the same actual
/// value. Throws Refusal if the test fails otherwise each time, or fails on the correct build too.
Shrunk shrink(const TestOnApp& test, const ShrinkSettings& settings);

} // namespace reprise
