#include "recorder/probe.h"

#include "recorder/handover.h"
#include "recorder/platform/app_timers.h"
#include "recorder/platform/drag.h"
#include "recorder/platform/exec_hooks.h"
#include "recorder/platform/fault_log.h"
#include "recorder/platform/offscreen.h"
#include "recorder/platform/window_system.h"
#include "recorder/plugins/plugins.h"
#include "recorder/runtime/barrier.h"
#include "recorder/runtime/loop.h"
#include "recorder/steps/requests.h"
#include "recorder/ui/process_role.h"
#include "recorder/ui/seen_places.h"

#include <QGuiApplication>
#include <QScreen>

namespace reprise::probe {
namespace {

/// An app that is restarting may still ask a question, so input to a dialog does not count.
bool showsAppIsUsedOn(const QObject* receiver, const QEvent* event) {
    const bool isPress = event->type() == QEvent::MouseButtonPress || event->type() == QEvent::KeyPress;
    return ((isPress && receiver->isWindowType()) || event->type() == QEvent::Shortcut) &&
           !QGuiApplication::modalWindow();
}

} // namespace

Probe::Probe(std::unique_ptr<Transport> transport, QString refPrefix, std::vector<std::string> plugins)
    : context_(std::move(refPrefix), std::move(plugins), [this] { sendPlugins(); }),
      link_(
          std::move(transport),
          [this](wire::HostMessage message) {
              std::visit([this](auto& each) { receive(std::move(each)); }, message);
          },
          [this] { stopObserving(); }),
      errors_([this] { announceFault(); }) {
    resizeOffscreenScreen();
    if (qEnvironmentVariableIsSet(wire::bareScreenVariable))
        bareScreen_.emplace();
    if (const QString file = qEnvironmentVariable(wire::openedUrlsVariable); !file.isEmpty())
        urlTrap_.emplace(file, qEnvironmentVariableIntValue(wire::opensUrlsVariable) == 1);
    QCoreApplication::instance()->installEventFilter(this);
    heartbeat_.setInterval(wire::heartbeat);
    connectGuarded(&heartbeat_, &QTimer::timeout, this, [this] {
        for (auto& running : running_)
            running.job.sendHeartbeat();
    });
    connectGuarded(QCoreApplication::instance(), &QCoreApplication::aboutToQuit, this, [this] {
        errors_.appIsQuitting();
        exec_hooks::noteQuitting();
        context_.loop().noteAppIsQuitting();
        // An app may leave through _exit, which tells no code. This says that it meant to go.
        faults::write(wire::FaultKind::Exit, "0", faults::Stack::None);
    });
    // The application is still being built. It can be driven once some event loop runs.
    context_.loop().post([this] { sendHello(); });
}

Probe::~Probe() {
    guarded("the end of the application", exec_hooks::noteQuitting);
    // The members send events as they are destroyed, and the filter must not see those.
    if (QCoreApplication* application = QCoreApplication::instance())
        application->removeEventFilter(this);
}

void Probe::sendHello() {
    faults::watchSignals();
    QCoreApplication::instance()->installNativeEventFilter(&context_.windowSystem());
    std::ranges::for_each(context_.toolkits().all(), &Toolkit::prepareApp);
    context_.plugins().load();
    sendPlugins();
    const QScreen* screen = QGuiApplication::primaryScreen();
    link_.send(wire::Hello{.version = wire::version,
                           .qt = qVersion(),
                           .platform = QGuiApplication::platformName().toStdString(),
                           .name = QCoreApplication::applicationName().toStdString(),
                           .problem = context_.toolkits().problem().toStdString(),
                           .screenSize = screen ? std::vector{screen->size().width(), screen->size().height()}
                                                : std::vector<int>(),
                           .scale = screen ? screen->devicePixelRatio() : 1,
                           .tray = screen::trayAvailability()});
}

void Probe::sendPlugins() {
    link_.send(wire::PluginsChanged{context_.plugins().describe()});
}

/// Any thread may call this.
void Probe::announceFault() {
    if (faultIsAnnounced_.exchange(true))
        return;
    context_.loop().post([this] {
        faultIsAnnounced_ = false;
        link_.send(wire::Notify{wire::FaultWritten()});
    });
}

bool Probe::eventFilter(QObject* receiver, QEvent* event) {
    return guarded("the event filter", [&] { return filter(receiver, event); });
}

bool Probe::filter(QObject* receiver, QEvent* event) {
    context_.loop().observe(receiver, event);
    errors_.keepMessageHandler();
    context_.appTimers().observe(receiver, event);
    context_.seenPlaces().observe(receiver, event);
    context_.plugins().forgetParts();
    const bool real = input::isReal(receiver, event);
    if (listener_ && listener_->holdsBack(receiver, event, real))
        return true;
    // A person's step may raise the error that the one before has.
    if (real && (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::KeyPress))
        errors_.forgetRepeats();
    if (showsAppIsUsedOn(receiver, event))
        exec_hooks::forgetSuccessors();
    // Qt is walking the list of filters now, so it must not change yet.
    if (real && listener_ && !std::exchange(filterIsToMove_, true))
        context_.loop().post([this] { moveFilterToFront(); });
    input::observeDrag(receiver, event);
    if (bareScreen_)
        bareScreen_->observe(receiver, event);
    context_.toolkits().observe(receiver, event);
    if (shownWindows_)
        shownWindows_->observe(receiver, event);
    return context_.windowSystem().intercept(receiver, event, real) ||
           (listener_ && listener_->intercept(receiver, event, real));
}

/// The filter that was installed last comes first. The app may install one at any time, as Qt does for What's
/// This, and that may swallow the person's input.
void Probe::moveFilterToFront() {
    filterIsToMove_ = false;
    if (isObserving_)
        QCoreApplication::instance()->installEventFilter(this);
}

void Probe::receive(const wire::Cancel& cancel) {
    for (auto& running : running_)
        if (running.job.request().id == cancel.id)
            running.job.cancel();
}

void Probe::receive(const wire::Listen& settings) {
    if (!listener_)
        listener_.emplace(
            [this](wire::Notification notification) { link_.send(wire::Notify{std::move(notification)}); });
    if (settings.record)
        moveFilterToFront();
    listener_->configure(settings);
}

void Probe::receive(const wire::ProcessRole& role) {
    context_.processRole().hasPeers = true;
    context_.processRole().hasMainWindow = role.hasMainWindow;
    if (!role.refPrefix.empty())
        context_.refs().setPrefix(QString::fromStdString(role.refPrefix));
    if (!shownWindows_)
        shownWindows_.emplace(link_);
}

void Probe::receive(wire::Request request) {
    // What the person has just done comes before the step, in the recording as in the app. The request needs
    // a response even if that fails.
    const auto* flush = std::get_if<wire::Flush>(&request.operation);
    if (listener_ && (flush || std::holds_alternative<wire::RunStep>(request.operation)))
        guarded("ending the person's step", [&] {
            if (flush && flush->personHasLeft)
                listener_->personHasLeft();
            else
                listener_->flush(flush && flush->menus);
        });
    errors_.forgetRepeats();
    // Closing a window takes no press.
    if (const auto* run = std::get_if<wire::RunStep>(&request.operation);
        run && run->step.is<steps::Close>() && !QGuiApplication::modalWindow())
        exec_hooks::forgetSuccessors();
    const auto running = running_.insert(running_.end(), {Job(context_.loop(), link_, std::move(request))});
    running->task.emplace(run(running));
    if (!heartbeat_.isActive())
        heartbeat_.start();
    context_.loop().post([running] { running->task->handle().resume(); });
}

Task<> Probe::run(std::list<Running>::iterator running) {
    co_await serve(running->job);
    guarded("sending a response", [&] { running->job.respond(); });
    context_.loop().post([this, running] {
        running_.erase(running);
        if (running_.empty())
            heartbeat_.stop();
        context_.windowSystem().cursor().noteRealPosition();
    });
}

void Probe::stopObserving() {
    faults::close();
    Handover::cancel();
    isObserving_ = false;
    QCoreApplication::instance()->removeEventFilter(this);
}

} // namespace reprise::probe
