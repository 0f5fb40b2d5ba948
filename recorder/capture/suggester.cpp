#include "recorder/capture/suggester.h"

#include "recorder/capture/offers.h"
#include "recorder/runtime/barrier.h"
#include "recorder/runtime/context.h"
#include "recorder/ui/new_values.h"
#include "recorder/ui/toolkit.h"

namespace reprise::probe {

Suggester::Suggester(Notifier notify, std::function<bool()> isBetweenGestures)
    : notify_(std::move(notify)), isBetweenGestures_(std::move(isBetweenGestures)) {
    timer_.setSingleShot(true);
    connectGuarded(&timer_, &QTimer::timeout, this, [this] { look(); });
}

void Suggester::start() {
    // What is shown already is not new later.
    const ScreenState& screen = after_.emplace();
    newValuesIn(screen);
    departures_ = {};
    departures_.note(screen);
    timer_.stop();
}

void Suggester::stepAdded(ElementPtr subject) {
    subject_ = std::move(subject);
    if (after_)
        before_ = std::exchange(after_, std::nullopt);
    looks_ = 0;
    timer_.start(std::chrono::milliseconds(30));
}

void Suggester::readNewValues() {
    notifyNewValues(ScreenState());
}

bool Suggester::wasShown(const Element& element) const {
    const std::optional<ScreenState>& last = after_ ? after_ : before_;
    return !last || last->has(element);
}

void Suggester::look() {
    if (!isBetweenGestures_() || !before_)
        return;
    const auto watching = context().toolkits().watchOnly();
    const ScreenState& before = *before_;
    const ScreenState& after = after_.emplace();
    notifyNewValues(after);
    departures_.note(after);
    notify_(wire::ChecksSuggested{checksForChanges(after.changesSince(before), subject_)});
    // A timer or a thread of the app may show more a little later.
    constexpr int mostLooks = 4;
    if (++looks_ < mostLooks)
        timer_.start(looks_ * std::chrono::milliseconds(400));
}

void Suggester::notifyNewValues(const ScreenState& scene) {
    for (wire::ValueAppeared& value : newValuesIn(scene))
        notify_(std::move(value));
}

} // namespace reprise::probe
