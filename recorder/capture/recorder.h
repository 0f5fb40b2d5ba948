#pragma once

#include "recorder/capture/effect_watch.h"
#include "recorder/capture/fact_reader.h"
#include "recorder/capture/reducer/reducer.h"
#include "recorder/capture/suggester.h"
#include "recorder/runtime/probe_timer.h"

class QDropEvent;
class QWindow;

namespace reprise::probe {

/// Runs the reducer in the app: it keeps the state, hands it the adapters' gestures, and performs its
/// effects.
class Recorder : public QObject {
public:
    explicit Recorder(const Notifier& notify);

    /// Recording starts, from what is on screen now.
    void start();
    void report(const capture::Gesture& gesture);
    /// The app has handled the last input. Reports what has become of the elements that it was about.
    void inputHandled();
    /// Drag and drop is the same in every toolkit, so no adapter reports it.
    void dropped(QWindow* window, const QDropEvent& event);

    FactReader& facts() { return facts_; }
    EffectWatch& effects() { return effects_; }
    /// What has become of the first input that was reported since the last call.
    std::optional<InputOutcome> takeOutcome() { return std::exchange(outcome_, std::nullopt); }
    /// The input that the app is handling will be reported later, and gets its outcome then.
    void postponeOutcome() { isPostponed_ = true; }
    bool takePostponement() { return std::exchange(isPostponed_, false); }
    /// Has `reportInput` report an input that was held back. If it gives no outcome to one that
    /// `needsOutcome`, that is a gap.
    void reportPostponed(bool needsOutcome, const std::function<void()>& reportInput);
    /// How often the button that is down has fired.
    int repeatsOfPress() const { return repeats_ ? repeats_->count() : 0; }
    /// The element on which a mouse button is down. Null if there is none, it has gone, or it is another
    /// toolkit's: a button may be released in another window than it was pressed in.
    ElementPtr pressedElement(const Toolkit& toolkit) const;
    Departures& departures() { return suggester_.departures(); }
    /// Whether the element was on screen after the last step.
    bool wasShown(const Element& element) const { return suggester_.wasShown(element); }

private:
    void noteInput(InputOutcome outcome);
    void noteBlockedTime();
    void performAll(const std::vector<capture::Effect>& effects, bool endsWatch, bool hadDraft);
    void perform(const capture::Effect& effect);
    void watch(const capture::PointerPressed& pressed);
    /// A click that the control did not take from the person must not fail the replay.
    Step withWaivers(const capture::AddStep& added);
    /// Nor must a value that the app takes back on Enter, which it does only after the step has been
    /// recorded.
    void watchEnter(const capture::AddStep& added);
    /// Null unless the element is a cell whose editor is open.
    ElementPtr editorOf(capture::ElementId cell) const;

    Notifier notify_;
    capture::State state_;
    FactReader facts_;
    Suggester suggester_;
    EffectWatch effects_;
    std::optional<InputOutcome> outcome_;
    bool isPostponed_ = false;
    /// Of the last press, and the element that it was on.
    std::shared_ptr<PressWatch> pressWatch_;
    std::unique_ptr<SignalWatch> repeats_;
    capture::ElementId watched_ = capture::ElementId::None;
    ProbeTimer timer_;
    /// It runs while the app handles the input of a step.
    QElapsedTimer sinceInput_;
    /// The longest that the input of the draft has kept the app from its event loop.
    capture::Milliseconds blockedFor_{};
};

} // namespace reprise::probe
