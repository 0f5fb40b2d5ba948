#include "engine/tools/client_test_tool.h"

#include "engine/log/pruning.h"
#include "engine/tools/test_app.h"
#include "formats/files/test_file.h"
#include "formats/reports/evidence.h"
#include "formats/reports/report.h"

namespace reprise {
namespace {

struct ClientTestArguments {
    enum class Op { Begin, Reset, Set, Step, Peek, FindFault, Verify, Fail, Finish, Abandon };
    BOOST_DESCRIBE_NESTED_ENUM(Op, Begin, Reset, Set, Step, Peek, FindFault, Verify, Fail, Finish, Abandon)

    Op op = Op::Begin;
    TestHeader test;
    std::string file;
    std::optional<TraceMode> trace;
    bool updatePictures = false;
    TestSettings settings;
    std::optional<reprise::Step> step;
    std::optional<Check> check;
    bool endsInDialog = false;
    std::optional<std::size_t> failedStep;
    std::string message;
    bool quit = false;

    static void fields(auto& self, auto& field) {
        field("op", self.op);
        field("test", self.test,
              {.about = "For begin and reset: as a test file, without steps", .optional = true});
        field("file", self.file, {.about = "With test: where its paths start", .optional = true});
        field("trace", self.trace, {.about = "For begin"});
        field("updatePictures", self.updatePictures, {.about = "For begin", .optional = true});
        field("settings", self.settings, {.about = "For set", .optional = true});
        field("step", self.step, {.about = "For step"});
        field("check", self.check, {.about = "For peek"});
        field("endsInDialog", self.endsInDialog, {.about = "For verify", .optional = true});
        field("failedStep", self.failedStep, {.about = "For fail: the number of the step that is the cause"});
        field("message", self.message, {.about = "For fail: any other cause", .optional = true});
        field("quit", self.quit, {.about = "For finish: judge the exit of a fresh app", .optional = true});
    }
};

/// The host words the report, so that every client's reads like that of `reprise test`.
struct ClientTestReply {
    RunResult result;
    std::string cause;
    std::string evidence;
    /// Every file that the result names.
    Strings files;
    /// These two are the project's, in the reply to begin.
    std::optional<std::chrono::milliseconds> stepTimeout;
    std::optional<std::string> outDir;

