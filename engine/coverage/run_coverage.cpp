#include "engine/coverage/run_coverage.h"

#include <set>

namespace reprise {
namespace {

/// A step tells of its target before its input goes out, so one whose action has failed has used nothing.
std::set<std::size_t> failedActionsIn(std::span<const Event> events) {
    std::set<std::size_t> failed;
    for (const Event& event : events)
        if (const auto* replayed = std::get_if<events::Replayed>(&event.change);
            replayed && !replayed->result.passed && replayed->result.check.empty() &&
            !replayed->result.failedOnlySoftly())
            failed.insert(replayed->at);
    return failed;
}

} // namespace

Coverage coverageOfRun(std::span<const Event> events, const std::string& test) {
    const std::set<std::size_t> failed = failedActionsIn(events);
    Coverage run{.tests = 1};
    std::set<std::string> used;
    std::set<std::string> checked;
    for (const Event& event : events) {
        if (const auto* touch = std::get_if<events::ControlsTouched>(&event.change)) {
            const auto& [use, keys] = touch->touched;
            if (use == ControlUse::Checked || !failed.contains(touch->at))
                (use == ControlUse::Used ? used : checked).insert(keys.begin(), keys.end());
        } else if (const auto* seen = std::get_if<events::ControlsSeen>(&event.change)) {
            const SeenScreen& screen = seen->screen;
            PicturedScreen pictured{screen.title, {}, screen.width, screen.height, {}, screen.png};
            for (SeenControl control : screen.controls) {
                if (const std::optional<Rect> box = std::exchange(control.box, std::nullopt))
                    pictured.boxes[control.key] = *box;
                run.controls.push_back({std::move(control), screen.title, test, seen->at + 1});
            }
            if (!screen.png.empty())
                run.screens.push_back(std::move(pictured));
        }
    }
    for (CoveredControl& each : run.controls) {
        each.used = used.contains(each.control.key);
        each.checked = checked.contains(each.control.key);
    }
    // That leaves one of each control.
    Coverage whole;
    whole.add(std::move(run));
    return whole;
}

} // namespace reprise
