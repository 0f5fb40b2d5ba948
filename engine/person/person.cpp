#include "engine/person/person.h"

#include "formats/fingerprint.h"
#include "formats/steps/step.h"
#include "formats/steps/target.h"

namespace reprise {

Person::Person(Driver& driver, Linker& linker, std::function<void()> onChange)
    : driver_(driver), linker_(linker), onChange_(std::move(onChange)) {}

Person::State Person::state() const {
    const std::lock_guard lock(mutex_);
    return state_;
}

void Person::update(const std::function<void(State&)>& change) {
    bool concernsProbe = false;
    {
        const std::lock_guard lock(mutex_);
        const auto listening = [&] {
            return std::tuple(state_.present, state_.armed, state_.replaying, state_.picking,
                              state_.paletteRect);
        };
        const auto before = listening();
        change(state_);
        concernsProbe = listening() != before;
        if (state_.picking.empty())
            state_.hover.clear();
    }
    if (concernsProbe)
        syncProbe();
    onChange_();
}

void Person::notify(const std::string& kind, const std::string& text) {
    update([&](State& state) { state.notice = {{"kind", kind}, {"text", text}}; });
}

bool Person::isRecording() const {
    const std::lock_guard lock(mutex_);
    return state_.present && state_.armed && !state_.replaying;
}

std::string Person::occupation() const {
    const std::lock_guard lock(mutex_);
    if (!state_.question.empty() && state_.answer.empty())
        return "the person is answering a question. That ends when they answer or decline in the palette, or "
               "with `inspect` clear";
    if (state_.armed)
        return "the person is recording. That ends when they press Done in the palette, or when an agent "
               "that started the recording stops it";
    if (!state_.picking.empty() || !state_.picked.empty())
        return "the person is picking an element. That ends when they choose, cancel or press Done in the "
               "palette";
    return {};
}

void Person::syncProbe(bool focus) {
    const std::lock_guard inOrder(syncing_);
    if (const State now = state(); now.present)
        driver_.tell({{"listen", json::object{{"record", now.armed && !now.replaying},
                                              {"pick", !now.picking.empty()},
                                              {"palette", now.paletteRect},
                                              {"focus", focus}}}});
}

void Person::flush(bool withMenus) {
    // Even a frozen app has told of its draft.
    if (isRecording() &&
        !flagAt(driver_.ask({"flush", {{"menus", withMenus}}, std::chrono::seconds(1)}).result, "passed"))
        appEnded();
}

void Person::join(const json::object& step, bool leavesDialog, const json::object& fingerprints) {
    try {
        json::object literal = generaliseStep(step, driver_.variables().at("run.dir"));
        if (leansOnPosition(literal))
            literal["fragile"] = true;
        const auto joined = linker_.join(
            {conformStep(literal), "person", {}, leavesDialog, {}, fingerprintsFor(literal, fingerprints)});
        if (joined && !joined->linked.empty())
            notify("info", joined->linked + " Under Steps, Unlink takes that back.");
        if (textAt(step, "action") == "gap")
            notify("error", "This cannot be recorded: " + textAt(step, "gesture") +
                                ". Replay stops there unless you delete that step.");
    } catch (const Refusal& refusal) {
        notify("error", std::string("A step was not recorded: ") + refusal.what());
    }
}

void Person::pick(const json::value& picked) {
    const json::object element = picked.is_object()
                                     ? generaliseStep(picked.get_object(), driver_.variables().at("run.dir"))
                                     : json::object();
    update([&](State& state) {
        const std::string purpose = std::exchange(state.picking, {});
        if (purpose.empty() || element.empty())
            return;
        if (purpose == "agent" && textAt(state.question, "op") == "pick") {
            state.answer = {
                {"answered", true}, {"target", element.at("target")}, {"what", element.at("what")}};
            return;
        }
        state.picked = element;
        state.picked["purpose"] = purpose;
    });
}

void Person::hear(const json::object& news) {
    if (news.contains("step")) {
        std::unique_lock lock(mutex_);
        const bool isNew = std::exchange(joinedEarly_, {}) != objectAt(news, "step");
        state_.draft.clear();
        lock.unlock();
        if (isNew)
            join(objectAt(news, "step"), flagAt(news, "pending"), objectAt(news, "fingerprints"));
        update([](State& state) { state.suggestions.clear(); });
    } else if (news.contains("picked")) {
        pick(news.at("picked"));
    } else {
        const json::object literal =
            news.contains("suggestions") ? generaliseStep(news, driver_.variables().at("run.dir")) : news;
        update([&](State& state) {
            for (const auto& [key, member] :
                 {std::pair("draft", &State::draft), {"window", &State::window}, {"hover", &State::hover}})
                if (news.contains(key))
                    state.*member = objectAt(news, key);
            if (news.contains("draft"))
                joinedEarly_.clear();
            if (news.contains("suggestions") || !objectAt(news, "draft").empty())
                state.suggestions = arrayAt(literal, "suggestions");
            if (!objectAt(news, "draft").empty() && textAt(state.notice, "kind") != "error")
                state.notice.clear();
        });
    }
}

void Person::appEnded() {
    json::object draft;
    update([&](State& state) {
        draft = std::exchange(state.draft, {});
        if (!draft.empty())
            joinedEarly_ = draft;
        state.suggestions.clear();
    });
    if (!draft.empty())
        join(draft, false);
}

} // namespace reprise