    static void fields(auto& self, auto& field) {
        field(flattened, self.result);
        field("cause", self.cause, unlessEmpty);
        field("evidence", self.evidence, unlessEmpty);
        field("files", self.files, unlessEmpty);
        field("stepTimeout", self.stepTimeout);
        field("outDir", self.outDir);
    }
};

ClientTestReply replyToClient(RunResult result) {
    ClientTestReply reply{result};
    if (!result.passed) {
        reply.cause = describeCause(result);
        reply.evidence = describeEvidence(result);
    }
    for (const evidence::File& file : evidence::filesOf(result))
        if (file.isNamed())
            reply.files.push_back(*file.path);
    return reply;
}

void beginClientTest(const ClientTestTool& tool, const Caller& caller, const ClientTestArguments& arguments) {
    if (caller.lease.empty())
        throw badInput("a client's test needs the app's lease. Take it with `session`.");
    const events::Loaded test{.file = arguments.file, .test = {arguments.test}};
    // The program's own time counts towards a limit, so only one that the test itself names holds.
    ReplayPlan plan = planOfTest({}, tool.workspace.project);
    plan.limit = arguments.test.timeLimit({});
    plan.trace = arguments.trace.value_or(plan.trace);
    plan.options.updatePictures = arguments.updatePictures;
    plan.options.evidence = tool.workspace.newEvidenceStem(testNameOf(arguments.test, arguments.file));
    tool.appNotes.leaveErrorsTo(caller.lease);
    tool.current.replace(std::make_shared<ClientTest>(tool.parts,
                                                      tool.workspace.recordingStart(RecordingPurpose::Run),
                                                      test, std::move(plan)),
                         caller.lease);
}

void changeClientTest(const ClientTestTool& tool, ClientTest& test, TestSettings settings) {
    if (settings.handlers) {
        const TestHeader header{.handlers = *settings.handlers};
        settings.handlers = withoutSecrets({.test = {header}}, tool.parts.secrets).test.header.handlers;
    }
    test.change(settings);
}

RunResult runClientStep(const ClientTestTool& tool, const Caller& caller, const Step& step) {
    const auto test = tool.current.of(caller);
    // A check only looks, so it may wait while another thread of the test acts.
    if (!step.acts() && !(test->hasHandlers() && tool.turns.isFree())) {
        tool.turns.requireAllowed(caller);
        return test->run(step, caller.cancelled, false);
    }
    const auto turn = tool.turns.take(caller, step.kind().name, false);
    return test->run(step, caller.cancelled, true);
}

RunResult runClientOp(const ClientTestTool& tool, const Caller& caller,
                      const ClientTestArguments& arguments) {
    using Op = ClientTestArguments::Op;
    if (arguments.op == Op::Step) {
        if (!arguments.step)
            throw badInput("missing field 'step'.");
        return runClientStep(tool, caller, *arguments.step);
    }
    if (arguments.op == Op::Peek) {
        if (!arguments.check)
            throw badInput("missing field 'check'.");
        return tool.current.of(caller)->peek(*arguments.check, caller.cancelled);
    }
    const auto turn = tool.turns.take(caller, "client_test", false);
    RunResult result;
    switch (arguments.op) {
    case Op::Begin:
        beginClientTest(tool, caller, arguments);
        break;
    case Op::Reset:
        return tool.appReset.run(
            caller, tool.appReset.seedFor(arguments.test, fs::path(arguments.file).parent_path()));
    case Op::Set:
        changeClientTest(tool, *tool.current.of(caller), arguments.settings);
        break;
    case Op::FindFault:
        return tool.current.of(caller)->findFault(caller.cancelled);
    case Op::Verify:
        return tool.current.of(caller)->verify(arguments.endsInDialog, caller.cancelled);
    case Op::Fail:
        return tool.current.of(caller)->fail(arguments.failedStep, arguments.message);
    case Op::Finish:
        result = tool.current.of(caller)->finish(arguments.quit && tool.appReset.restarts());
        pruneOldRuns(tool.parts.log);
        break;
    case Op::Abandon:
        tool.current.of(caller)->abandon();
        break;
    case Op::Step:
    case Op::Peek:
        break;
    }
    return result;
}

ClientTestReply clientTest(const ClientTestTool& tool, const Caller& caller,
                           const ClientTestArguments& arguments) {
    ClientTestReply reply = replyToClient(runClientOp(tool, caller, arguments));
    if (arguments.op == ClientTestArguments::Op::Begin) {
        reply.stepTimeout = tool.workspace.project.stepTimeout.value_or(defaultTimeout);
        reply.outDir = tool.workspace.project.outDir.value_or(defaultOutFolder);
    }
    return reply;
}

} // namespace

void CurrentClientTest::replace(std::shared_ptr<ClientTest> test, std::string lease) {
    const std::lock_guard lock(mutex_);
    test_.swap(test);
    lease_ = std::move(lease);
}

std::shared_ptr<ClientTest> CurrentClientTest::of(const Caller& caller) const {
    const std::lock_guard lock(mutex_);
    if (!test_ || caller.lease != lease_)
        throw busy("no test has begun under this lease. Another test may have taken the app over.");
    return test_;
}

const ToolDefinitions<ClientTestTool>& ClientTestTool::definitions() {
    static const ToolDefinitions<ClientTestTool> all{defineTool(
        {.name = "client_test", .about = "For client libraries: run a program's steps as one test."},
        clientTest)};
    return all;
}

} // namespace reprise
