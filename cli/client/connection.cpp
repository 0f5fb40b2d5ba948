#include "cli/client/connection.h"

#include "engine/http/client.h"
#include "engine/mcp/client.h"
#include "engine/system/process_id.h"
#include "formats/refusal.h"
#include "formats/report.h"
#include "formats/steps/sentence.h"
#include "formats/steps/step.h"
#include "formats/steps/variables.h"
#include "formats/text.h"
#include "formats/wire.h"

#include <unistd.h>

#include <set>

namespace reprise {
inline namespace client {
namespace {

using namespace std::chrono_literals;

/// `exit` unwinds no stack, so it releases what is still held. It is never destroyed, because it must outlive
/// fixtures that are static.
struct Held {
    std::recursive_mutex mutex;
    std::set<Connection*> all;
    int process = getpid();
};

Held& held() {
    static Held* const instance = [] {
        const auto releaseAll = [] {
            // A forked child does not hold its parent's leases.
            if (held().process != getpid())
                return;
            const std::lock_guard lock(held().mutex);
            for (Connection* connection : held().all)
                connection->release();
        };
        std::atexit(releaseAll);
        std::at_quick_exit(releaseAll);
        return new Held;
    }();
    return *instance;
}

} // namespace

Connection::Connection(int port, std::string token, std::string test, std::string outFolder)
    : port_(port), token_(std::move(token)), test_(std::move(test)), outFolder_(std::move(outFolder)),
      heart_([this](const std::stop_token& stop) { beat(stop); }) {
    const std::lock_guard lock(held().mutex);
    held().all.insert(this);
}

Connection::~Connection() {
    {
        const std::lock_guard lock(held().mutex);
        held().all.erase(this);
    }
    release();
}

void Connection::beat(const std::stop_token& stop) {
    std::mutex mutex;
    std::condition_variable_any stopped;
    std::unique_lock lock(mutex);
    while (!stopped.wait_for(lock, stop, 5s, [&] { return stop.stop_requested(); }))
        attempt("session", {{"op", "renew"}});
}

void Connection::release() {
    std::call_once(released_, [this] {
        heart_ = {};
        attempt("session", {{"op", "release"}});
        ownHost.reset();
    });
}

json::object Connection::attempt(const std::string& tool, json::object arguments) const {
    arguments["_lease"] = token_;
    try {
        return dataOf(postToolCall(port_, tool, arguments, {}));
    } catch (const Refusal& refusal) {
        return wire::failure(refusal.reason(), refusal.what());
    } catch (const std::exception& error) {
        return wire::failure("NO_HOST", error.what());
    }
}

json::object Connection::call(const std::string& tool, const json::object& arguments,
                              const std::string& doing, Where where) const {
    json::object result = attempt(tool, arguments);
    if (!flagAt(result, "passed", true))
        fail(std::move(result), doing, where);
    return result;
}

void Connection::addEvidence(json::object& result) const {
    const std::string reason = textAt(result, "reason");
    if (result.contains("picture") || reason == "BUSY" || reason == "NO_HOST" || reason.starts_with("APP_"))
        return;
    const std::string stem =
        fs::absolute(fs::path(outFolder_) / (slug(test_, '-').substr(0, 100) + "-" + randomHex(2))).string();
    try {
        if (const json::object shot = attempt("screenshot", {}); shot.contains("png")) {
            savePng(stem + ".png", fromBase64(textAt(shot, "png")));
            result["picture"] = stem + ".png";
        }
        if (const json::object view = attempt("snapshot", {{"maxBytes", 200'000}}); view.contains("text")) {
            writeAtomically(stem + ".outline.txt", textAt(view, "text"), Existing::Replace);
            result["outline"] = stem + ".outline.txt";
        }
    } catch (const Refusal& refusal) {
        result["message"] = textAt(result, "message") + " (no evidence was kept: " + refusal.what() + ")";
    }
}

void Connection::fail(json::object result, const std::string& doing, Where where) const {
    addEvidence(result);
    const std::string report = describeFailure(result);
    Failure failure(where, textAt(result, "reason"),
                    (doing.empty() ? "" : doing + "\n") + report.substr(0, report.size() - 1));
    failure.picture = textAt(result, "picture");
    failure.outline = textAt(result, "outline");
    throw Failure(failure);
}

Ui Inside::ui(std::shared_ptr<Connection> connection) {
    Ui ui;
    ui.connection_ = std::move(connection);
    return ui;
}

Connection& Inside::connection(const Scope& scope) {
    if (!scope.connection_)
        throw std::logic_error("this Ui or Locator came from no fixture.");
    return *scope.connection_;
}

json::object Inside::target(const Scope& scope) {
    return parseJson(scope.target_).as_object();
}

Locator Inside::locator(const Scope& scope, const json::object& target) {
    Locator locator;
    static_cast<Scope&>(locator) = scope;
    // Bytes that are not UTF-8 could match nothing on screen.
    locator.target_ = validUtf8(compactJson(target));
    return locator;
}

json::object Inside::step(const Scope& scope, json::object step, Where where) {
    if (scope.timeout_ >= 0)
        step["timeout"] = scope.timeout_;
    const std::string doing = textAt(step, "action") == "expect" ? describeCheck(step)
                              // The text may be a password.
                              : step.contains("text") && step.contains("target")
                                  ? "Type into " + describeTarget(objectAt(step, "target"))
                                  : describeStep(step);
    return connection(scope).call("do_action", {{"action", literal(step)}}, doing, where);
}

json::object Inside::read(const Scope& scope, const std::string& tool, json::object arguments, Where where) {
    constexpr long long longestRead = 45'000;
    const json::object own = target(scope);
    if (!own.empty()) {
        arguments["target"] = own;
        arguments["timeout"] =
            std::min<long long>(scope.timeout_ >= 0 ? scope.timeout_ : defaultTimeoutMs, longestRead);
    }
    return connection(scope).call(tool, literal(arguments),
                                  "Read " + (own.empty() ? "the app" : describeTarget(own)), where);
}

json::object literal(const json::object& arguments) {
    return generaliseStep(arguments, {});
}

void saveScreenshot(const Scope& scope, const std::string& file, Where where) {
    const json::object shot = Inside::read(scope, "screenshot", {}, where);
    try {
        savePng(file, fromBase64(textAt(shot, "png")));
    } catch (const Refusal& refusal) {
        throw Failure(where, refusal.reason(), refusal.what());
    }
}

} // namespace client
} // namespace reprise
