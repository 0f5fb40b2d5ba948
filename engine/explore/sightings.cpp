#include "engine/explore/sightings.h"

#include <algorithm>

namespace reprise {
namespace {

constexpr std::size_t mostWaysToFault = 3;

auto findSameFault(auto& faults, const SeenFault& fault) {
    return std::ranges::find_if(faults,
                                [&](const MergedFault& known) { return isSameFault(known.fault, fault); });
}

} // namespace

void Sightings::add(const SeenFault& fault, const WayToFault& way) {
    const std::lock_guard lock(mutex_);
    auto known = findSameFault(faults_, fault);
    if (known == faults_.end())
        known = faults_.insert(known, {fault});
    ++known->timesSeen;
    const auto length = [](const WayToFault& each) { return each.steps.size(); };
    const auto place = std::ranges::upper_bound(known->ways, way.steps.size(), {}, length);
    if (std::cmp_less(place - known->ways.begin(), mostWaysToFault))
        known->ways.insert(place, way);
    if (known->ways.size() > mostWaysToFault)
        known->ways.pop_back();
}

bool Sightings::knows(const SeenFault& fault) const {
    const std::lock_guard lock(mutex_);
    return findSameFault(faults_, fault) != faults_.end();
}

bool Sightings::wants(const SeenFault& fault, std::size_t steps) const {
    const std::lock_guard lock(mutex_);
    const auto known = findSameFault(faults_, fault);
    return known == faults_.end() || known->ways.size() < mostWaysToFault ||
           steps < known->ways.back().steps.size();
}

std::size_t Sightings::size() const {
    const std::lock_guard lock(mutex_);
    return faults_.size();
}

std::vector<MergedFault> Sightings::all() const {
    const std::lock_guard lock(mutex_);
    return faults_;
}

} // namespace reprise
