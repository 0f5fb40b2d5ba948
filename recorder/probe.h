#pragma once

#include "recorder/capture/listener.h"
#include "recorder/platform/app_errors.h"
#include "recorder/platform/bare_screen.h"
#include "recorder/platform/url_trap.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/job.h"
#include "recorder/runtime/link.h"
#include "recorder/runtime/probe_timer.h"
#include "recorder/shown_windows_reporter.h"

#include <atomic>
#include <list>

namespace reprise::probe {

/// Serves the host's requests inside the app. It lives on the GUI thread, and goes quiet when the host goes.
class Probe : public QObject {
public:
    Probe(std::unique_ptr<Transport> transport, QString refPrefix, std::vector<std::string> plugins);

    ~Probe() override;

protected:
    bool eventFilter(QObject* receiver, QEvent* event) override;

private:
    struct Running {
        Job job;
        std::optional<Task<>> task;
    };

    void sendHello();
    bool filter(QObject* receiver, QEvent* event);
    void receive(wire::Request request);
    void receive(const wire::Cancel& cancel);
    void receive(const wire::Listen& settings);
    void receive(const wire::ProcessRole& role);
    void sendPlugins();
    void announceFault();
    Task<> run(std::list<Running>::iterator running);
    void moveFilterToFront();
    void stopObserving();

    Context context_;
    Link link_;
    AppErrors errors_;
    std::optional<BareScreen> bareScreen_;
    std::optional<UrlTrap> urlTrap_;
    std::optional<Listener> listener_;
    std::optional<ShownWindowsReporter> shownWindows_;
    bool isObserving_ = true;
    bool filterIsToMove_ = false;
    ProbeTimer heartbeat_;
    std::list<Running> running_;
    std::atomic<bool> faultIsAnnounced_ = false;
};

} // namespace reprise::probe
