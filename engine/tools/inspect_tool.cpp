#include "engine/tools/inspect_tool.h"

#include "formats/steps/step_texts.h"

namespace reprise {
namespace {

struct InspectArguments {
    enum class Op { Highlight, Pick, Ask, Clear };
    BOOST_DESCRIBE_NESTED_ENUM(Op, Highlight, Pick, Ask, Clear)

    Op op = Op::Highlight;
    std::optional<Target> target;
    std::optional<std::string> question;
    Strings choices;
    std::optional<std::chrono::milliseconds> timeout;

    static void fields(auto& self, auto& field) {
        field("op", self.op);
        field("target", self.target);
        field("question", self.question);
        field("choices", self.choices, {.about = "Answers to offer", .optional = true});
        field("timeout", self.timeout, waitField);
    }
};

struct HighlightReply {
    wire::Matches found;
    /// There is a palette to draw the boxes.
    bool shown = false;

    static void fields(auto& self, auto& field) {
        field(flattened, self.found);
        field("shown", self.shown);
    }
};

struct AnswerReply {
    bool answered = false;
    bool declined = false;
    std::optional<std::string> answer;
    std::optional<Target> target;
    std::optional<std::string> what;
    /// Another call has replaced or cleared the question.
    bool withdrawn = false;
    std::string waiting;

    static void fields(auto& self, auto& field) {
        field("answered", self.answered);
        field("declined", self.declined, unlessEmpty);
        field("answer", self.answer);
        field("target", self.target);
        field("what", self.what);
        field("withdrawn", self.withdrawn, unlessEmpty);
        field("waiting", self.waiting, unlessEmpty);
    }
};

struct ClearedReply {
    bool cleared = true;

    static void fields(auto& self, auto& field) { field("cleared", self.cleared); }
};

Reply highlight(const InspectTool& tool, const Caller& caller, const InspectArguments& arguments) {
    if (!arguments.target)
        throw badInput("missing field 'target': what to box.");
    const wire::FindMatches search{tool.steps.withValues(*arguments.target)};
    const AppResponse response = tool.steps.request({search, std::chrono::milliseconds(0)}, caller.cancelled);
    const auto* found = response.readingAs<wire::Matches>();
    if (!found) {
        tool.person.showBoxes({});
        return replyOf(response.result);
    }
    HighlightReply reply{*found, tool.person.hasPalette()};
    // The bounds are in device pixels, which are of use to the palette alone.
    std::vector<Rect> boxes;
    for (wire::Match& match : reply.found.matches)
        boxes.push_back(std::exchange(match.bounds, std::nullopt).value_or(Rect()));
    tool.person.showBoxes(std::move(boxes));
    return replyOf(reply);
}

AnswerReply replyFor(const PersonAnswer& answer) {
    AnswerReply reply{.answered = !answer.declined, .declined = answer.declined, .answer = answer.text};
    if (answer.element) {
        reply.target = answer.element->target;
        reply.what = answer.element->what;
    }
    return reply;
}

AnswerReply askPerson(const InspectTool& tool, const Caller& caller, const InspectArguments& arguments) {
    const bool onlyPoints = arguments.op == InspectArguments::Op::Pick;
    if (!onlyPoints && arguments.question.value_or("").empty())
        throw badInput("missing field 'question'.");
    if (!tool.person.hasPalette())
        throw unsupported(
            "there is no palette, so there is nobody to ask. Launch on a display, with the palette on.");
    if (tool.turns.isLeased())
        throw busy("the palette is away while the app is leased. Ask when the lease has been released.");

    const AgentQuestion question{onlyPoints, arguments.question.value_or("Point at an element."),
                                 arguments.choices};
    tool.person.ask(question);
    tool.changes.waitUntil(arguments.timeout.value_or(longestWait), caller.cancelled,
                           [&] { return tool.person.stateOf(question) != Person::QuestionState::Waiting; });
    if (const std::optional<PersonAnswer> answer = tool.person.takeAnswer(question))
        return replyFor(*answer);
    if (tool.person.stateOf(question) == Person::QuestionState::Withdrawn)
        return {.withdrawn = true};
    return {.waiting = "The person has not answered yet. Call again with the same question to wait longer."};
}

Reply inspect(const InspectTool& tool, const Caller& caller, const InspectArguments& arguments) {
    switch (arguments.op) {
    case InspectArguments::Op::Highlight:
        return highlight(tool, caller, arguments);
    case InspectArguments::Op::Pick:
    case InspectArguments::Op::Ask:
        return replyOf(askPerson(tool, caller, arguments));
    case InspectArguments::Op::Clear:
        break;
    }
    tool.person.clearAgentRequests();
    return replyOf(ClearedReply());
}

} // namespace

const ToolDefinitions<InspectTool>& InspectTool::definitions() {
    static_assert(longestWaitMs == 45'000, "The help below names it.");
    static const ToolDefinitions<InspectTool> all{
        defineTool({"inspect", "With the person at the palette. highlight: box target's matches. "
                               "pick: they point at an element. ask: they answer a question. "
                               "Both wait up to 45 s. clear: undo these."},
                   inspect)};
    return all;
}

} // namespace reprise
