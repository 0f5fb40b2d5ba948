#pragma once

#include "engine/host/palette_model.h"
#include "engine/tools/client_test_tool.h"
#include "engine/tools/inspect_tool.h"
#include "engine/tools/plugin_tools.h"
#include "engine/tools/read_tools.h"
#include "engine/tools/resource_tools.h"
#include "engine/tools/session_tool.h"
#include "engine/tools/suite_tools.h"
#include "engine/tools/test_tools.h"
#include "engine/tools/toolbox.h"

namespace reprise {

/// Builds the engine around one app, and hands each part the others that it uses. Thread-safe.
///
/// Threads. Each MCP call runs on a thread of its own. The palette is drawn on the main thread, and its
/// commands run in order on PaletteModel's queue. Whichever thread reads the probe's socket only posts
/// notifications to `notifications_`. They are handled one at a time in the order of their arrival, on that
/// queue's thread or on one that drains it, and no handler waits for the app. Code that must see everything
/// that the probe reported before a response drains that queue.
///
/// Lock order. A thread that holds one of these locks may take only those that are listed below it:
///
///   1. AppDriver's lock on its listener
///   2. Linker::mutex_, ScreenNotes::mutex_, Person::syncMutex_, ClientTest::mutex_, RecordingTool::listing
///   3. Journal::mutex_, Journal::othersMutex_
///   4. Turns::mutex_
///   5. Person::mutex_
///   6. PaletteModel::listenerMutex_
///   7. Locks that guard only one object's data, and are never held while calling another part: those of
///      EventLog, Secrets, Values, the driver, ReplayControl, ChangeSignal, PaletteModel::mutex_, and the
///      palette's inbox in Remote
///
/// No lock is held while waiting for the app or draining the queue. `onChange` callbacks take only locks of
/// levels 6 and 7.
class Session {
public:
    Session(Driver& driver, EventLog& log, Workspace workspace);
    ~Session();
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    const Toolbox& toolbox() const { return toolbox_; }
    PaletteModel& palette() { return palette_; }

    /// Queues something that the probe has reported. It never blocks.
    void onNotification(const wire::Notification& notification);
    /// Queues the event that the app has connected or, with `ended`, has gone. It never blocks.
    void onAppChanged(bool ended);
    /// What the app runs in, which each new recording notes.
    void setWorld(const World& world) { journal_.setWorld(world); }
    /// Goes on with the secrets and values of a run that has used this app.
    void continueRun(const Secrets& secrets, const Values& values);
    /// Starts a new recording as the person.
    void startRecording();
    /// Returns once all that the person has done is in the recording.
    void flush();

    /// Lists the app among this machine's resources for as long as this process runs. Throws Refusal.
    void listAsResource(const std::string& name, const std::string& about);
    void resetPlugins(const Cancelled& cancelled);
    /// The newest unfinished recording that a dead host of the same app left behind.
    std::optional<Journal::Abandoned> abandonedRecording() const { return journal_.abandoned(); }
    bool hasUnfinishedRecording() const;
    /// No call is acting on the app, and no client's test has it.
    bool isIdle() { return turns_.isFree() && !appNotes_.isClientTestRunning(); }
    /// Waits until `condition` holds or `cancelled` does.
    void waitUntil(const Cancelled& cancelled, const std::function<bool()>& condition);

private:
    void handle(const wire::Notification& notification);
    void logLease(const LeaseEvent& event);
    void changed();

    EventLog& log_;
    const Workspace workspace_;
    ChangeSignal changes_;
    Secrets secrets_;
    StepRunner steps_;
    Replayer replayer_;
    TestRunner testRunner_;
    Resources resources_;
    Turns turns_;
    Journal journal_;
    Linker linker_;
    SerialQueue notifications_;
    ScreenNotes screenNotes_;
    StepRecorder recorder_;
    Person person_;
    AppNotes appNotes_;
    const AppReset appReset_;
    CurrentClientTest clientTest_;

    const ReadTools readTools_;
    const StepTools stepTools_;
    const SessionTool sessionTool_;
    const RecordingTool recordingTool_;
    const InspectTool inspectTool_;
    const TestTools testTools_;
    const SuiteTools suiteTools_;
    const PluginTools pluginTools_;
    const ResourceTools resourceTools_;
    const ClientTestTool clientTestTool_;
    Toolbox toolbox_;
    PaletteModel palette_;
};

} // namespace reprise
