#include "engine/record/screen_notes.h"

#include "engine/base/base64.h"
#include "engine/run/comparable_lines.h"
#include "formats/reports/png.h"

namespace reprise {

void ScreenNotes::handle(const wire::ScreenChanged& changed) {
    const std::lock_guard lock(mutex_);
    const Variables variables = driver_.variables();
    lastDelta_ = {changed.delta.isWhole, withRunNamed(changed.delta.added, variables),
                  withRunNamed(changed.delta.removed, variables)};
    const ScreenDelta& delta = lastDelta_;
    current_.apply(delta);
    const bool endsAgentsStep = changed.moment == wire::ScreenMoment::AfterAgentsStep;
    awaitsJoin_ = endsAgentsStep || (awaitsJoin_ && !delta.isWhole);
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
        seen.png =
            toBase64(pngOf(RgbImage::unpack(fromBase64(picture->pixels), picture->width, picture->height)));
    log(std::move(seen), recording);
}

void ScreenNotes::stepJoined(std::size_t at) {
    const std::lock_guard lock(mutex_);
    // The probe has not seen the end of a step that failed softly, or that the app did not survive.
    followsJoinedStep_ = std::exchange(awaitsJoin_, false);
    if (followsJoinedStep_)
        log({.at = at}, journal_.read([](const Recording& now) { return now.id; }));
}

void ScreenNotes::log(events::ScreenSeen seen, std::int64_t recording) {
    if (std::exchange(loggedIn_, recording) != recording) {
        // A recording starts with the whole screen that its first step met.
        current_.apply({.added = lastDelta_.removed, .removed = lastDelta_.added});
        current_.takeChanges();
        logMasked({.delta = {.isWhole = true, .added = {current_.lines().begin(), current_.lines().end()}}});
        current_.apply({.added = lastDelta_.added, .removed = lastDelta_.removed});
    }
    seen.delta = current_.takeChanges();
    logMasked(std::move(seen));
}

void ScreenNotes::logMasked(events::ScreenSeen seen) {
    const SecretMask mask = secrets_.mask();
    seen.delta.added = maskedLines(std::move(seen.delta.added), mask);
    seen.delta.removed = maskedLines(std::move(seen.delta.removed), mask);
    for (std::string& place : seen.unsurePlaces)
        place = mask.outline(place);
    // If the log fails the note waits, and the next step reports that.
    std::ignore = journal_.note(Actor::Host, std::move(seen));
}

} // namespace reprise
