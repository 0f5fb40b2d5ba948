#pragma once

#include "engine/run/driver.h"
#include "engine/run/secrets.h"
#include "formats/steps/step.h"

namespace reprise {

struct StepOutcome {
    json::object result;
    /// The step as it may be logged: with durable targets, and with no text that may be a password.
    json::object step;
    /// It passed, or it crashed the app, so it belongs in a recording.
    bool recordable = false;
};

/// Runs one step and its checks on the app.
class StepRunner {
public:
    StepRunner(Driver& driver, Secrets& secrets) : driver_(driver), secrets_(secrets) {}

    /// `patience` is the timeout of a step that names none.
    StepOutcome run(const json::object& step, bool describe, const Cancelled& cancelled,
                    std::chrono::milliseconds patience = std::chrono::milliseconds(defaultTimeoutMs));

    /// The probe's result for a read. Throws its refusal.
    json::object ask(const Question& question);

private:
    Answer checked(const Question& question);
    json::object loggable(json::object step, const json::object& amendments, bool recordable);

    Driver& driver_;
    Secrets& secrets_;
};

/// Milliseconds since `start`, to a tenth.
double millisecondsSince(std::chrono::steady_clock::time_point start);

} // namespace reprise
