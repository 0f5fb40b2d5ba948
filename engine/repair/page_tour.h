#pragma once

#include "engine/repair/playback.h"
#include "engine/run/successor.h"

namespace reprise {

using PagePath = std::vector<wire::PageSwitch>;

/// A candidate, and the pages to bring to the front for it, outermost first.
struct ReachableCandidate : Candidate {
    PagePath path;
};

/// The step that brings a page to the front.
Step stepToShow(const wire::PageSwitch& page);

/// Turns the pages of an app's tabs and stacks, to look for what one part of a step has lost.
class PageTour {
public:
    PageTour(const StepToPlay& step, std::optional<std::size_t> check, StepRunner& steps)
        : step_(step), check_(check), steps_(steps) {}

    /// Visits these pages and the pages inside them, and leaves each as it was. `use` is set by what is
    /// found.
    std::vector<ReachableCandidate> search(const PagePath& pages, AimUse& use);
    /// False if the app does not let it.
    bool show(const wire::PageSwitch& page) const;
    bool showAgain(const wire::PageSwitch& page) const {
        return show({page.current, page.page, page.isClicked});
    }

private:
    void visit(const PagePath& pages, const PagePath& path, const std::vector<Target>& known, AimUse& use);

    const StepToPlay& step_;
    std::optional<std::size_t> check_;
    StepRunner& steps_;
    std::vector<ReachableCandidate> found_;
    std::size_t visits_ = 0;
};

} // namespace reprise
