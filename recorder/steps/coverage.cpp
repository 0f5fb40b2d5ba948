#include "recorder/steps/coverage.h"

#include "recorder/runtime/barrier.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/steps/picture_check.h"
#include "recorder/ui/controls.h"
#include "recorder/ui/durable.h"
#include "recorder/ui/screen.h"
#include "recorder/ui/toolkit.h"

namespace reprise::probe {
namespace {

/// A dialog counts as one of its own controls. Shapes are a document's data, so they count as their scene
/// does.
WindowControls countedControls(const ElementPtr& window) {
    WindowControls listed = listControls(window);
    std::erase_if(listed.controls, [](const ListedControl& control) {
        return control.leadsToMenu() || control.role == Role::Shape;
    });
    if (window->role() == Role::Dialog)
        listed.controls.push_back({window, Role::Dialog, listed.key});
    return listed;
}

/// On the screen. It is empty for one that is out of sight.
QRect shownPartOf(const ListedControl& control, const QRect& window) {
    if (control.isInClosedMenu)
        return {};
    const QRect shown = control.element->bounds() & window;
    return control.scrollArea ? shown & control.scrollArea->bounds() : shown;
}

void reportIfNew(Job& job, const ElementPtr& window, const WindowControls& listed) {
    ReportedControls& reported = context().reportedControls();
    const QRect frame = window->bounds();
    if (std::ranges::all_of(listed.controls, [&](const ListedControl& control) {
            return reported.pictured.contains(control.key) ||
                   (reported.known.contains(control.key) && shownPartOf(control, frame).isEmpty());
        }))
        return;
    const QImage image = screen::picture(window);
    SeenScreen screen{listed.title.toStdString(), pngOf(image), frame.width(), frame.height()};
    for (const ListedControl& control : listed.controls) {
        SeenControl seen{control.key.toStdString(), control.role, control.element->name().toStdString(),
                         toStd(control.path)};
        if (const QRect box = shownPartOf(control, frame).translated(-frame.topLeft()); !box.isEmpty()) {
            seen.box = Rect{box.x(), box.y(), box.width(), box.height()};
            reported.pictured.insert(control.key);
        }
        if (control.path.isEmpty() && !reported.known.contains(control.key))
            seen.target = durableTarget(control.element, Naming::ToAct);
        reported.known.insert(control.key);
        screen.controls.push_back(std::move(seen));
    }
    job.notify(wire::ControlsSeen{std::move(screen)});
}

/// Nothing for a step that only looks for its target.
std::optional<ControlUse> useIn(const Job& job) {
    const auto* run = std::get_if<wire::RunStep>(&job.request().operation);
    if (!run)
        return std::nullopt;
    if (job.response.failedCheck)
        return ControlUse::Checked;
    const Step& step = run->step;
    const bool onlyLooks = step.is<steps::Hover>() || step.is<steps::Scroll>() || step.is<steps::Wait>() ||
                           step.is<steps::Remember>();
    return onlyLooks ? std::nullopt : std::optional(ControlUse::Used);
}

} // namespace

void reportNewControls(Job& job) {
    if (!context().reportedControls().isWanted)
        return;
    guarded("the controls for coverage", [&] {
        const auto watching = context().toolkits().watchOnly();
        for (const ElementPtr& window : windowsThatTakeInput())
            reportIfNew(job, window, countedControls(window));
    });
}

void reportTouch(Job& job, const ElementPtr& element) {
    const std::optional<ControlUse> use = context().reportedControls().isWanted ? useIn(job) : std::nullopt;
    if (!use || screen::isTrayItem(*element))
        return;
    guarded("a touched control", [&] {
        const auto watching = context().toolkits().watchOnly();
        const ElementPtr window = element->window();
        const WindowControls listed = countedControls(window);
        reportIfNew(job, window, listed);
        // A row, a cell and a column stand for their view, and a shape for its scene.
        const ElementPtr part = element->hostCell() ? element->hostCell() : element;
        const Elements touched{element, part->owner(),
                               part->viewItem() ? part->viewItem()->control({}) : nullptr, window};
        TouchedControls report{*use};
        for (const ListedControl& control : listed.controls)
            if (std::ranges::any_of(touched,
                                    [&](const ElementPtr& each) {
                                        return each && each->identity() == control.element->identity();
                                    }) ||
                (element->identity().kind == Identity::Shape &&
                 element->identity().owner == control.element->identity().owner))
                report.keys.push_back(control.key.toStdString());
        job.notify(wire::ControlsTouched{std::move(report)});
    });
}

} // namespace reprise::probe
