#include "engine/host/session.h"

#include "engine/base/clock.h"

#include "engine/log/history.h"

namespace reprise {

Session::Session(Driver& driver, EventLog& log, Workspace workspace)
    : log_(log), workspace_(std::move(workspace)), secrets_(workspace_.usersFile()),
      steps_(driver, secrets_, workspace_.testsFolder), replayer_(driver, secrets_, steps_),
      testRunner_(log, workspace_, driver, secrets_, replayer_), resources_(log),
      turns_({steadyClock, [this] { return person_.occupation(); },
              [this](const LeaseEvent& event) { logLease(event); }}),
      journal_(log, workspace_.recordingStart(RecordingPurpose::Record), [this] { changed(); }),
      linker_(journal_, steps_.values(), secrets_), screenNotes_(driver, secrets_, journal_),
      recorder_(linker_, screenNotes_, notifications_),
      person_(driver, turns_, secrets_, recorder_, notifications_, [this] { changed(); }),
      appNotes_(driver, turns_, secrets_, journal_, person_, workspace_.project.allow),
      appReset_({workspace_, driver, steps_, journal_, linker_, person_}), readTools_{workspace_, steps_},
      stepTools_{workspace_, turns_, steps_, journal_, recorder_, person_, appNotes_},
      sessionTool_{workspace_, driver,   turns_,  resources_, secrets_,  steps_.values(),
                   replayer_,  journal_, person_, appReset_,  stepTools_},
      recordingTool_{workspace_, turns_,  secrets_,  steps_,   replayer_, journal_,
                     linker_,    person_, appReset_, changes_, appNotes_},
      inspectTool_{turns_, steps_, person_, changes_}, testTools_{workspace_, log,         turns_,
                                                                  secrets_,   journal_,    person_,
                                                                  appReset_,  testRunner_, appNotes_},
      suiteTools_{workspace_}, pluginTools_{turns_, steps_, journal_}, resourceTools_{resources_},
      clientTestTool_{workspace_, {log, driver, secrets_, steps_, replayer_}, turns_, appReset_, appNotes_,
                      clientTest_},
      toolbox_(turns_), palette_({workspace_, driver, turns_, resources_, secrets_, journal_, person_,
                                  stepTools_, recordingTool_, testTools_}) {
    toolbox_.add(readTools_);
    toolbox_.add(stepTools_);
    toolbox_.add(sessionTool_);
    toolbox_.add(recordingTool_);
    toolbox_.add(inspectTool_);
    toolbox_.add(testTools_);
    toolbox_.add(suiteTools_);
    toolbox_.add(pluginTools_);
    toolbox_.add(resourceTools_);
    toolbox_.add(clientTestTool_);
}

Session::~Session() {
    // These two have threads that use members declared after them.
    turns_.stop();
    notifications_.drain();
}

void Session::onNotification(const wire::Notification& notification) {
    std::function<void()> task = [this, notification] {
        try {
            handle(notification);
        } catch (const std::exception& error) {
            person_.showNotice(Notice::Kind::Error, error.what());
        }
    };
    // Nothing needs that screen before its step joins, and joining drains the queue.
    const auto* screen = std::get_if<wire::ScreenChanged>(&notification);
    if (screen && screen->moment == wire::ScreenMoment::AfterAgentsStep)
        notifications_.postQuietly(std::move(task));
    else
        notifications_.post(std::move(task));
}

void Session::handle(const wire::Notification& notification) {
    std::visit(
        Overloaded{[&](const wire::ValueAppeared& value) { linker_.noteNewValue(value); },
                   [&](const wire::PointerForwarded& pointer) { palette_.forward(pointer); },
                   [&](const wire::ShortcutPressed& shortcut) { palette_.forward(shortcut); },
                   [&](const wire::FaultWritten&) { appNotes_.noteNewErrors(); },
                   [&](const wire::EnteredValueLost&) { appNotes_.noteEnteredValueLost(); },
                   [&](const wire::EffectsSeen& seen) { appNotes_.noteEffects(seen.effects); },
                   [&](const wire::ScreenChanged& screen) { screenNotes_.handle(screen); },
                   [&](const wire::SourceTextsSeen& seen) { appNotes_.noteSourceTexts(seen.sourceTexts); },
                   [&](const wire::WaitWithdrawn& wait) { appNotes_.withdrawWait(wait.step); },
                   [&](const wire::PasswordTyped& typed) { secrets_.noteTyped(typed.alias, typed.password); },
                   [](const wire::ControlsSeen&) {}, [](const wire::ControlsTouched&) {},
                   [&](const auto& ofPerson) { person_.handle(ofPerson); }},
        notification);
}

void Session::onAppChanged(bool ended) {
    notifications_.post([this, ended] {
        if (ended)
            person_.recordDraft();
        changed();
    });
}

void Session::continueRun(const Secrets& secrets, const Values& values) {
    secrets_.learnFrom(secrets);
    for (const auto& [name, value] : values.remembered())
        steps_.values().remember(name, value);
}

void Session::startRecording() {
    recordingTool_.run({Actor::Person}, recording_op::Start());
}

void Session::flush() {
    person_.flush();
    notifications_.drain();
}

void Session::listAsResource(const std::string& name, const std::string& about) {
    resources_.announceApp(name, about);
}

void Session::resetPlugins(const Cancelled& cancelled) {
    reprise::resetPlugins(steps_, cancelled);
}

bool Session::hasUnfinishedRecording() const {
    return journal_.read(isUnfinished);
}

void Session::waitUntil(const Cancelled& cancelled, const std::function<bool()>& condition) {
    while (!cancelled() && !changes_.waitUntil(std::chrono::hours(1), cancelled, condition)) {
    }
}

void Session::logLease(const LeaseEvent& event) {
    try {
        log_.append(Actor::Agent, 0, noteOf(event));
    } catch (const Refusal& refusal) {
        // The lease has changed hands anyway, perhaps on the expiry thread, which has no caller to refuse.
        person_.showNotice(Notice::Kind::Error, refusal.what());
    }
    changed();
}

void Session::changed() {
    changes_.notify();
    palette_.changed();
}

} // namespace reprise
