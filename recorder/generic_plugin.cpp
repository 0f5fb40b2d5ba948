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
    const std::optional<Handover> handover = Handover::take();
    std::unique_ptr<Transport> transport = handover ? connectToHost(handover->address()) : nullptr;
    if (!handover || !transport)
        return nullptr;
    faults::open(handover->faultFile());
    handover->passOn();
    // As at a terminal, so that a check of the output sees each line when it is printed.
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    return new Probe(std::move(transport), QString::fromStdString(handover->ownRefPrefix()),
                     fromJson<Strings>(parseJson(handover->plugins)));
}

} // namespace

QObject* GenericPlugin::create(const QString& /*key*/, const QString& /*specification*/) {
    QObject* probe = guarded("loading the probe", createProbe);
    return probe ? probe : new QObject;
}

} // namespace reprise::probe
