#pragma once

#include "cli/client/launched_host.h"
#include "formats/json.h"

#include <reprise/reprise.h>

#include <condition_variable>
#include <mutex>
#include <thread>

namespace reprise {
inline namespace client {

/// A host lets a lease lapse this long after its holder's last sign of life.
constexpr std::int64_t leaseTtlMs = 15'000;

/// A lease on one host, kept alive from a thread of its own until it is released. Thread-safe.
class Connection {
public:
    Connection(int port, std::string token, std::string test, std::string outFolder);
    ~Connection();
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    /// A result, or a refusal or a lost host in the shape of a failed one.
    json::object attempt(const std::string& tool, json::object arguments) const;
    /// Throws Failure unless it passes. `doing` is a sentence for the report.
    json::object call(const std::string& tool, const json::object& arguments, const std::string& doing,
                      Where where) const;
    [[noreturn]] void fail(json::object result, const std::string& doing, Where where) const;
    /// Also ends the host, if it is this connection's own.
    void release();

    std::unique_ptr<LaunchedHost> ownHost;

private:
    void beat(const std::stop_token& stop);
    void addEvidence(json::object& result) const;

    int port_;
    std::string token_;
    std::string test_;
    std::string outFolder_;
    std::once_flag released_;
    std::jthread heart_;
};

/// The library's way into what its classes keep from their users.
struct Inside {
    static Ui ui(std::shared_ptr<Connection> connection);
    static Connection& connection(const Scope& scope);
    static json::object target(const Scope& scope);
    /// A locator of the same app, with the same timeout.
    static Locator locator(const Scope& scope, const json::object& target);
    template <class Handle>
    static Handle timed(Handle handle, std::chrono::milliseconds timeout) {
        handle.timeout_ = std::max<long long>(0, timeout.count());
        return handle;
    }
    static File file(const Locator& place);
    static const Locator& place(const File& file) { return file.place_; }
    static Expectation expectation(const Locator& subject, Where where);
    static const Expectation& check(const Expectation& expectation, json::object claims);

    /// Text in `step` is literal.
    static json::object step(const Scope& scope, json::object step, Where where);
    /// A tool that reads, aimed at the scope's element if it has one.
    static json::object read(const Scope& scope, const std::string& tool, json::object arguments,
                             Where where);
};

/// The same text with nothing that the host would fill in.
json::object literal(const json::object& arguments);
json::object objectOf(const Fields& fields);
Value valueOf(const json::value& value);
void saveScreenshot(const Scope& scope, const std::string& file, Where where);

} // namespace client
} // namespace reprise
