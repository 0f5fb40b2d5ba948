#include "engine/person/palette_model.h"

#include "engine/log/history.h"
#include "engine/run/test_store.h"
#include "engine/tools/tool.h"
#include "formats/steps/sentence.h"
#include "formats/text.h"

namespace reprise {
namespace {

using namespace std::chrono_literals;
using State = Person::State;

constexpr std::size_t mostStepsShown = 2000;

json::array withSentences(const json::array& checks) {
    json::array offers;
    for (const auto& check : checks)
        offers.push_back(json::object{{"check", check}, {"sentence", describeCheck(check.as_object())}});
    return offers;
}

json::array stepsToShow(const Recording& recording) {
    const std::size_t first = recording.entries.size() - std::min(recording.entries.size(), mostStepsShown);
    json::array steps = listSteps(recording, first);
    for (auto& item : steps) {
        json::object& step = item.as_object();
        step["sentence"] = describeStep(recording.entries[numberAt(step, "n") - 1].step);
        step["checks"] = withSentences(arrayAt(step, "checks"));
    }
    return steps;
}

std::string outcomeOf(const json::object& result) {
    if (const std::size_t repairs = arrayAt(result, "repairs").size(); repairs > 0)
        return flagAt(result, "applied")
                   ? "Repaired " + counted(repairs, "target") + ". Export the test to keep that."
                   : "With " + counted(repairs, "new target") + " every check passes.";
    if (flagAt(result, "passed") && result.contains("repairs"))
        return "Every step passes as it is.";
    if (flagAt(result, "passed"))
        return counted(numberAt(result, "steps"), "step") + " passed.";
    if (textAt(result, "reason") == "CANCELLED")
        return "Stopped.";
    if (!result.contains("step"))
        return textAt(result, "message") + ".";
    return (result.contains("check") ? "Check " + textAt(result, "check")
                                     : "Step " + compactJson(result.at("step"))) +
           " failed: " + textAt(result, "message") + ".";
}

} // namespace

PaletteModel::PaletteModel(Session& session, std::string name,
                           std::function<void(const std::string&)> onExport)
    : session_(session), onExport_(std::move(onExport)), name_(std::move(name)) {
    session_.watch([this] { changed(); });
    session_.person.update([](State& state) { state.present = true; });
}

PaletteModel::~PaletteModel() {
    session_.watch({});
}

void PaletteModel::subscribe(std::function<void()> changed, std::function<void(const std::string&)> input) {
    const std::lock_guard lock(subscribers_);
    changed_ = std::move(changed);
    input_ = std::move(input);
}

void PaletteModel::changed() {
    const std::lock_guard lock(subscribers_);
    if (changed_)
        changed_();
}

void PaletteModel::passInput(const json::object& input) {
    const std::lock_guard lock(subscribers_);
    if (input_)
        input_(compactJson(input));
}

void PaletteModel::end() {
    ended_ = true;
    pacer_.steer({{"stop", true}});
}

bool PaletteModel::holdsWork() const {
    return !quit_ && session_.journal.read([](const Recording& recording) {
        return !recording.saved && std::ranges::any_of(recording.entries, [](const Entry& entry) {
            return entry.author == "person";
        });
    });
}

std::string PaletteModel::view() {
    const State state = session_.person.state();
    json::object view = session_.journal.read([&](const Recording& recording) {
        return json::object{
            {"recording", recording.id},       {"rev", recording.rev},
            {"saved", recording.saved},        {"canUndo", !recording.undoable.empty()},
            {"steps", stepsToShow(recording)}, {"name", textAt(recording.origin.header, "name")}};
    });
    json::object picked = state.picked;
    if (!picked.empty())
        picked["checks"] = withSentences(arrayAt(picked, "checks"));
    mergeInto(view,
              {{"ended", ended_.load()},
               {"leased", session_.turns.isLeased()},
               {"finished", finished_ && !state.armed},
               {"armed", state.armed},
               {"replaying", state.replaying},
               {"picking", state.picking},
               {"window", state.window},
               {"hover", state.hover},
               {"picked", picked},
               {"boxes", state.boxes},
               {"draft", state.draft.empty() ? "" : describeStep(state.draft)},
               {"suggestions", withSentences(state.suggestions)},
               {"notice", state.notice},
               {"question", state.answer.empty() ? state.question : json::object()},
               {"appEnded", textAt(session_.driver.info(), "ended")},
               {"fresh", session_.driver.isFresh()},
               {"testsFolder",
                session_.options.testsFolder.lexically_proximate(session_.options.projectFolder).string()}});
    const std::lock_guard lock(mutex_);
    mergeInto(view, lists_);
    if (!name_.empty())
        view["name"] = name_;
    view["namesAsked"] = namesAsked_;
    view["pace"] = pacer_.describe();
    return compactJson(view);
}

void PaletteModel::act(const std::string& text) {
    try {
        const json::object command = parseJson(text).as_object();
        carryOut(textAt(command, "op"), command);
    } catch (const std::exception& error) {
        session_.person.notify("error", replaced(error.what(), "List the steps and try again.",
                                                 "Look at the steps and try again."));
    }
}

json::object PaletteModel::call(const std::string& tool, const json::object& arguments) {
    const Caller person{"person", [this] { return pacer_.isStopped(); },
                        [this](std::size_t at) { return pacer_.beforeStep(at); }};
    return callTool(session_, person, tool, arguments).data;
}

void PaletteModel::carryOut(const std::string& op, const json::object& command) {
    Person& person = session_.person;
    if (op == "steer")
        return pacer_.steer(command);
    if (op == "place")
        return person.update([&](State& state) { state.paletteRect = arrayAt(command, "rect"); });
    if (op == "flush")
        return person.flush();
    if (op == "resources" || op == "declare" || op == "endLease" || op == "dropWaiter")
        return tendResources(op, command);
    if (op == "lists")
        return refreshLists();
    if (op == "focusApp")
        return person.syncProbe(true);
    person.update([&](State& state) {
        state.notice.clear();
        if (op != "answer")
            state.picked.clear();
        state.picking = op == "pick" ? textAt(command, "purpose") : "";
    });
    if (op == "record") {
        record();
    } else if (op == "done") {
        done();
    } else if (op == "export") {
        exportAs(textAt(command, "name"),
                 flagAt(command, "cpp") || textAt(command, "name").ends_with(".cpp"));
    } else if (op == "check") {
        addCheck(objectAt(command, "check"));
    } else if (op == "answer") {
        answer(command);
    } else if (op == "secret") {
        session_.secrets.store(textAt(command, "alias"), textAt(command, "value"));
        person.notify("good", "Kept in .reprise/users.json. In CI, set " +
                                  Secrets::variableFor(textAt(command, "alias")) + ".");
    } else if (op == "edit") {
        call("recording", objectAt(command, "arguments"));
        if (const json::object& edit = objectAt(command, "arguments"); textAt(edit, "op") == "load") {
            finished_ = false;
            const std::lock_guard lock(mutex_);
            name_ = textAt(edit, "name");
        }
    } else if (op == "play") {
        play(textAt(command, "tool"), objectAt(command, "arguments"));
    } else if (op == "quit") {
        quit_ = true;
        session_.announce();
    }
    changed();
}

void PaletteModel::tendResources(const std::string& op, const json::object& command) {
    Resources& resources = session_.resources;
    if (op == "declare")
        resources.declare(textAt(command, "name"), static_cast<std::size_t>(numberAt(command, "holders")),
                          textAt(command, "about"));
    else if (op == "endLease")
        resources.end(textAt(command, "name"), textAt(command, "owner"));
    else if (op == "dropWaiter")
        resources.drop(textAt(command, "name"), textAt(command, "owner"));
    showLists({{"resources", resources.list()}});
}

void PaletteModel::refreshLists() {
    showLists({{"tests", toArray(testNamesIn(session_.options.testsFolder))},
               {"history", arrayAt(call("recording", {{"op", "history"}}), "events")}});
}

void PaletteModel::showLists(const json::object& lists) {

    {
        const std::lock_guard lock(mutex_);
        mergeInto(lists_, lists);
    }
    changed();
}

void PaletteModel::record() {
    if (!session_.person.isRecording()) {
        call("recording", {{"op", "start"}, {"resume", true}});
        return;
    }
    session_.person.flush();
    session_.person.update([](State& state) { state.armed = false; });
}

void PaletteModel::done() {
    session_.person.flush();
    std::unique_lock lock(mutex_);
    const std::string name = name_;
    lock.unlock();
    const auto [empty, saved] = session_.journal.read(
        [](const Recording& recording) { return std::pair(recording.entries.empty(), recording.saved); });
    // Exported before it stops, so that an agent who waits for Done finds the file.
    std::exception_ptr failure;
    try {
        if (!name.empty() && !empty)
            exportAs(name);
    } catch (const Refusal&) {
        failure = std::current_exception();
    }
    call("recording", {{"op", "stop"}});
    finished_ = true;
    if (empty)
        return session_.person.notify("info", "Nothing was recorded. Press Record, then use the app.");
    lock.lock();
    namesAsked_ += (name.empty() && !saved) || failure ? 1 : 0;
    lock.unlock();
    if (failure)
        std::rethrow_exception(failure);
}

void PaletteModel::exportAs(const std::string& name, bool asCpp) {
    const json::object result = call(asCpp ? "export_test" : "export_recorded_test", {{"name", name}});
    if (!asCpp) {
        const std::lock_guard lock(mutex_);
        name_ = name;
    }
    std::string text =
        "Saved " +
        fs::path(textAt(result, "path")).lexically_proximate(session_.options.projectFolder).string() + ".";
    if (result.contains("secretsToSet"))
        text += " It needs a password: select that step and press Edit, or set " +
                joined(textsAt(result, "secretsToSet"), " and ") + ".";
    if (result.contains("warning"))
        text += " " + textAt(result, "warning");
    onExport_(text);
    session_.person.notify(result.size() > 2 ? "info" : "good", text);
}

void PaletteModel::addCheck(const json::object& check) {
    if (!session_.journal.read([](const Recording& recording) { return recording.open; }))
        session_.journal.resume("person");
    session_.person.flush(textAt(objectAt(check, "target"), "window") == "popup");
    json::object step{{"checks", json::array(1, check)}};
    if (step["checks"].at(0).as_object().erase("hover") > 0)
        mergeInto(step, {{"action", "hover"}, {"target", check.at("hover")}});
    const json::object result =
        session_.perform({"person"}, conformStep(step), step.contains("action") ? 3s : 1s);
    if (!flagAt(result, "passed"))
        return session_.person.notify("error", "Not added: " + textAt(result, "message") + ".");
    session_.person.update([&](State& state) {
        state.suggestions.erase(
            std::remove(state.suggestions.begin(), state.suggestions.end(), json::value(check)),
            state.suggestions.end());
    });
}

void PaletteModel::answer(const json::object& command) {
    session_.person.update([&](State& state) {
        const json::object picked = std::exchange(state.picked, {});
        if (state.question.empty())
            return;
        state.answer = {{"answered", !flagAt(command, "declined")}};
        if (flagAt(command, "declined")) {
            state.answer["declined"] = true;
            return;
        }
        state.answer["answer"] = textAt(command, "text");
        for (const char* key : {"target", "what"})
            if (picked.contains(key))
                state.answer[key] = picked.at(key);
    });
}

void PaletteModel::play(const std::string& tool, const json::object& arguments) {
    const auto setRunning = [&](bool running) { pacer_.setRunning(running, tool == "recording"); };
    // Steps recorded after a replay that stopped halfway would not follow from the last one.
    session_.person.flush();
    session_.person.update([](State& state) { state.armed = false; });
    setRunning(true);
    json::object result;
    try {
        result = call(tool, arguments);
    } catch (...) {
        setRunning(false);
        throw;
    }
    setRunning(false);
    if (result.contains("repairs"))
        showLists({{"proposal", flagAt(result, "applied") ? json::object() : result}});
    const bool redone = textAt(arguments, "op") == "redo" && flagAt(result, "passed");
    session_.person.notify(flagAt(result, "passed")                  ? "good"
                           : textAt(result, "reason") == "CANCELLED" ? "info"
                                                                     : "error",
                           redone ? "Recording from step " + compactJson(arguments.at("from")) +
                                        ". Go on in the app."
                                  : outcomeOf(result));
}

} // namespace reprise
