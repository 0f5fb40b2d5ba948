#include "recorder/capture/recorder.h"

#include "formats/base/overloaded.h"
#include "recorder/capture/qt_input.h"
#include "recorder/runtime/barrier.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/loop.h"
#include "recorder/runtime/strings.h"
#include "recorder/steps/typing.h"
#include "recorder/ui/screen.h"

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
            .dragDistance = hints->startDragDistance()};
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

} // namespace

Recorder::Recorder(const Notifier& notify)
    : notify_(notify), suggester_(notify, [this] { return state_.draft.isEmpty(); }) {
    timer_.setSingleShot(true);
    connectGuarded(&timer_, &QTimer::timeout, this, [this] {
        report(capture::TimerExpired{.editorIsOpen = editorOf(state_.draft.subject) != nullptr});
    });
}

void Recorder::report(const capture::Gesture& gesture) {
    // The reducer gets a copy, so the state stays whole if a fact throws because its element has gone.
    capture::Reduction reduction = capture::reduce(state_, gesture, platformSettings());
    // The host must know a password before any step or error that shows it, so that it can mask it there.
    for (const auto& [alias, password] : reduction.state.passwords)
        if (!state_.passwords.contains(alias))
            notify_(wire::PasswordTyped{alias, password});
    state_ = std::move(reduction.state);
    for (const capture::Effect& effect : reduction.effects)
        guarded("capture", [&] { perform(effect); });
    if (const auto* pressed = std::get_if<capture::PointerPressed>(&gesture))
        guarded("capture", [&] { watch(*pressed); });
    facts_.forgetAllBut(capture::elementsIn(state_));
}

void Recorder::watch(const capture::PointerPressed& pressed) {
    pressWatch_.reset();
    watched_ = pressed.element.id;
    const ElementPtr element = facts_.elementWith(watched_);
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
        step.waive = {StrictRule::ClickTaken};
    return step;
}

void Recorder::watchEnter(const capture::AddStep& added) {
    const auto* typing = added.step.as<steps::Type>();
    const ElementPtr field = facts_.elementWith(added.subject);
    if (!typing || !typing->commits() || !typing->text || !field)
        return;
    context().loop().post([recorder = QPointer(this), field, typed = toQt(*typing->text)] {
        if (recorder && !keptOnEnter(*field, typed))
            recorder->notify_(wire::EnteredValueLost());
    });
}

void Recorder::inputHandled() {
    const capture::Awaited awaited = capture::awaitedIn(state_);
    if (awaited == capture::Awaited())
        return;
    capture::InputHandled handled;
    if (const ElementPtr field = facts_.elementWith(awaited.editedField))
        handled.editedField = facts_.factsOf(field);
    if (const ElementPtr clicked = facts_.elementWith(awaited.clicked))
        handled.clicked = clickedElementFacts(clicked);
    if (const ElementPtr editor = editorOf(awaited.cell))
        handled.cellEditor = facts_.factsOf(editor);
    report(handled);
}

void Recorder::dropped(QWindow* window, const QDropEvent& event) {
    const QPoint global = window->mapToGlobal(event.position().toPoint());
    capture::Dropped drop{.pointer = {.held = heldKeysOf(event.modifiers()), .position = positionOf(global)},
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
        notify_(wire::StepCaptured{.step = withWaivers(added),
                                   .leavesDialog = screen::pendingDialog() != nullptr,
                                   .fingerprints = facts_.fingerprintsOfStep(added.step)});
        suggester_.stepAdded(facts_.elementWith(added.subject));
        watchEnter(added);
    };
    std::visit(
        Overloaded{addStep,
                   [this](const capture::ShowDraft& draft) { notify_(wire::DraftChanged{draft.step}); },
                   [this](const capture::StartTimer& timer) { timer_.start(timer.delay); },
                   [this](const capture::StopTimer&) { timer_.stop(); },
                   [this](const capture::ReadNewValues&) { suggester_.readNewValues(); }},
        effect);
}

ElementPtr Recorder::editorOf(capture::ElementId cell) const {
    const ElementPtr element = facts_.elementWith(cell);
    const ElementPtr field = element ? element->typingField() : nullptr;
    return field == element ? nullptr : field;
}

} // namespace reprise::probe
