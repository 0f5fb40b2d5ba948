#pragma once

#include "recorder/capture/listener.h"
#include "recorder/core/link.h"
#include "recorder/core/loop.h"
#include "recorder/plugins/plugins.h"
#include "recorder/tree/refs.h"

#include "recorder/tree/toolkit.h"
#include "recorder/tree/window_system.h"

#include <list>

namespace reprise::probe {

/// Serves the host's requests inside the app. It lives on the GUI thread, and goes quiet when the host goes.
class Probe : public QObject {
public:
    Probe(int socket, QString refPrefix, std::vector<std::string> plugins);

protected:
    bool eventFilter(QObject* receiver, QEvent* event) override;

private:
    struct Running {
        Job job;
        std::optional<Task<>> task;
    };

    void greet();
    void start(json::object request);
    Task<> run(std::list<Running>::iterator running);
    void withdraw();

    Loop loop_;
    Toolkits toolkits_;
    WindowSystem windowSystem_;
    Refs refs_;
    Link link_;
    Plugins plugins_;
    std::optional<Listener> listener_;
    QTimer heartbeat_;
    std::list<Running> running_;
};

} // namespace reprise::probe
