#include "engine/repair/page_tour.h"

namespace reprise {
namespace {

constexpr std::size_t mostPageVisits = 60;
constexpr std::size_t deepestPage = 3;
constexpr std::chrono::milliseconds pageTimeout{500};

} // namespace

Step stepToShow(const wire::PageSwitch& page) {
    const Target target = generalised(page.page, {});
    if (page.isClicked)
        return {steps::Click{target}};
    return {steps::Select{target}};
}

std::vector<ReachableCandidate> PageTour::search(const PagePath& pages, AimUse& use) {
    visit(pages, {}, {}, use);
    return std::move(found_);
}

bool PageTour::show(const wire::PageSwitch& page) const {
    return step_.run(stepToShow(page), pageTimeout).result.passed;
}

void PageTour::visit(const PagePath& pages, const PagePath& path, const std::vector<Target>& known,
                     AimUse& use) {
    std::vector<Target> outer = known;
    for (const auto& page : pages)
        outer.insert(outer.end(), {page.page, page.current});
    for (const auto& page : pages) {
        if (++visits_ > mostPageVisits || !show(page))
            continue;
        PagePath here = path;
        here.push_back(page);
        Candidates seen = surveyTargets(step_.entry, check_, steps_);
        for (Candidate& candidate : seen.all) {
            // What is outside the pages is seen from each of them.
            if (std::ranges::find(found_, candidate.identity, &Candidate::identity) != found_.end())
                continue;
            found_.push_back({std::move(candidate), here});
            use = seen.use;
        }
        std::erase_if(seen.pages, [&](const wire::PageSwitch& inner) {
            return std::ranges::find(outer, inner.page) != outer.end();
        });
        if (here.size() < deepestPage)
            visit(seen.pages, here, outer, use);
        showAgain(page);
    }
}

} // namespace reprise
