#include "recorder/generic_plugin.h"

#include "formats/codec/codec.h"
#include "recorder/handover.h"
#include "recorder/platform/fault_log.h"
#include "recorder/platform/host_connection.h"
#include "recorder/probe.h"
#include "recorder/runtime/barrier.h"

#include <cstdio>

namespace reprise::probe {
namespace {

/// Null if the app was started without a host. The probe then stays out of the way.
QObject* createProbe() {
    // The environment of a child may name the plugin twice.
    std::optional<Handover> handover = Context::current() ? std::nullopt : Handover::take();
    if (!handover || handover->isUnseenChild())
        return nullptr;
    std::unique_ptr<Transport> transport = connectToHost(handover->address());
    // Python may give a child the environment that the app was started with.
    if (!transport && !handover->children.empty() && !std::exchange(handover->isChild, true))
        transport = connectToHost(handover->address());
    if (!transport)
        return nullptr;
    faults::open(handover->faultFile());
    if (handover->isChild)
        faults::watchSignalsFromStart();
    handover->passOn();
    // As at a terminal, so that a check of the output sees each line when it is printed.
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    // A plugin is written for the app, and may not even load into another program.
    return new Probe(std::move(transport), QString::fromStdString(handover->ownRefPrefix()),
                     handover->isChild ? Strings() : fromJson<Strings>(parseJson(handover->plugins)));
}

} // namespace

QObject* GenericPlugin::create(const QString& /*key*/, const QString& /*specification*/) {
    QObject* probe = guarded("loading the probe", createProbe);
    return probe ? probe : new QObject;
}

} // namespace reprise::probe
