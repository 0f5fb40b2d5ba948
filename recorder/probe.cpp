#include "recorder/probe.h"

#include "recorder/core/drag.h"
#include "recorder/steps/requests.h"

#include <QGuiApplication>

namespace reprise::probe {

Probe::Probe(int socket, QString refPrefix, std::vector<std::string> plugins)
    : refs_(std::move(refPrefix)),
      link_(
          socket, [this](json::object request) { start(std::move(request)); }, [this] { withdraw(); }),
      plugins_(std::move(plugins), [this] {
          link_.send({{"plugins", plugins_.describe()}});
      }) {
    QCoreApplication::instance()->installEventFilter(this);
    heartbeat_.setInterval(wire::heartbeat);
    connect(&heartbeat_, &QTimer::timeout, this, [this] {
        for (auto& running : running_)
            running.job.beat();
    });
    // The application is still being built. It can be driven once some event loop runs.
    loop_.post([this] { greet(); });
}

void Probe::greet() {
    QCoreApplication::instance()->installNativeEventFilter(&windowSystem_);
    std::ranges::for_each(Toolkits::all(), &Toolkit::prepareApp);
    plugins_.load();
    link_.send({{"plugins", plugins_.describe()}});
    link_.send({{"hello", json::object{{"version", wire::version},
                                       {"qt", qVersion()},
                                       {"platform", QGuiApplication::platformName().toStdString()},
                                       {"name", QCoreApplication::applicationName().toStdString()},
                                       {"problem", toolkits_.problem().toStdString()}}}});
}

bool Probe::eventFilter(QObject* receiver, QEvent* event) {
    loop_.observe(receiver, event);
    plugins_.forgetParts();
    const bool real = input::isReal(receiver, event);
    input::observeDrag(receiver, event);
    toolkits_.observe(receiver, event);
    return windowSystem_.intercept(receiver, event, real) ||
           (listener_ && listener_->intercept(receiver, event, real));
}

void Probe::start(json::object request) {
    if (request.contains("cancel")) {
        for (auto& running : running_)
            if (numberAt(running.job.request(), "id") == numberAt(request, "cancel"))
                running.job.cancel();
        return;
    }
    if (request.contains("listen")) {
        if (!listener_)
            listener_.emplace([this](const json::object& news) { link_.send(news); });
        return listener_->configure(objectAt(request, "listen"));
    }
    // What the person has just done comes before the step, in the recording as in the app.
    if (listener_ && (textAt(request, "op") == "step" || textAt(request, "op") == "flush"))
        listener_->flush(flagAt(objectAt(request, "arguments"), "menus"));
    const auto running = running_.insert(running_.end(), {Job(loop_, link_, std::move(request))});
    running->task.emplace(run(running));
    if (!heartbeat_.isActive())
        heartbeat_.start();
    loop_.post([running] { running->task->handle().resume(); });
}

Task<> Probe::run(std::list<Running>::iterator running) {
    const json::object result = co_await serve(running->job, refs_);
    running->job.reply(result);
    loop_.post([this, running] {
        running_.erase(running);
        if (running_.empty())
            heartbeat_.stop();
    });
}

void Probe::withdraw() {
    QCoreApplication::instance()->removeEventFilter(this);
}

} // namespace reprise::probe
