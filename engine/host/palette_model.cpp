#include "engine/host/palette_model.h"

#include "engine/host/palette_view.h"
#include "formats/base/text.h"

namespace reprise {

void PaletteModel::open(const Settings& settings, std::function<void(const std::string&)> tell) {
    tell_ = std::move(tell);
    provesAfterDone_ = settings.provesAfterDone;
    update([&](OwnState& own) { own.testName = settings.testName; });
    parts_.person.paletteOpened();
}

void PaletteModel::close() {
    closing_ = true;
    replayControl_.stopForGood();
}

void PaletteModel::setListener(Listener listener) {
    const std::lock_guard lock(listenerMutex_);
    listener_ = std::move(listener);
}

void PaletteModel::changed() {
    const std::lock_guard lock(listenerMutex_);
    if (listener_.stateChanged)
        listener_.stateChanged();
}

void PaletteModel::forward(const ForwardedInput& input) {
    const std::lock_guard lock(listenerMutex_);
    if (listener_.input)
        listener_.input(input);
}

void PaletteModel::update(const std::function<void(OwnState&)>& change) {
    {
        const std::lock_guard lock(mutex_);
        change(own_);
    }
    changed();
}

PaletteModel::OwnState PaletteModel::ownState() const {
    const std::lock_guard lock(mutex_);
    return own_;
}

bool PaletteModel::holdsWork() const {
    const auto isByPerson = [](const Entry& entry) { return entry.author == Actor::Person; };
    return !quit_ && parts_.journal.read([&](const Recording& recording) {
        return !recording.saved && std::ranges::any_of(recording.entries, isByPerson);
    });
}

PaletteState PaletteModel::state() {
    const Workspace& workspace = parts_.workspace;
    const AppInfo app = parts_.driver.appInfo();
    PaletteState state{.closing = closing_,
                       .appEnding = app.ended,
                       .appCrashed = app.crashed,
                       .appIsFresh = parts_.driver.isFresh(),
                       .leased = parts_.turns.isLeased(),
                       .testsFolder =
                           workspace.testsFolder.lexically_proximate(workspace.projectFolder).string(),
                       .replaying = parts_.turns.isReplaying(),
                       .replay = replayControl_.progress()};
    // The recording must not change in between. One state whose proof is of an earlier revision would close
    // the proof's page for good.
    parts_.journal.read([&](const Recording& recording) {
        // Done and Prove stop the recording before they change `own_`, so that is read before the person.
        OwnState own = ownState();
        showPerson(state, parts_.person.state());
        showRecording(state, recording);
        showOwn(state, std::move(own), recording);
    });
    return state;
}

void PaletteModel::showOwn(PaletteState& state, OwnState own, const Recording& recording) {
    state.finished = own.donePressed && !state.recording;
    if (!own.testName.empty())
        state.testName = std::move(own.testName);
    state.nameRequests = own.nameRequests;
    if (own.repairsFor.id == recording.id && own.repairsFor.rev == recording.rev) {
        state.repairs = std::move(own.repairs);
        state.repairsAreWhole = own.repairsAreWhole;
    }
    state.proving = std::move(own.proving);
    state.proofRequests = own.proofRequests;
    if (own.proved && own.proved->summary.id == recording.id &&
        (own.isAccepting || own.proved->summary.rev == recording.rev))
        state.proof = std::move(own.proved->proof);
    state.proofSaved = std::move(own.proofSaved);
    state.history = std::move(own.history);
    state.tests = std::move(own.tests);
    state.toOpen = std::move(own.toOpen);
    state.resources = std::move(own.resources);
}

void PaletteModel::send(const PaletteCommand& command) {
    const auto carryOut = [this, command] {
        attempt([&] { std::visit([this](const auto& kind) { run(kind); }, command); });
    };
    if (std::holds_alternative<command::Immediate>(command))
        carryOut();
    else if (!runDuringReplay(command))
        commands_.post(carryOut);
}

bool PaletteModel::runDuringReplay(const PaletteCommand& command) {
    const auto* foreground = std::get_if<command::Foreground>(&command);
    const ReplayProgress replay = replayControl_.progress();
    if (!foreground || !replay.ofRecording)
        return false;
    if (const auto* pick = std::get_if<command::Pick>(foreground)) {
        attempt([&] { parts_.person.moveOn(pick->purpose); });
        return true;
    }
    const auto* check = std::get_if<command::AddCheck>(foreground);
    return check && replayControl_.betweenSteps([this, offer = check->offer](std::size_t next) {
        attempt([&] { checkAdder().addInPause(offer, next); });
    });
}

bool PaletteModel::attempt(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const std::exception& error) {
        // The message for a stale revision is written for an agent.
        parts_.person.showNotice(Notice::Kind::Error, replaced(error.what(), staleRevisionAdvice,
                                                               "Look at the steps and try again."));
        return false;
    }
}

} // namespace reprise
