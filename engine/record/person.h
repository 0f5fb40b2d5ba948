#pragma once

#include "engine/app/driver.h"
#include "engine/leases/turns.h"
#include "engine/record/person_state.h"
#include "engine/record/picked_offers.h"
#include "engine/record/step_recorder.h"

namespace reprise {

/// What the person is doing in the app and the palette, and what an agent has asked them. It keeps the probe
/// listening for the right input, and records the steps that the probe captures. Thread-safe.
class Person {
public:
    /// `notifications` is the queue on which the probe's notifications are handled.
    Person(Driver& driver, const Turns& turns, const Secrets& secrets, StepRecorder& recorder,
           SerialQueue& notifications, std::function<void()> onChange);

    PersonState state() const;
    bool hasPalette() const;
    /// Whether their input joins the recording now. It does not during a replay.
    bool isRecording() const;
    /// What they are in the middle of and how that ends, or nothing.
    std::string occupation() const;
    /// Refuses an agent what would pull the app from under the person.
    void requireIdle(const Caller& caller) const;

    void paletteOpened();
    void paletteMoved(const Rect& rect);
    /// Gives the keyboard back to the app.
    void focusApp();
    void showNotice(Notice::Kind kind, const std::string& text);
    /// The person turns to something else: this clears the notice, and ends the picking or starts it anew.
    /// Gives the element that they had picked.
    std::optional<wire::ElementPicked> moveOn(PickPurpose picking);
    void dropSuggestion(const Check& check);

    /// Starts or stops recording their input. Without a palette it never starts.
    void setRecording(bool wanted);
    /// Returns once the gesture in progress has joined the recording. `withMenus` includes the steps that
    /// opened a menu which is still open.
    void flush(bool withMenus = false);
    void replayStarted();
    void replayEnded();
    /// A restarted app has a new probe, which must be told again what to listen for.
    void appWasReset();

    void showBoxes(std::vector<Rect> boxes);
    /// Asking the same question again changes nothing, so an answer that came in between is kept.
    void ask(const AgentQuestion& question);
    /// It is ignored if there is no question.
    void answer(PersonAnswer answer);
    enum class QuestionState { Waiting, Answered, Withdrawn };
    QuestionState stateOf(const AgentQuestion& question) const;
    /// Ends the question, if it has been answered.
    std::optional<PersonAnswer> takeAnswer(const AgentQuestion& question);
    /// Removes the agent's boxes and its question.
    void clearAgentRequests();

    // These run on the queue of the notifications.
    void handle(const wire::StepCaptured& captured);
    void handle(const wire::DraftChanged& draft);
    void handle(const wire::InputAccounted& accounted);
    void handle(const wire::ChecksSuggested& suggested);
    void handle(const wire::ElementHovered& hovered);
    void handle(const wire::ElementPicked& picked);
    void handle(const wire::PickCancelled& cancelled);
    void handle(const wire::WindowChanged& window);
    /// The app has ended or frozen, so the gesture in progress will not be reported as a step. This records
    /// it.
    void recordDraft();

private:
    /// Changes the state, and then brings the probe and the palette up to date.
    void update(const std::function<void(PersonState&)>& change);
    void syncProbe(bool focus = false);
    void flushDespiteReplay(bool withMenus);
    void record(const wire::StepCaptured& captured);
    std::string runDir() const { return driver_.variables().at("run.dir"); }

    Driver& driver_;
    const Turns& turns_;
    const Secrets& secrets_;
    PickedOffers offers_{secrets_};
    StepRecorder& recorder_;
    SerialQueue& notifications_;
    std::function<void()> onChange_;
    /// Keeps two threads from sending the probe their settings in the wrong order.
    std::mutex syncMutex_;
    mutable std::mutex mutex_;
    PersonState state_;
    /// The draft as the probe reported it, which the state has masked. Only the queue's thread uses it.
    std::optional<Step> draft_;
    /// A draft that was recorded while the app was frozen, and that the app may still report as a step. Only
    /// the queue's thread uses it.
    std::optional<Action> recordedEarly_;
};

} // namespace reprise
