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

void prependListEntry(const wire::ListEntry& list) {
    removeListEntry(list);
    const QByteArray others = qgetenv(list.variable.c_str());
    qputenv(list.variable.c_str(), QByteArray::fromStdString(list.entry) +
                                       (others.isEmpty() ? others : list.separator.front() + others));
}

/// Without the entries of lists.
OrderedMap<std::string> variablesOf(const Handover& handover) {
    OrderedMap<std::string> variables;
    variables[wire::socketVariable] = handover.socket;
    variables[wire::refPrefixVariable] = handover.refPrefix;
    variables[wire::pluginsVariable] = handover.plugins;
    variables[wire::entriesVariable] = handover.entries;
    variables[wire::programVariable] = handover.program;
    variables[wire::generationVariable] = std::to_string(handover.generation);
    variables[wire::firstPidVariable] = std::to_string(handover.firstPid);
    variables[wire::childrenVariable] = handover.children;
    variables[wire::isChildVariable] = handover.isChild ? "1" : "";
    return variables;
}

std::vector<std::string> assignmentsOf(const Handover& handover) {
    std::vector<std::string> assignments;
    for (const auto& [name, value] : variablesOf(handover))
        assignments.push_back(std::string(name).append("=").append(value));
    return assignments;
}

/// Qt calls this as each application object is constructed, just before it loads the generic plugins.
void askForProbe() {
    guarded("a new application", [] {
        NextApplication& next = nextApplication();
        if (!next.handover || Context::current() ||
            !qobject_cast<QGuiApplication*>(QCoreApplication::instance()))
            return;
        next.isStarting = true;
        prependListEntry(wire::genericPluginEntry());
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
                      .firstPid = std::atoi(takeVariable(wire::firstPidVariable).c_str()),
                      .children = takeVariable(wire::childrenVariable),
                      .isChild = !takeVariable(wire::isChildVariable).empty()};
    if (handover.socket.empty())
        return std::nullopt;
    if (handover.generation == 0 && !handover.children.empty())
        handover.children = QGuiApplication::platformName().toStdString();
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
    Handover ofChild = next;
    ofChild.isChild = true;
    const bool drivesChildren = !children.empty();
    exec_hooks::install(
        {.variables = assignmentsOf(next),
         .childVariables = drivesChildren ? assignmentsOf(ofChild) : std::vector<std::string>(),
         .entries = entriesIn(*this),
         .successorFile = isChild ? "" : socket + wire::successorFileEnding,
         .program = program});
    // The hooks do not see system(), nor a library that is loaded later.
    if (!drivesChildren)
        return;
    for (const auto& [name, value] : variablesOf(ofChild))
        qputenv(name.c_str(), QByteArray::fromStdString(value));
    std::ranges::for_each(entriesIn(*this), prependListEntry);
}

void Handover::cancel() {
    exec_hooks::stop();
    const std::optional<Handover> last = std::exchange(nextApplication().handover, std::nullopt);
    if (!last || last->children.empty())
        return;
    for (const auto& variable : variablesOf(*last))
        qunsetenv(variable.first.c_str());
    std::ranges::for_each(entriesIn(*last), removeListEntry);
}

bool Handover::isUnseenChild() const {
    const QString platform = QGuiApplication::platformName();
    return isChild && platform.toStdString() != children && platform != "xcb" &&
           !platform.startsWith("wayland");
}

std::string Handover::address() const {
    return generation == 0 && !isChild ? socket : socket + wire::successorSocketEnding;
}

std::string Handover::faultFile() const {
    return wire::faultFileOf(socket, QCoreApplication::applicationPid(), isChild ? 0 : firstPid);
}

std::string Handover::ownRefPrefix() const {
    return generation == 0 ? refPrefix : "s" + std::to_string(generation + 1) + refPrefix;
}

} // namespace reprise::probe
