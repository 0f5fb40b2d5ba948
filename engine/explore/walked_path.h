#pragma once

#include "engine/explore/moves.h"
#include "engine/explore/sightings.h"
#include "engine/run/step_outcome.h"

namespace reprise {

/// The steps of one walk, as a test would have them.
class WalkedPath {
public:
    explicit WalkedPath(std::size_t start) : way_{start} {}

    const WayToFault& way() const { return way_; }

    void addStepOfStart(const Entry& entry) { way_.steps.push_back({entry}); }
    /// It adds nothing for a move that sent no input.
    void add(const Move& move, const StepOutcome& outcome, const WalkedScreen& screen);

private:
    /// A menu that is open, and the one step that stands for opening it and choosing from it.
    struct OpenMenu {
        std::size_t firstStep = 0;
        WalkedScreen screen;
        Step step;
    };

    void push(Step step, const WalkedScreen& screen);

    WayToFault way_;
    std::optional<OpenMenu> openMenu_;
};

/// There must be a control on offer.
WalkedScreen screenOf(const wire::OfferedControls& offered);

/// The first `kept` steps, and then those that lead to the screen of step `end`, without any that only came
/// back to an earlier screen.
std::vector<std::size_t> directRoute(const std::vector<WalkedStep>& steps, std::size_t kept, std::size_t end);

} // namespace reprise
