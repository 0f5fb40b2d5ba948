#pragma once

#include "engine/record/app_notes.h"
#include "engine/run/client_test.h"
#include "engine/tools/app_reset.h"
#include "engine/tools/tool.h"

namespace reprise {

/// The test that a client program is running on this app, and the lease under which it began. Thread-safe.
class CurrentClientTest {
public:
    void replace(std::shared_ptr<ClientTest> test, std::string lease);
    /// Throws Refusal unless the caller has begun it.
    std::shared_ptr<ClientTest> of(const Caller& caller) const;

private:
    mutable std::mutex mutex_;
    std::shared_ptr<ClientTest> test_;
    std::string lease_;
};

/// The `client_test` tool, by which the Python client runs its tests. It is of no use to an agent.
struct ClientTestTool {
    const Workspace& workspace;
    ClientTest::Parts parts;
    Turns& turns;
    const AppReset& appReset;
    AppNotes& appNotes;
    CurrentClientTest& current;

    static const ToolDefinitions<ClientTestTool>& definitions();
};

} // namespace reprise
