#include "engine/tools/tool.h"
#include "formats/steps/target.h"

namespace reprise {
namespace {

using namespace std::chrono_literals;
using State = Person::State;

json::object highlight(Session& session, const Caller& caller, const json::object& arguments) {
    if (!arguments.contains("target"))
        throw badInput("missing field 'target': what to box.");
    json::object result = session.steps.ask(
        {"matches", expandStep(arguments, session.steps.values.all()), 0ms, false, caller.cancelled});
    json::array boxes;
    if (auto* matches = result.if_contains("matches"))
        for (auto& match : matches->as_array()) {
            boxes.push_back(match.as_object().at("bounds"));
            match.as_object().erase("bounds");
        }
    session.person.update([&](State& state) { state.boxes = boxes; });
    if (result.contains("matches"))
        result["shown"] = session.person.state().present;
    return result;
}

json::object ask(Session& session, const Caller& caller, const json::object& arguments) {
    const std::string op = textAt(arguments, "op");
    if (op == "ask" && textAt(arguments, "question").empty())
        throw badInput("missing field 'question'.");
    if (!session.person.state().present)
        throw unsupported(
            "there is no palette, so there is nobody to ask. Launch on a display, with the palette on.");
    if (session.turns.isLeased())
        throw busy("the palette is away while the app is leased. Ask when the lease has been released.");
    const json::object question{{"op", op},
                                {"text", textAt(arguments, "question", "Point at an element.")},
                                {"choices", arrayAt(arguments, "choices")}};
    session.person.update([&](State& state) {
        // The same question again goes on waiting, or fetches an answer that came in between.
        if (state.question == question)
            return;
        state.question = question;
        state.answer.clear();
        state.picked.clear();
        state.picking = op == "pick" ? "agent" : "";
    });
    session.waitUntil(caller, std::chrono::milliseconds(numberAt(arguments, "timeout", longestWaitMs)), [&] {
        const State state = session.person.state();
        return !state.answer.empty() || state.question != question;
    });
    json::object result{{"answered", false}};
    session.person.update([&](State& state) {
        if (state.question != question) {
            result["withdrawn"] = true;
        } else if (state.answer.empty()) {
            result["waiting"] =
                "The person has not answered yet. Call again with the same question to wait longer.";
        } else {
            result = std::exchange(state.answer, {});
            state.question.clear();
        }
    });
    return result;
}

Reply runInspectTool(Session& session, const Caller& caller, const json::object& arguments) {
    const std::string op = textAt(arguments, "op");
    if (op == "highlight")
        return highlight(session, caller, arguments);
    if (op != "clear")
        return ask(session, caller, arguments);
    session.person.update([](State& state) {
        state.boxes.clear();
        state.question.clear();
        state.answer.clear();
        if (state.picking == "agent")
            state.picking.clear();
    });
    return json::object{{"cleared", true}};
}

} // namespace

Tool inspectTool() {
    using namespace shapes;
    return {"inspect",
            "Work with the person at the palette. highlight: box and number the matches of target. pick: "
            "have them point at an "
            "element. ask: have them answer a question, and perhaps point too. Both wait up to 45 s and give "
            "a durable target. "
            "clear: remove boxes and questions.",
            record({{"op", oneOf({"highlight", "pick", "ask", "clear"}), "", true},
                    {"target", targetShape()},
                    {"question", text()},
                    {"choices", listOf(text()), "Answers to offer as buttons"},
                    {"timeout", integer(0, longestWaitMs)}}),
            false, runInspectTool};
}

} // namespace reprise
