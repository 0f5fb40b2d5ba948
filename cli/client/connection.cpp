#include "cli/client/connection.h"

#include "engine/leases/app_lease.h"
#include "engine/os/process_id.h"
#include "engine/os/random.h"
#include "engine/run/evidence_files.h"
#include "engine/tools/session_arguments.h"
#include "formats/base/text.h"
#include "formats/reports/evidence.h"
#include "formats/reports/report.h"
#include "formats/wire/readings.h"

#include <set>

namespace reprise {
inline namespace client {
namespace {

using namespace std::chrono_literals;

/// `exit` unwinds no stack, so a handler releases these leases. The list is never destroyed, because it must
/// outlive fixtures that are static.
struct OpenConnections {
    std::recursive_mutex mutex;
    std::set<Connection*> all;
    int process = ownPid();
    /// A test has ended with a failed soft check, and nothing has told its framework.
    std::atomic<bool> hasUnreportedFailure = false;
};

OpenConnections& openConnections() {
    static OpenConnections* const instance = [] {
        const auto releaseAll = [] {
            // A forked child does not hold its parent's leases.
            if (openConnections().process != ownPid())
                return;
            const std::lock_guard lock(openConnections().mutex);
            for (Connection* connection : openConnections().all)
                connection->release();
            if (openConnections().hasUnreportedFailure) {
                std::fflush(nullptr);
                std::_Exit(4);
            }
        };
        std::atexit(releaseAll);
        std::at_quick_exit(releaseAll);
        return new OpenConnections;
    }();
    return *instance;
}

template <class Reply>
std::optional<Reply> replyIfPassed(const CallOutcome& outcome) {
    return outcome.result.passed ? std::optional(fromJson<Reply>(outcome.reply)) : std::nullopt;
}

} // namespace

Connection::Connection(int port, std::string token, std::string test, std::string outFolder)
    : port_(port), token_(std::move(token)), test_(std::move(test)), outFolder_(std::move(outFolder)),
      renewer_([this](const std::stop_token& stop) { keepLeaseAlive(stop); }) {
    const std::lock_guard lock(openConnections().mutex);
    openConnections().all.insert(this);
}

Connection::~Connection() {
    {
        const std::lock_guard lock(openConnections().mutex);
        openConnections().all.erase(this);
    }
    release();
}

void Connection::keepLeaseAlive(const std::stop_token& stop) {
    std::mutex mutex;
    std::condition_variable_any stopped;
    std::unique_lock lock(mutex);
    while (!stopped.wait_for(lock, stop, 5s, [&] { return stop.stop_requested(); }))
        tryCall("session", toJsonObject(SessionArguments{SessionArguments::Op::Renew}));
}

void Connection::release() {
    std::call_once(released_, [this] {
        for (const std::string& report : flow().softFailures) {
            std::fprintf(stderr, "%s\nThe test has not called expect_no_soft_failure().\n", report.c_str());
            openConnections().hasUnreportedFailure = true;
        }
        renewer_ = {};
        releaseApp(port_, token_);
        ownHost.reset();
    });
}

CallOutcome Connection::tryCall(const std::string& tool, json::object arguments) const {
    arguments[leaseArgument] = token_;
    try {
        json::value reply = dataOf(postToolCall(port_, tool, arguments));
        RunResult result = verdictIn(reply);
        return {std::move(result), std::move(reply)};
    } catch (const Refusal& refusal) {
        return {failedResult(refusal)};
    } catch (const std::exception& error) {
        return {failedResult(Reason::NoHost, error.what())};
    }
}

json::value Connection::call(const std::string& tool, const json::object& arguments,
                             const std::string& sentence, Where where) const {
    if (flow().noted)
        throw Failure(where, nameOf(Reason::BadInput), "a handler's function may only do steps and checks.");
    CallOutcome outcome = tryCall(tool, arguments);
    const std::string place = std::string(where.file) + ":" + std::to_string(where.line) + ": ";
    for (const std::string& note : outcome.result.notes)
        std::fprintf(stderr, "%snote: %s\n", place.c_str(), note.c_str());
    for (const std::string& warning : outcome.result.warnings)
        std::fprintf(stderr, "%swarning: %s\n", place.c_str(), warning.c_str());
    const bool goesOn = tool == "do_action" && outcome.result.failedOnlySoftly();
    for (const SoftFailure& failure : goesOn ? outcome.result.softFailures : std::vector<SoftFailure>()) {
        Strings lines{place + failure.sentence, nameOf(failure.reason) + ": " + failure.message};
        lines.insert(lines.end(), failure.details.begin(), failure.details.end());
        changeFlow([&](Flow& flow) { flow.softFailures.push_back(joined(lines, "\n  ")); });
    }
    if (!outcome.result.passed && !goesOn)
        fail(std::move(outcome.result), sentence, where);
    return std::move(outcome.reply);
}

Connection::Judging Connection::judging() const {
    const std::lock_guard lock(judgingMutex_);
    return judging_;
}

void Connection::changeJudging(const std::function<void(Judging&)>& change) {
    const std::lock_guard lock(judgingMutex_);
    change(judging_);
}

Connection::Flow Connection::flow() const {
    const std::lock_guard lock(judgingMutex_);
    return flow_;
}

void Connection::changeFlow(const std::function<void(Flow&)>& change) const {
    const std::lock_guard lock(judgingMutex_);
    change(flow_);
}

std::string Connection::newEvidenceStem() const {
    return fs::absolute(fs::path(outFolder_) / (evidence::stemFor(test_) + "-" + randomHex(2))).string();
}

void Connection::addEvidence(RunResult& result) const {
    const bool isOutOfReach = result.reason == Reason::Busy || result.reason == Reason::NoHost ||
                              !evidence::appRespondsAfter(result);
    if (isOutOfReach || !result.picture.empty())
        return;
    const json::object whole = toJsonObject(wire::Screenshot{.maxSide = wire::Screenshot::fullSize});
    const EvidenceSource app{[&] { return replyIfPassed<wire::Picture>(tryCall("screenshot", whole)); },
                             [this](const wire::Snapshot& snapshot) {
                                 return replyIfPassed<wire::Outline>(
                                     tryCall("snapshot", toJsonObject(snapshot)));
                             }};
    if (const auto fault = saveEvidence(result, newEvidenceStem(), app))
        result.message += " (" + *fault + ")";
}

void Connection::fail(RunResult result, const std::string& sentence, Where where) const {
    addEvidence(result);
    std::string report = describeFailure(result);
    changeFlow([&](Flow& flow) {
        for (const std::string& soft : std::exchange(flow.softFailures, {}))
            report += soft + "\n";
    });
    Failure failure(where, nameOf(result.reason.value_or(Reason::Failed)),
                    (sentence.empty() ? "" : sentence + "\n") + report.substr(0, report.size() - 1));
    failure.picture = result.picture;
    failure.outline = result.outline;
    throw Failure(failure);
}

} // namespace client
} // namespace reprise
