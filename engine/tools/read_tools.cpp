#include "engine/tools/tool.h"
#include "formats/steps/target.h"

namespace reprise {
namespace {

using namespace shapes;

json::object ask(Session& session, const Caller& caller, const std::string& op,
                 const json::object& arguments) {
    // A read tells of now: it waits for its target only when asked to.
    return session.steps.ask({op, expandStep(arguments, session.steps.values.all()),
                              std::chrono::milliseconds(numberAt(arguments, "timeout")), false,
                              caller.cancelled});
}

Tool plainRead(const std::string& name, const std::string& about, Shape arguments) {
    return {name, about, std::move(arguments), true,
            [name](Session& session, const Caller& caller, const json::object& given) -> Reply {
                return ask(session, caller, name, given);
            }};
}

Reply snapshot(Session& session, const Caller& caller, const json::object& arguments) {
    Reply reply = ask(session, caller, "snapshot", arguments);
    if (reply.data.contains("text"))
        reply.text = textAt(reply.data, "text");
    return reply;
}

Reply screenshot(Session& session, const Caller& caller, const json::object& arguments) {
    Reply reply = ask(session, caller, "screenshot", arguments);
    if (!reply.data.contains("png"))
        return reply;
    reply.png = textAt(reply.data, "png");
    reply.data.erase("png");
    if (arguments.contains("path")) {
        const fs::path file =
            session.options.projectFolder / expandText(textAt(arguments, "path"), session.steps.values.all());
        savePng(file, fromBase64(std::exchange(reply.png, {})));
        reply.data["path"] = file.string();
    }
    return reply;
}

} // namespace

std::vector<Tool> readTools() {
    const Field target{"target", targetShape()};
    const Field window{"window", windowShape()};
    const Field timeout{"timeout", integer(0, longestWaitMs)};
    const Field fromRow{"fromRow", integer(1), "The first to list, from 1"};
    const Field maxRows{"maxRows", integer(0, 10'000)};
    Shape readArguments = record({target, window, fromRow, maxRows, timeout});
    readArguments.rule = [](json::value& value, const std::string&) {
        if (!value.as_object().contains("target") && !value.as_object().contains("window"))
            throw badInput("missing field 'target'. Use `snapshot` to see the whole app.");
    };
    return {
        {"snapshot",
         "Outline of what the app shows, front window first: role \"name\" = \"text\" #id states [ref]. "
         "Views list the rows on screen.",
         record({target,
                 window,
                 {"find", text(), "Only what contains this; also searches all rows and closed menus"},
                 {"depth", integer()},
                 fromRow,
                 maxRows,
                 {"offset", integer(), "Lines to skip, for the next page"},
                 {"maxBytes", integer(500, 10'000'000), "Default 8000"},
                 timeout}),
         true, snapshot},
        plainRead("read", "One element in full, with a durable target for it.", readArguments),
        {"screenshot", "A PNG of the app, a window or an element.",
         record({target, window, {"path", text(), "Save it there instead of returning it"}, timeout}), false,
         screenshot},
        plainRead("read_clipboard", "The clipboard's text.", record({})),
        plainRead("read_file_chooser", "The open file dialog: mode, folder, name and filters.", record({})),
    };
}

} // namespace reprise
