#pragma once

#include "formats/model/likeness.h"
#include "formats/model/target.h"

namespace reprise::wire {

/// A shown element that a lost target may mean now.
struct PossibleSuccessor {
    Target target;
    std::string name;
    /// The same for one element, whichever target names it, and in every run.
    std::string identity;
    Similarity likeness;

    static void fields(auto& self, auto& field) {
        field("target", self.target);
        field("name", self.name);
        field("identity", self.identity);
        field("likeness", self.likeness);
    }
};

/// A tab, a list item or a button that shows another page.
struct PageSwitch {
    Target page;
    /// The one that shows the page that is there now.
    Target current;
    /// It is a plain button, which is clicked and not selected.
    bool isClicked = false;

    static void fields(auto& self, auto& field) {
        field("page", self.page);
        field("current", self.current);
        field("isClicked", self.isClicked);
    }
    bool operator==(const PageSwitch&) const = default;
};

/// What the app has in place of a target.
struct Successors {
    static constexpr const char* tag = "successors";

    /// The target matches one element after all, which is then the only candidate.
    bool matches = false;
    /// The likeliest first.
    std::vector<PossibleSuccessor> candidates;
    /// Of the likeliest element that is hidden.
    std::optional<Similarity> hidden;
    std::vector<PageSwitch> pages;

    static void fields(auto& self, auto& field) {
        field("matches", self.matches);
        field("candidates", self.candidates);
        field("hidden", self.hidden);
        field("pages", self.pages);
    }
};

} // namespace reprise::wire
