#pragma once

#include "engine/run/secrets.h"
#include "engine/run/values.h"
#include "engine/run/vocabulary.h"
#include "formats/steps/step.h"

#include <set>

namespace reprise {

class Film;

struct StepOutcome {
    json::object result;
    /// The step as it may be logged: with durable targets, and with no text that may be a password.
    json::object step;
    /// It passed, or it crashed the app, so it belongs in a recording.
    bool recordable = false;
    std::vector<std::string> plugins;
    json::object fingerprints;
};

/// How to run a step.
struct Manner {
    using Run = std::function<StepOutcome(const json::object& step)>;

    /// Also tells what changed, and takes fingerprints.
    bool describe = false;
    Cancelled cancelled;
    /// The timeout of a step that names none.
    std::chrono::milliseconds patience{defaultTimeoutMs};
    Film* film = nullptr;
    bool updatePictures = false;
    /// Where the pictures of a failed picture check go, less their endings.
    fs::path evidence;
    /// If set, it runs step `at` of a domain step's file, by calling `run`.
    std::function<StepOutcome(const DomainStep&, std::size_t at, const Entry&, const Run& run)> inDomainStep;
};

/// Runs one step and its checks on the app.
class StepRunner {
public:
    StepRunner(Driver& driver, Secrets& secrets, const fs::path& testsFolder)
        : values(driver), vocabulary(driver, testsFolder), driver_(driver), secrets_(secrets),
          pictures_(testsFolder / "pictures") {}

    StepOutcome run(const json::object& step, const Manner& manner) { return run(step, manner, {}); }
    /// The probe's result for a read. Throws its refusal.
    json::object ask(const Question& question);
    /// Throws Refusal for what would stop the step halfway: a secret with no value, or a domain step that is
    /// unknown, is given the wrong values or uses itself.
    void requireRunnable(const json::object& step);

    Values values;
    const Vocabulary vocabulary;

private:
    /// The domain steps that a step is inside of, and the parameters of the innermost.
    struct Within {
        std::vector<std::string> trail;
        Variables parameters;
    };

    StepOutcome run(const json::object& step, const Manner& manner, const Within& within);
    StepOutcome runThenCheck(const json::object& step, const Manner& manner, const Within& within);
    StepOutcome runDomainStep(const json::object& step, const json::object& concrete, const Manner& manner,
                              const Within& within);
    StepOutcome runFile(const DomainStep& definition, const json::object& values, const Manner& manner,
                        Within within);
    /// The `login` of a plugin, or else the `do` of the domain step called "login".
    json::object loginStep(const std::string& alias);
    void requireRunnable(const json::object& step, std::vector<std::string> trail,
                         std::set<std::string>& sound);

    /// `concrete` is `step` with its values filled in.
    StepOutcome runOnApp(const json::object& step, json::object concrete, const Manner& manner);
    Answer checked(const Question& question);
    json::object loggable(json::object step, const json::object& amendments, bool recordable,
                          const std::string& typed);

    Driver& driver_;
    Secrets& secrets_;
    fs::path pictures_;
};

/// Milliseconds since `start`, to a tenth.
double millisecondsSince(std::chrono::steady_clock::time_point start);

} // namespace reprise
