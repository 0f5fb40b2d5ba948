#include "recorder/capture/recorder.h"

#include "formats/base/overloaded.h"
#include "recorder/capture/qt_input.h"
#include "recorder/platform/qt_versions.h"
#include "recorder/runtime/barrier.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/loop.h"
#include "recorder/runtime/strings.h"
#include "recorder/steps/typing.h"
#include "recorder/ui/screen.h"
#include "recorder/ui/toolkit.h"
#include "recorder/ui/translations.h"

#include <QDropEvent>
#include <QGuiApplication>
#include <QMimeData>
#include <QStyleHints>
#include <QUrl>

namespace reprise::probe {
namespace {

capture::Settings platformSettings() {
    const QStyleHints* hints = QGuiApplication::styleHints();
    return {.doubleClickInterval = capture::Milliseconds(hints->mouseDoubleClickInterval()),
            .longPressInterval = capture::Milliseconds(hints->mousePressAndHoldInterval()),
            .dragDistance = hints->startDragDistance(),
            .searchInterval = capture::Milliseconds(hints->keyboardInputInterval())};
}

/// Empty unless the data is local files and nothing else.
Strings localFilesIn(const QMimeData& data) {
    Strings files;
    for (const QUrl& url : data.urls()) {
        if (!url.isLocalFile())
            return {};
        files.push_back(url.toLocalFile().toStdString());
    }
    return files;
}

/// Whether the app has yet to react in any way, and is in no change of its windows, so that it can be looked
/// at.
bool comesBeforeApp(const capture::Gesture& gesture) {
    return std::holds_alternative<capture::PointerPressed>(gesture) ||
           std::holds_alternative<capture::TouchBegan>(gesture) ||
           std::holds_alternative<capture::KeyPressed>(gesture) ||
           std::holds_alternative<capture::ShortcutPressed>(gesture) ||
           std::holds_alternative<capture::ChooserInput>(gesture) ||
           std::holds_alternative<capture::TrayUsed>(gesture) ||
           std::holds_alternative<capture::WheelTurned>(gesture) ||
           std::holds_alternative<capture::Pasting>(gesture);
}

} // namespace

Recorder::Recorder(const Notifier& notify)
    : notify_(notify), suggester_(notify, [this] { return state_.draft.isEmpty(); }), effects_(notify) {
    timer_.setSingleShot(true);
    connectGuarded(&timer_, &QTimer::timeout, this, [this] {
        report(capture::TimerExpired{.editorIsOpen = editorOf(state_.draft.subject) != nullptr});
    });
}

void Recorder::start() {
    const auto watching = context().toolkits().watchOnly();
    state_.filledWindows.clear();
    suggester_.start();
    effects_.start();
}

void Recorder::report(const capture::Gesture& gesture) {
    const auto watching = context().toolkits().watchOnly();
    // The reducer gets a copy, so the state stays whole if a fact throws because its element has gone.
    capture::Reduction reduction = capture::reduce(state_, gesture, platformSettings());
    // The host must know a password before any step or error that shows it, so that it can mask it there.
    for (const auto& [alias, password] : reduction.state.passwords)
        if (!state_.passwords.contains(alias))
            notify_(wire::PasswordTyped{alias, password});
    const bool hadDraft = !state_.draft.isEmpty();
    state_ = std::move(reduction.state);

    const bool isHandling = std::holds_alternative<capture::InputHandled>(gesture);
    const bool isInput = reduction.outcome != InputOutcome::NothingNew && !isHandling &&
                         reduction.outcome != InputOutcome::AutomaticResize &&
                         reduction.outcome != InputOutcome::AutomaticClose;
    const bool isOfStep = isInput && reduction.outcome == InputOutcome::Recorded;
    if (isInput && !outcome_)
        outcome_ = reduction.outcome;
    const bool endsStep =
        !hadDraft || std::ranges::any_of(reduction.effects, [](const capture::Effect& effect) {
            return std::holds_alternative<capture::DraftFinished>(effect);
        });
    if (isInput && endsStep && comesBeforeApp(gesture))
        guarded("capture", [this] { effects_.isWatching() ? effects_.lookAgain() : effects_.start(); });
    performAll(reduction.effects, isOfStep && endsStep, hadDraft);
    if (isInput)
        noteInput(reduction.outcome);
    if (const auto* pressed = std::get_if<capture::PointerPressed>(&gesture))
        guarded("capture", [&] { watch(*pressed); });
    facts_.forgetAllBut(capture::elementsIn(state_));
}

void Recorder::reportPostponed(bool needsOutcome, const std::function<void()>& reportInput) {
    const std::optional<InputOutcome> ofCurrentInput = takeOutcome();
    guarded("capture", reportInput);
    if (needsOutcome && !outcome_)
        guarded("capture", [this] { report(capture::InputLost{"Used a web page"}); });
    if (needsOutcome)
        notify_(wire::InputAccounted{outcome_.value_or(InputOutcome::NoEffect)});
    outcome_ = ofCurrentInput;
}

void Recorder::noteInput(InputOutcome outcome) {
    if (outcome == InputOutcome::Recorded) {
        sinceInput_.start();
        // What a window manager has done is followed by no `inputHandled`.
        QMetaObject::invokeMethod(
            this, [this] { noteBlockedTime(); }, Qt::QueuedConnection);
        effects_.inputCame();
    } else if (outcome == InputOutcome::PartOfChoice) {
        effects_.choiceInputCame();
    } else if (outcome != InputOutcome::ModifierKey) {
        effects_.otherInputCame();
    }
}

/// What the person has waited for comes after the last step, and before any step of the new gesture.
void Recorder::performAll(const std::vector<capture::Effect>& effects, bool endsWatch, bool hadDraft) {
    const auto conclude = [&] {
        if (std::exchange(endsWatch, false))
            guarded("capture", [this] { effects_.conclude(EffectWatch::Until::NextInput); });
    };
    if (!hadDraft)
        conclude();
    for (const capture::Effect& effect : effects) {
        guarded("capture", [&] { perform(effect); });
        if (std::holds_alternative<capture::DraftFinished>(effect))
            conclude();
    }
}

void Recorder::watch(const capture::PointerPressed& pressed) {
    pressWatch_.reset();
    watched_ = pressed.element.id;
    const ElementPtr element = facts_.elementWith(watched_);
    repeats_ = element && element->pressable() ? element->pressable()->watchRepeats() : nullptr;
    if (QWindow* window = element ? screen::handleOf(*element->window()) : nullptr) {
        const QPoint global(pressed.pointer.position.x, pressed.pointer.position.y);
        pressWatch_ = element->watchPress({window, window->mapFromGlobal(global)});
    }
}

Step Recorder::withWaivers(const capture::AddStep& added) {
    Step step = added.step;
    const std::shared_ptr<PressWatch> watch = std::exchange(pressWatch_, nullptr);
    if (watch && added.subject == watched_ &&
        guarded("capture", [&] { return !watch->whyMissed().isEmpty(); }))
        addRule(step.waive, StrictRule::ClickTaken);
    return step;
}

void Recorder::watchEnter(const capture::AddStep& added) {
    const auto* typing = added.step.as<steps::Type>();
    const ElementPtr field = facts_.elementWith(added.subject);
    // Typing into a cell always commits.
    if (!typing || !typing->text || !field || !(typing->commits() || (field->alive() && field->viewItem())))
        return;
    context().loop().post([recorder = QPointer(this), field, typed = toQt(*typing->text)] {
        if (recorder && !keptOnEnter(*field, typed))
            recorder->notify_(wire::EnteredValueLost());
    });
}

void Recorder::noteBlockedTime() {
    if (sinceInput_.isValid())
        blockedFor_ = std::max(blockedFor_, capture::Milliseconds(sinceInput_.elapsed()));
    sinceInput_.invalidate();
}

void Recorder::inputHandled() {
    noteBlockedTime();
    const capture::Awaited awaited = capture::awaitedIn(state_);
    if (awaited == capture::Awaited())
        return;
    // The web adapter calls this again once its page has been read.
    for (const capture::ElementId id : {awaited.editedField, awaited.clicked})
        if (const ElementPtr element = facts_.elementWith(id);
            element && element->lagsBehind() && !element->isPassword())
            return;
    capture::InputHandled handled;
    if (const ElementPtr field = facts_.elementWith(awaited.editedField))
        handled.editedField = facts_.factsOf(field);
    if (const ElementPtr clicked = facts_.elementWith(awaited.clicked))
        handled.clicked = clickedElementFacts(clicked);
    if (const ElementPtr editor = editorOf(awaited.cell))
        handled.cellEditor = facts_.factsOf(editor);
    if (const ElementPtr combo = facts_.elementWith(awaited.combo); combo && combo->choosable()) {
        // Its own list may still be fading out in front of it.
        const ElementPtr blocker = combo->blocker();
        if (combo->whyHidden().isEmpty() && (!blocker || screen::isPopup(*blocker)))
            handled.comboItem = combo->choosable()->currentItem().toStdString();
    }
    report(handled);
}

void Recorder::dropped(QWindow* window, const QDropEvent& event) {
    const QPoint global = window->mapToGlobal(localPositionOf(event).toPoint());
    capture::Dropped drop{.pointer = {.held = heldKeysOf(modifiersOf(event)), .position = positionOf(global)},
                          .fromThisApp = event.source() != nullptr};
    if (const ElementPtr element = screen::elementAt(window, global))
        drop.destination = facts_.destinationIn(element, global);
    if (!drop.fromThisApp)
        drop.files = localFilesIn(*event.mimeData());
    report(drop);
}

ElementPtr Recorder::pressedElement(const Toolkit& toolkit) const {
    const ElementPtr element = facts_.elementWith(capture::pressedIn(state_));
    return element && &element->toolkit() == &toolkit ? element : nullptr;
}

void Recorder::perform(const capture::Effect& effect) {
    const auto addStep = [this](const capture::AddStep& added) {
        Step step = withWaivers(added);
        if (const capture::Milliseconds took = std::exchange(blockedFor_, {}); 5 * took > defaultTimeout)
            step.timeout = timeoutFor(took);
        const bool leavesDialog = screen::pendingDialog() != nullptr;
        if (SourceTexts sources = context().translations().sourcesIn(step); !sources.empty())
            notify_(wire::SourceTextsSeen{std::move(sources)});
        std::vector<Step> literal;
        for (const Action& action : added.literal)
            literal.push_back({.action = action, .timeout = step.timeout});
        notify_(wire::StepCaptured{.step = step,
                                   .leavesDialog = leavesDialog,
                                   .fingerprints = facts_.fingerprintsOfStep(added.step),
                                   .literal = std::move(literal)});
        suggester_.stepAdded(facts_.elementWith(added.subject));
        effects_.stepAdded(leavesDialog, facts_.elementWith(added.uncommittedEditor));
        watchEnter(added);
    };
    std::visit(
        Overloaded{addStep,
                   [this](const capture::ShowDraft& draft) { notify_(wire::DraftChanged{draft.step}); },
                   [this](const capture::StartTimer& timer) { timer_.start(timer.delay); },
                   [](const capture::DraftFinished&) {}, [this](const capture::StopTimer&) { timer_.stop(); },
                   [this](const capture::ReadNewValues&) { suggester_.readNewValues(); }},
        effect);
}

ElementPtr Recorder::editorOf(capture::ElementId cell) const {
    const ElementPtr element = facts_.elementWith(cell);
    const ElementPtr field = element ? element->typingField() : nullptr;
    return field == element ? nullptr : field;
}

} // namespace reprise::probe
