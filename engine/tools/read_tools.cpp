#include "engine/tools/read_tools.h"

#include "engine/base/base64.h"
#include "formats/steps/step_texts.h"

#include <cmath>

namespace reprise {
namespace {

/// A read tells how things are now, so it waits for its target only when it is given a timeout.
template <class Operation>
struct ReadArguments {
    Operation operation;
    std::optional<std::chrono::milliseconds> timeout;

    static void fields(auto& self, auto& field) {
        field(flattened, self.operation);
        field("timeout", self.timeout, waitField);
    }
};

struct ScreenshotArguments {
    wire::Screenshot operation;
    std::optional<std::string> path;
    std::optional<std::chrono::milliseconds> timeout;

    static void fields(auto& self, auto& field) {
        field(flattened, self.operation);
        field("path", self.path, {.about = "Saves it there"});
        field("timeout", self.timeout, waitField);
    }
};

struct ScreenshotReply {
    int width = 0;
    int height = 0;
    /// These three are given only for a picture that has been scaled down.
    std::optional<double> scale;
    int fullWidth = 0;
    int fullHeight = 0;
    std::string path;

    static void fields(auto& self, auto& field) {
        field("width", self.width);
        field("height", self.height);
        field("scale", self.scale);
        field("fullWidth", self.fullWidth, unlessEmpty);
        field("fullHeight", self.fullHeight, unlessEmpty);
        field("path", self.path, unlessEmpty);
    }
};

ScreenshotReply describePicture(const wire::Picture& picture, const fs::path& file = {}) {
    ScreenshotReply reply{picture.width,     picture.height,     {},
                          picture.fullWidth, picture.fullHeight, file.string()};
    if (const int fullSide = std::max(picture.fullWidth, picture.fullHeight); fullSide > 0)
        reply.scale = std::round(1e4 * std::max(picture.width, picture.height) / fullSide) / 1e4;
    return reply;
}

ScopeGuard takePlaceToRead(const ReadTools& tools, const Caller& caller) {
    for (auto waited = cancellationInterval; !tools.places.try_acquire_for(cancellationInterval);
         waited += cancellationInterval) {
        if (isCancelled(caller.cancelled))
            throw callerGaveUp();
        if (waited >= longestWait)
            throw busy("too many reads are waiting for the app. Send fewer at once.");
    }
    return ScopeGuard([&tools] { tools.places.release(); });
}

template <class Operation>
AppResponse requestRead(const ReadTools& tools, const Caller& caller, const Operation& operation,
                        std::optional<std::chrono::milliseconds> timeout = {}) {
    const wire::Request request{tools.steps.withValues(operation),
                                timeout.value_or(std::chrono::milliseconds(0))};
    // One that waits for its target would keep the others out.
    if (request.timeout.count() > 0)
        return tools.steps.request(request, caller.cancelled);
    const ScopeGuard place = takePlaceToRead(tools, caller);
    return tools.steps.request(request, caller.cancelled);
}

template <class Reading>
Reply readingOrFailure(const AppResponse& response) {
    const auto* reading = response.readingAs<Reading>();
    return reading ? replyOf(*reading) : replyOf(response.result);
}

Reply snapshot(const ReadTools& tools, const Caller& caller, const ReadArguments<wire::Snapshot>& arguments) {
    const AppResponse response = requestRead(tools, caller, arguments.operation, arguments.timeout);
    const auto* outline = response.readingAs<wire::Outline>();
    return outline ? Reply{.text = outline->text} : replyOf(response.result);
}

Reply readElement(const ReadTools& tools, const Caller& caller, const ReadArguments<wire::Read>& arguments) {
    return readingOrFailure<wire::ElementInfo>(
        requestRead(tools, caller, arguments.operation, arguments.timeout));
}

Reply screenshot(const ReadTools& tools, const Caller& caller, const ScreenshotArguments& arguments) {
    wire::Screenshot operation = arguments.operation;
    if (!operation.maxSide && !arguments.path)
        operation.maxSide = wire::Screenshot::usualMaxSide;
    const AppResponse response = requestRead(tools, caller, operation, arguments.timeout);
    const auto* picture = response.readingAs<wire::Picture>();
    if (!picture)
        return replyOf(response.result);
    if (!arguments.path)
        return {.data = toJsonValue(describePicture(*picture)), .png = picture->png};
    const Variables values = tools.steps.values().all();
    const fs::path file = tools.workspace.projectFolder / expandText(*arguments.path, values);
    for (const auto& name : placeholdersIn(*arguments.path))
        if (name != "run.dir" && tools.steps.mask().isRecognisableIn(values.at(name)))
            throw badInput("${" + name +
                           "} holds a secret, which the file's name would show. Choose another 'path'.");
    savePng(file, fromBase64(picture->png));
    return replyOf(describePicture(*picture, file));
}

Reply readClipboard(const ReadTools& tools, const Caller& caller, const wire::ReadClipboard& operation) {
    return readingOrFailure<wire::ClipboardText>(requestRead(tools, caller, operation));
}

struct ClockArguments {
    std::string format;

    static void fields(auto& self, auto& field) { field("format", self.format, unlessEmpty); }
};

struct ClockReply {
    std::string date;
    std::string time;

    static void fields(auto& self, auto& field) {
        field("date", self.date);
        field("time", self.time);
    }
};

Reply readClock(const ReadTools& tools, const Caller& caller, const ClockArguments& arguments) {
    const Strings names{"run.date:" + arguments.format, "run.time:" + arguments.format};
    const AppResponse response = tools.steps.request({wire::ReadClock{names}}, caller.cancelled);
    const auto* clock = response.readingAs<wire::ClockTexts>();
    if (!clock)
        return replyOf(response.result);
    OrderedMap<std::string> texts = clock->texts;
    return replyOf(ClockReply{texts[names[0]], texts[names[1]]});
}

Reply readFileChooser(const ReadTools& tools, const Caller& caller, const wire::ReadFileChooser& operation) {
    return readingOrFailure<wire::FileChooserInfo>(requestRead(tools, caller, operation));
}

} // namespace

const ToolDefinitions<ReadTools>& ReadTools::definitions() {
    static const ToolDefinitions<ReadTools> all{
        defineTool({.name = "snapshot",
                    .about = "What the app shows, front window first: role \"name\" = \"text\" "
                             "#id states [ref]. "
                             "Views list the rows on screen.",
                    .readOnly = true},
                   snapshot),
        defineTool({.name = "read", .about = "One element in full, with a durable target.", .readOnly = true},
                   readElement),
        defineTool({.name = "screenshot", .about = "A PNG of the app, window or target."}, screenshot),
        defineTool({.name = "read_clipboard", .about = "The clipboard's text.", .readOnly = true},
                   readClipboard),
        defineTool({.name = "read_clock", .about = "The app's date and time.", .readOnly = true}, readClock),
        defineTool({.name = "read_file_chooser", .about = "The open file dialog.", .readOnly = true},
                   readFileChooser),
    };
    return all;
}

} // namespace reprise
