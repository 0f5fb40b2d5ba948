#include "engine/record/person.h"

#include "formats/steps/step_texts.h"

namespace reprise {

Person::Person(Driver& driver, const Turns& turns, const Secrets& secrets, StepRecorder& recorder,
               SerialQueue& notifications, std::function<void()> onChange)
    : driver_(driver), turns_(turns), secrets_(secrets), recorder_(recorder), notifications_(notifications),
      onChange_(std::move(onChange)) {}

PersonState Person::state() const {
    const std::lock_guard lock(mutex_);
    return state_;
}

void Person::update(const std::function<void(PersonState&)>& change) {
    const auto probeSettings = [this] {
        return std::tuple(state_.hasPalette, state_.recordIsOn, state_.picking, state_.paletteRect,
                          state_.hasOffers());
    };
    std::unique_lock lock(mutex_);
    const auto before = probeSettings();
    change(state_);
    if (state_.picking == PickPurpose::None)
        state_.hovered.reset();
    const bool concernsProbe = probeSettings() != before;
    lock.unlock();
    if (concernsProbe)
        syncProbe();
    onChange_();
}

void Person::syncProbe(bool focus) {
    const std::lock_guard inOrder(syncMutex_);
    if (const PersonState now = state(); now.hasPalette)
        driver_.listen({.record = isRecording(),
                        .pick = now.picking != PickPurpose::None,
                        .palette = now.paletteRect,
                        .focus = focus,
                        .offers = now.hasOffers()});
}

bool Person::hasPalette() const {
    const std::lock_guard lock(mutex_);
    return state_.hasPalette;
}

bool Person::isRecording() const {
    const bool replaying = turns_.isReplaying();
    const std::lock_guard lock(mutex_);
    return state_.recordIsOn && !replaying;
}

std::string Person::occupation() const {
    const std::lock_guard lock(mutex_);
    if (state_.question && !state_.answer)
        return "the person is answering a question. That ends when they answer or decline in the palette, or "
               "with `inspect` clear";
    if (state_.recordIsOn)
        return "the person is recording. That ends when they press Done in the palette, or when an agent "
               "that started the recording stops it";
    if (state_.picking != PickPurpose::None || state_.picked)
        return "the person is picking an element. That ends when they choose, cancel or press Done in the "
               "palette";
    return {};
}

void Person::requireIdle(const Caller& caller) const {
    if (const std::string doing = occupation(); caller.actor != Actor::Person && !doing.empty())
        throw busy(doing);
}

void Person::paletteOpened() {
    offers_.noteWorkingFolder(runDir());
    update([](PersonState& state) { state.hasPalette = true; });
}

void Person::paletteMoved(const Rect& rect) {
    update([&](PersonState& state) { state.paletteRect = rect; });
}

void Person::focusApp() {
    syncProbe(true);
}

void Person::showNotice(Notice::Kind kind, const std::string& text) {
    update([&](PersonState& state) { state.notice = Notice{kind, text}; });
}

std::optional<wire::ElementPicked> Person::moveOn(PickPurpose picking) {
    std::optional<wire::ElementPicked> element;
    update([&](PersonState& state) {
        if (state.picked)
            element = state.picked->element;
        state.picked.reset();
        state.notice.reset();
        state.picking = picking;
    });
    return element;
}

void Person::dropSuggestion(const Check& check) {
    update([&](PersonState& state) { std::erase(state.suggestions, check); });
}

void Person::setRecording(bool wanted) {
    flush();
    update([&](PersonState& state) {
        if (wanted && !state.recordIsOn)
            state.input.clear();
        state.recordIsOn = wanted && state.hasPalette;
        state.suggestions.clear();
    });
    // The probe handles messages in order, so once it has answered this one it is listening.
    flush();
}

void Person::flush(bool withMenus) {
    if (!turns_.isReplaying())
        flushDespiteReplay(withMenus);
}

void Person::flushDespiteReplay(bool withMenus) {
    if (state().recordIsOn &&
        !driver_.request({wire::Flush{withMenus}, std::chrono::seconds(1)}, {}).result.passed)
        notifications_.post([this] { recordDraft(); });
    notifications_.drain();
}

void Person::replayStarted() {
    flushDespiteReplay(false);
    syncProbe();
    update([](PersonState& state) { state.suggestions.clear(); });
}

void Person::replayEnded() {
    syncProbe();
    onChange_();
}

void Person::appWasReset() {
    offers_.noteWorkingFolder(runDir());
    // What the app reported before the reset must not be taken for a report about the app after it.
    notifications_.drain();
    syncProbe();
}

void Person::showBoxes(std::vector<Rect> boxes) {
    update([&](PersonState& state) { state.boxes = std::move(boxes); });
}

void Person::ask(const AgentQuestion& question) {
    update([&](PersonState& state) {
        if (state.question == question)
            return;
        state.question = question;
        state.answer.reset();
        state.picked.reset();
        state.picking = question.onlyPoints ? PickPurpose::AnswerToAgent : PickPurpose::None;
    });
}

void Person::answer(PersonAnswer answer) {
    update([&](PersonState& state) {
        if (state.question)
            state.answer = std::move(answer);
    });
}

Person::QuestionState Person::stateOf(const AgentQuestion& question) const {
    const std::lock_guard lock(mutex_);
    if (state_.question != question)
        return QuestionState::Withdrawn;
    return state_.answer ? QuestionState::Answered : QuestionState::Waiting;
}

std::optional<PersonAnswer> Person::takeAnswer(const AgentQuestion& question) {
    std::optional<PersonAnswer> answer;
    update([&](PersonState& state) {
        if (state.question != question || !state.answer)
            return;
        answer.swap(state.answer);
        state.question.reset();
    });
    return answer;
}

void Person::clearAgentRequests() {
    update([](PersonState& state) {
        state.boxes.clear();
        state.question.reset();
        state.answer.reset();
        if (state.picking == PickPurpose::AnswerToAgent)
            state.picking = PickPurpose::None;
    });
}

void Person::record(const wire::StepCaptured& captured) {
    try {
        const auto joined = recorder_.record({.step = generalised(captured.step, runDir()),
                                              .author = Actor::Person,
                                              .leavesDialog = captured.leavesDialog,
                                              .fingerprints = captured.fingerprints,
                                              .literal = generalised(captured.literal, runDir())});
        if (joined && !joined->linked.empty())
            showNotice(Notice::Kind::Info, joined->linked + " Under Steps, Unlink takes that back.");
        if (const auto* gap = (joined ? joined->step : captured.step).as<steps::Gap>())
            showNotice(Notice::Kind::Error, "This cannot be recorded: " + gap->gesture +
                                                ". Replay stops there unless you delete that step.");
    } catch (const Refusal& refusal) {
        const bool waits = refusal.reason() == Reason::Storage && captured.step.acts();
        showNotice(Notice::Kind::Error, (waits ? "A step will be recorded only once the log can be written: "
                                               : "A step was not recorded: ") +
                                            std::string(refusal.what()));
    }
}

void Person::handle(const wire::StepCaptured& captured) {
    draft_.reset();
    update([](PersonState& state) {
        state.draft.reset();
        state.suggestions.clear();
    });
    // Only the action is compared: a step that has frozen the app for long has got a timeout since.
    if (std::exchange(recordedEarly_, std::nullopt) != captured.step.action)
        record(captured);
}

void Person::handle(const wire::DraftChanged& draft) {
    recordedEarly_.reset();
    draft_ = draft.step;
    const std::optional<Step> shown = secrets_.mask().applied(draft.step);
    update([&](PersonState& state) {
        state.draft = shown;
        if (!draft.step)
            return;
        // A new gesture makes what was said about the last one stale. An error stays until it is seen.
        state.suggestions.clear();
        if (state.notice && state.notice->kind != Notice::Kind::Error)
            state.notice.reset();
    });
}

void Person::handle(const wire::InputAccounted& accounted) {
    // The palette does not show this, so it is not told.
    const std::lock_guard lock(mutex_);
    ++state_.input[nameOf(accounted.outcome)];
}

void Person::handle(const wire::ChecksSuggested& suggested) {
    std::vector<Check> checks = secrets_.names().named(generalised(suggested, runDir())).checks;
    update([&](PersonState& state) { state.suggestions = std::move(checks); });
}

void Person::handle(const wire::ElementHovered& hovered) {
    const wire::ElementHovered shown = secrets_.mask().applied(hovered);
    update([&](PersonState& state) { state.hovered = shown; });
}

void Person::handle(const wire::ElementPicked& picked) {
    const wire::ElementPicked element = offers_.completed(picked, runDir());
    update([&](PersonState& state) {
        const PickPurpose purpose = std::exchange(state.picking, PickPurpose::None);
        if (purpose == PickPurpose::AnswerToAgent && state.question && state.question->onlyPoints)
            state.answer = PersonAnswer{.element = element};
        else if (purpose != PickPurpose::None)
            state.picked = Picked{purpose, element};
    });
}

void Person::handle(const wire::PickCancelled& /*cancelled*/) {
    update([](PersonState& state) {
        if (state.hasOffers()) {
            state.picked.reset();
            state.notice.reset();
        }
        state.picking = PickPurpose::None;
    });
}

void Person::handle(const wire::WindowChanged& window) {
    update([&](PersonState& state) { state.appWindow = window; });
}

void Person::recordDraft() {
    const std::optional<Step> draft = std::exchange(draft_, std::nullopt);
    update([](PersonState& state) {
        state.draft.reset();
        state.suggestions.clear();
    });
    if (!draft)
        return;
    recordedEarly_ = draft->action;
    record({*draft});
}

} // namespace reprise
