#include "recorder/handover.h"

#include "formats/codec/codec.h"
#include "formats/wire/handover.h"
#include "formats/wire/wire.h"
#include "recorder/platform/exec_hooks.h"
#include "recorder/runtime/barrier.h"
#include "recorder/runtime/context.h"

#include <QGuiApplication>

#include <mutex>

namespace reprise::probe {
namespace {

struct NextApplication {
    std::optional<Handover> handover;
    /// It is being constructed, and Qt has been told to load the probe.
    bool isStarting = false;
};

/// It is never destroyed, because the application may outlive every static object.
NextApplication& nextApplication() {
    static auto* next = new NextApplication;
    return *next;
}

std::string takeVariable(const char* name) {
    std::string value = qgetenv(name).toStdString();
    qunsetenv(name);
    return value;
}

std::vector<wire::ListEntry> entriesIn(const Handover& handover) {
    return fromJson<std::vector<wire::ListEntry>>(parseJson(handover.entries));
}

void removeListEntry(const wire::ListEntry& list) {
    QByteArrayList entries = qgetenv(list.variable.c_str()).split(list.separator.front());
    // Python passes on a copy of its first environment, which has the entry already.
    entries.removeAll(QByteArray::fromStdString(list.entry));
    if (const QByteArray rest = entries.join(list.separator.front()); rest.isEmpty())
        qunsetenv(list.variable.c_str());
    else
        qputenv(list.variable.c_str(), rest);
}

/// Qt calls this as each application object is constructed, just before it loads the generic plugins.
void askForProbe() {
    guarded("a new application", [] {
        NextApplication& next = nextApplication();
        if (!next.handover || Context::current() ||
            !qobject_cast<QGuiApplication*>(QCoreApplication::instance()))
            return;
        next.isStarting = true;
        const wire::ListEntry list = wire::genericPluginEntry();
        const QByteArray others = qgetenv(list.variable.c_str());
        qputenv(list.variable.c_str(), QByteArray::fromStdString(list.entry) +
                                           (others.isEmpty() ? others : list.separator.front() + others));
    });
}

} // namespace

std::optional<Handover> Handover::take() {
    if (NextApplication& next = nextApplication(); std::exchange(next.isStarting, false)) {
        removeListEntry(wire::genericPluginEntry());
        return next.handover;
    }
    Handover handover{.socket = takeVariable(wire::socketVariable),
                      .refPrefix = takeVariable(wire::refPrefixVariable),
                      .plugins = takeVariable(wire::pluginsVariable),
                      .entries = takeVariable(wire::entriesVariable),
                      .program = takeVariable(wire::programVariable),
                      .generation = std::atoi(takeVariable(wire::generationVariable).c_str()),
                      .firstPid = std::atoi(takeVariable(wire::firstPidVariable).c_str())};
    if (handover.socket.empty())
        return std::nullopt;
    if (handover.generation == 0)
        handover.firstPid = QCoreApplication::applicationPid();
    std::ranges::for_each(entriesIn(handover), removeListEntry);
    return handover;
}

void Handover::passOn() const {
    // Qt also calls the routine at once, so it is added while there is nothing for it to do.
    static std::once_flag added;
    std::call_once(added, [] { qAddPreRoutine(askForProbe); });
    Handover& next = nextApplication().handover.emplace(*this);
    ++next.generation;
    const auto assignment = [](const std::string& name, const std::string& value) {
        return name + "=" + value;
    };
    exec_hooks::install(
        {.variables = {assignment(wire::socketVariable, socket),
                       assignment(wire::refPrefixVariable, refPrefix),
                       assignment(wire::pluginsVariable, plugins), assignment(wire::entriesVariable, entries),
                       assignment(wire::programVariable, program),
                       assignment(wire::generationVariable, std::to_string(next.generation)),
                       assignment(wire::firstPidVariable, std::to_string(firstPid))},
         .entries = entriesIn(*this),
         .successorFile = socket + wire::successorFileEnding,
         .program = program});
}

void Handover::cancel() {
    nextApplication().handover.reset();
    exec_hooks::stop();
}

std::string Handover::address() const {
    return generation == 0 ? socket : socket + wire::successorSocketEnding;
}

std::string Handover::faultFile() const {
    return wire::faultFileOf(socket, QCoreApplication::applicationPid(), firstPid);
}

std::string Handover::ownRefPrefix() const {
    return generation == 0 ? refPrefix : "s" + std::to_string(generation + 1) + refPrefix;
}

} // namespace reprise::probe
