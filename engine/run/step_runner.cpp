#include "engine/run/step_runner.h"

#include "engine/run/file_check.h"
#include "engine/run/film.h"
#include "engine/run/picture_checks.h"
#include "formats/fingerprint.h"
#include "formats/steps/step.h"
#include "formats/steps/target.h"
#include "formats/wire.h"

#include <cmath>

namespace reprise {
namespace {

using std::chrono::milliseconds;

bool isOfFile(const json::value& check) {
    return check.as_object().contains("file");
}

bool usesRef(const json::object& step) {
    try {
        requireDurable(step);
        return false;
    } catch (const Refusal&) {
        return true;
    }
}

} // namespace

double millisecondsSince(std::chrono::steady_clock::time_point start) {
    return std::round(
               std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count() *
               10) /
           10;
}

Answer StepRunner::checked(const Question& question) {
    Answer answer = driver_.ask(question);
    if (question.op == "snapshot" && answer.result.contains("text"))
        answer.result["text"] = secrets_.redactOutline(textAt(answer.result, "text"));
    else
        secrets_.redactResult(answer.result);
    if (answer.result.contains("refused"))
        throw badInput(textAt(answer.result, "refused") + ".");
    return answer;
}

json::object StepRunner::ask(const Question& question) {
    return checked(question).result;
}

StepOutcome StepRunner::runOnApp(const json::object& step, json::object concrete, const Manner& manner) {
    const auto start = wire::Clock::now();
    const fs::path runDir = driver_.variables().at("run.dir");
    const milliseconds timeout(numberAt(step, "timeout", manner.patience.count()));
    const std::string typed = textAt(concrete, "text");
    concrete["timeout"] = timeout.count();
    if (concrete.contains("secret"))
        concrete["text"] = secrets_.valueOf(textAt(concrete, "secret"));
    if (namesFiles(concrete)) {
        json::array paths;
        for (const auto& path : textsAt(concrete, "path"))
            paths.emplace_back((runDir / path).lexically_normal().string());
        concrete["path"] = std::move(paths);
    }

    // The action and the checks after it travel as one message. Only a check of a file, made here, splits it.
    json::array checks = arrayAt(concrete, "checks");
    attachBaselines(checks, pictures_, manner.updatePictures);
    json::object fingerprints;
    json::object result{{"passed", true}, {"ms", 0}};
    json::object amendments;
    json::array checkTargets;
    bool crashedByIt = false;
    for (auto* next = checks.begin();
         flagAt(result, "passed") && (concrete.contains("action") || next != checks.end());) {
        const auto done = next - checks.begin();
        if (!concrete.contains("action") && isOfFile(*next)) {
            const json::object& check = (next++)->as_object();
            mergeInto(result,
                      checkFile(check, runDir, secrets_.usersFile(),
                                milliseconds(numberAt(check, "timeout", timeout.count())), manner.cancelled));
            if (result.contains("actual") && result["actual"].is_string())
                result["actual"] = secrets_.redact(textAt(result, "actual"));
            checkTargets.emplace_back(nullptr);
            result["checking"] = done;
            continue;
        }
        auto* end = std::find_if(next, checks.end(), isOfFile);
        concrete["checks"] = json::array(next, end);
        const bool acts = concrete.contains("action");
        Answer answer = checked({"step", std::exchange(concrete, {{"timeout", timeout.count()}}), timeout,
                                 manner.describe, manner.cancelled, manner.film != nullptr});
        if (manner.film)
            manner.film->add(answer);
        keepPictures(answer.result, pictures_, manner.evidence);
        if (answer.app == Answer::App::Quit && answer.delivered && next == end)
            answer.result = {{"passed", true}, {"exited", 0}};
        crashedByIt = answer.app == Answer::App::Crashed && (answer.delivered || !acts);
        mergeInto(amendments, answer.amendments);
        mergeInto(amendments, objectAt(answer.result, "amendments"));
        const auto& targets = arrayAt(amendments, "checkTargets");
        checkTargets.insert(checkTargets.end(), targets.begin(), targets.end());
        amendments.erase("checkTargets");
        addFingerprints(fingerprints, objectAt(amendments, "fingerprints"));
        amendments.erase("fingerprints");
        answer.result.erase("amendments");
        result.erase("checking");
        if (answer.result.contains("checking"))
            answer.result["checking"] = done + numberAt(answer.result, "checking");
        mergeInto(result, answer.result);
        if (answer.delivered)
            result["delivered"] = true;
        next = end;
    }
    if (flagAt(result, "passed")) {
        result.erase("checking");
        result.erase("delivered");
    }
    result["ms"] = millisecondsSince(start);

    json::object durable = step;
    durable.erase("glance");
    for (std::size_t index = 0; index < checks.size(); ++index)
        durable["checks"].as_array().at(index).as_object().erase("update");
    for (std::size_t index = 0; index < checkTargets.size(); ++index)
        if (checkTargets[index].is_object())
            durable["checks"].as_array().at(index).as_object()["target"] =
                generaliseStep(checkTargets[index].get_object(), runDir);
    const bool counts = flagAt(result, "passed") || crashedByIt;
    durable = loggable(std::move(durable), generaliseStep(amendments, runDir), counts, typed);
    const bool recordable = counts && !usesRef(durable);
    return {std::move(result), std::move(durable), recordable, {}, std::move(fingerprints)};
}

json::object StepRunner::loggable(json::object step, const json::object& amendments, bool recordable,
                                  const std::string& typed) {
    const std::string runDir = driver_.variables().at("run.dir");
    for (const char* key : {"target", "to", "window"})
        if (amendments.contains(key))
            step[key] = amendments.at(key);
    if (namesFiles(step) && step.contains("path")) {
        const auto portable = [&](json::value& path) {
            if (path.as_string().starts_with(runDir + "/"))
                path = "${run.dir}" + std::string(path.as_string().subview(runDir.size()));
        };
        if (auto* paths = step["path"].if_array())
            std::ranges::for_each(*paths, portable);
        else
            portable(step["path"]);
    }
    const auto leans = [](const json::value& part) {
        return isFragile(objectAt(part.as_object(), "target"));
    };
    if (leansOnPosition(step) ||
        (step.contains("action") && std::ranges::any_of(arrayAt(step, "checks"), leans)))
        step["fragile"] = true;
    if (amendments.contains("password") && step.contains("text")) {
        step["text"] = typed;
        return secrets_.withhold(std::move(step), textAt(amendments, "password"));
    }
    if (textAt(step, "action") == "type" && !recordable) {
        // Its field was perhaps never found, so the text may be a password.
        step.erase("text");
        step.erase("say");
        return step;
    }
    return conformStep(step);
}

} // namespace reprise
