#include "engine/record/screen_notes.h"

#include "engine/base/base64.h"
#include "engine/run/comparable_lines.h"
#include "formats/reports/png.h"

namespace reprise {

void ScreenNotes::handle(const wire::ScreenChanged& changed) {
    const std::lock_guard lock(mutex_);
    const Variables variables = driver_.variables();
    const ScreenDelta delta{changed.delta.isWhole, withRunNamed(changed.delta.added, variables),
                            withRunNamed(changed.delta.removed, variables)};
    delta.applyTo(current_);
    const bool endsAgentsStep = changed.moment == wire::ScreenMoment::AfterAgentsStep;
    awaitsJoin_ = endsAgentsStep || (awaitsJoin_ && !delta.isWhole);
    toBeforeStep_ = {.added = delta.removed, .removed = delta.added};
    followsJoinedStep_ = followsJoinedStep_ && !delta.isWhole && !endsAgentsStep;

    const auto [recording, at] = journal_.read([&](const Recording& now) {
        std::optional<std::size_t> step;
        if (changed.moment == wire::ScreenMoment::AfterPersonsStep)
            step = positionOfPersonsLastStep(now);
        // What comes late belongs to an agent's step, as it does to a person's.
        else if (changed.moment == wire::ScreenMoment::BetweenSteps && followsJoinedStep_ && !delta.empty())
            step = positionOfAgentsLastStep(now);
        return std::pair(now.id, step);
    });
    if (!at)
        return;
    events::ScreenSeen seen{.at = at, .unsurePlaces = changed.unsurePlaces};
    if (const std::optional<Frame>& picture = changed.picture)
        seen.png = toBase64(pngOf(fromBase64(picture->pixels), picture->width, picture->height));
    log(std::move(seen), current_, recording);
}

void ScreenNotes::stepJoined(std::size_t at) {
    const std::lock_guard lock(mutex_);
    // The probe has not seen the end of a step that failed softly, or that the app did not survive.
    followsJoinedStep_ = std::exchange(awaitsJoin_, false);
    if (followsJoinedStep_)
        log({.at = at}, current_, journal_.read([](const Recording& now) { return now.id; }));
}

void ScreenNotes::log(events::ScreenSeen seen, const ScreenLines& screen, std::int64_t recording) {
    if (std::exchange(loggedIn_, recording) != recording) {
        logged_.clear();
        ScreenLines start = screen;
        toBeforeStep_.applyTo(start);
        log({.delta = {.isWhole = true}}, start, recording);
    }
    const ScreenDelta delta = deltaBetween(logged_, screen);
    delta.applyTo(logged_);
    const SecretMask mask = secrets_.mask();
    seen.delta = {seen.delta.isWhole, maskedLines(delta.added, mask), maskedLines(delta.removed, mask)};
    for (std::string& place : seen.unsurePlaces)
        place = mask.outline(place);
    // If the log fails the note waits, and the next step reports that.
    std::ignore = journal_.note(Actor::Host, std::move(seen));
}

} // namespace reprise
