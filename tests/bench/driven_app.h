#pragma once

#include "tests/bench/bench.h"
#include "tests/support/connection.h"

namespace reprise::testing {

constexpr const char* addButton = R"({"role":"button","name":"Add"})";

/// `benchApp` or `benchScene` under a host, with one open connection to that.
class DrivenApp : public Sandbox, public Launched, public Connection {
public:
    static inline const Words usualOptions{"--fresh", "--palette", "off"};

    explicit DrivenApp(const Words& app, const Words& options = usualOptions,
                       const std::string& reprise = built("reprise"))
        : Launched(*this, app, options, {"launch"}, reprise), Connection(port) {}

    /// As two calls.
    void clickAndExpect();
    /// As one call.
    void clickWithCheck();
    void clickRow(const std::string& row) const;

    /// The microseconds of one step, in a replay of this many clicks with their checks.
    double replayClicks(const std::string& trace = "off", int steps = 1000);
    double replayRows() const;

private:
    double replay(const Words& steps, const std::string& trace) const;

    int clicks_ = 0;
};

/// A step that clicks Add, and checks that the app has counted this many clicks.
std::string countedClick(int count);
/// A test file.
std::string testOf(const Words& steps);

} // namespace reprise::testing
