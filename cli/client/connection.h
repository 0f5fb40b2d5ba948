#pragma once

#include "cli/client/launched_host.h"
#include "engine/base/limits.h"
#include "engine/mcp/client.h"
#include "engine/tools/strict_arguments.h"
#include "formats/codec/model_json.h"
#include "formats/model/source_texts.h"
#include "formats/model/strictness.h"
#include "formats/steps/handler.h"

#include <mutex>
#include <thread>

namespace reprise {
inline namespace client {

/// A host lets a lease lapse this long after its holder's last call.
constexpr std::int64_t leaseTtlMs = 15'000;

/// What a call of a tool came to.
struct CallOutcome {
    /// A refusal, or a host that is lost, is a failure too. A reply with no verdict has passed.
    RunResult result;
    json::value reply;
};

/// A lease on one host, kept alive from a thread of its own until it is released. Thread-safe.
class Connection {
public:
    Connection(int port, std::string token, std::string test, std::string outFolder);
    ~Connection();
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    CallOutcome tryCall(const std::string& tool, json::object arguments) const;
    /// Gives the reply. Throws Failure unless it passes, with `sentence` at the top of the report.
    json::value call(const std::string& tool, const json::object& arguments, const std::string& sentence,
                     Where where) const;
    [[noreturn]] void fail(RunResult result, const std::string& sentence, Where where) const;
    /// Also ends the host, if it is this connection's own.
    void release();

    /// How the test has asked for its steps to be judged.
    struct Judging {
        StrictArguments strictness;
        StrictRules waived;
    };
    Judging judging() const;
    void changeJudging(const std::function<void(Judging&)>& change);

    /// What makes a test more than one step after another.
    struct Flow {
        bool nextIsOptional = false;
        /// While it is set, steps are added to it and not run.
        std::vector<Step>* noted = nullptr;
        std::vector<Handler> handlers;
        std::optional<SourceTexts> sourceTexts;
        /// The reports of those that no Failure has told of yet.
        Strings softFailures;
    };
    Flow flow() const;
    void changeFlow(const std::function<void(Flow&)>& change) const;
    /// Where the files of this test go, less their ending.
    std::string newEvidenceStem() const;

    std::unique_ptr<LaunchedHost> ownHost;

private:
    void keepLeaseAlive(const std::stop_token& stop);
    void addEvidence(RunResult& result) const;

    int port_;
    std::string token_;
    std::string test_;
    std::string outFolder_;
    mutable std::mutex judgingMutex_;
    Judging judging_;
    mutable Flow flow_;
    std::once_flag released_;
    std::jthread renewer_;
};

} // namespace client
} // namespace reprise
