#include "cli/client/inside.h"
#include "cli/client/reservation.h"
#include "engine/mcp/client.h"
#include "engine/tools/recording_ops.h"
#include "formats/base/refusal.h"
#include "formats/base/text.h"
#include "formats/files/project_file.h"
#include "formats/model/owner_name.h"

#include <algorithm>
#include <latch>
#include <sstream>

namespace reprise {
inline namespace client {
namespace {

using namespace std::chrono_literals;

Settings withDefaults(Settings settings, std::size_t count) {
    const Settings& usual = defaults();
    // A test that names its own app must not be sent to the default hosts, which may run another.
    const bool namesApp = !settings.app.empty();
    for (const auto member : {&Settings::app, &Settings::plugins, &Settings::launch_options})
        if ((settings.*member).empty())
            settings.*member = usual.*member;
    settings.env.insert(usual.env.begin(), usual.env.end());
    if (settings.login.items.empty())
        settings.login = usual.login;
    if (settings.agents.empty() && !namesApp) {
        std::istringstream list(environmentVariable("REPRISE_AGENTS"));
        for (std::string agent; std::getline(list, agent, ',');)
            settings.agents.push_back(agent);
        if (settings.agents.empty())
            settings.agents = usual.agents;
    }
    if (const std::string wait = environmentVariable("REPRISE_WAIT_MS"); !settings.wait && !wait.empty()) {
        if (wait.size() > 12 || wait.find_first_not_of("0123456789") != std::string::npos)
            throw badInput("REPRISE_WAIT_MS must be a number of milliseconds.");
        settings.wait = std::chrono::milliseconds(std::stoll(wait));
    }
    // The wait for one app outlasts the lease of a test that was killed.
    constexpr std::chrono::milliseconds pastOneLease = std::chrono::milliseconds(leaseTtlMs) + 1s;
    settings.wait = settings.wait.value_or(usual.wait.value_or(count == 1 ? pastOneLease : 10min));
    if (settings.out_dir.empty())
        settings.out_dir = usual.out_dir.empty() ? defaultOutFolder : usual.out_dir;
    return settings;
}

bool isUp(int port) {
    try {
        postToolCall(port, "session", {}, {});
        return true;
    } catch (const NoHost&) {
        return false;
    }
}

std::vector<Ui> leaseApps(const std::string& test, std::size_t count, Settings settings, Where where) {
    if (settings.agents.empty() && settings.app.empty() &&
        (!fs::exists(projectFileName) || (count == 1 && isUp(portsOf({usualPort()}).front()))))
        settings.agents = {usualPort()};
    std::vector<std::unique_ptr<LaunchedHost>> hosts(settings.agents.empty() ? count : 0);
    for (auto& host : hosts)
        host = std::make_unique<LaunchedHost>(settings);
    std::vector<int> ports = portsOf(settings.agents);
    for (const auto& host : hosts)
        ports.push_back(host->awaitPort());

    std::vector<Ui> apps;
    for (const auto& lease : reserve(ports, count, ownerNameFor(test), settings.wait.value_or(0ms))) {
        const auto connection = std::make_shared<Connection>(lease.port, lease.token, test, settings.out_dir);
        if (!hosts.empty())
            connection->ownHost = std::move(
                hosts[static_cast<std::size_t>(std::ranges::find(ports, lease.port) - ports.begin())]);
        apps.push_back(Inside::ui(connection));
    }
    const std::vector<std::string>& logins = settings.login.items;
    for (std::size_t at = 0; at < count; ++at) {
        if (hosts.empty())
            apps[at].reset(where);
        else
            Inside::connection(apps[at]).call("recording", recording_op::encode(recording_op::Stop()), {},
                                              where);
        if (const std::string alias = logins.empty() ? "" : logins[logins.size() == 1 ? 0 : at];
            !alias.empty())
            apps[at].login(alias, where);
    }
    return apps;
}

} // namespace

Settings& defaults() {
    static Settings settings;
    return settings;
}

Fixtures::Fixtures(const std::string& test, int count, const Settings& settings, Where where) {
    try {
        const auto wanted = static_cast<std::size_t>(count);
        const Settings whole = withDefaults(settings, wanted);
        if (count < 1 || (whole.login.items.size() > 1 && whole.login.items.size() != wanted))
            throw badInput("a test needs at least one app, and either one login for all or one for each.");
        apps_ = leaseApps(test, wanted, whole, where);
    } catch (const Refusal& refusal) {
        throw Failure(where, nameOf(refusal.reason()), refusal.what());
    } catch (const Unreachable& error) {
        throw Failure(where, nameOf(Reason::NoHost), error.what());
    }
}

Fixtures::~Fixtures() {
    for (const auto& app : apps_)
        Inside::connection(app).release();
}

void together(const std::vector<std::function<void()>>& actions, Where where) {
    std::vector<std::exception_ptr> errors(actions.size());
    std::latch start(std::ssize(actions));
    std::vector<std::jthread> threads;
    for (std::size_t at = 0; at < actions.size(); ++at)
        threads.emplace_back([&, at] {
            start.arrive_and_wait();
            try {
                actions[at]();
            } catch (...) {
                errors[at] = std::current_exception();
            }
        });
    threads.clear();

    std::vector<std::string> reports;
    std::optional<Failure> first;
    for (std::size_t at = 0; at < errors.size(); ++at) {
        const std::string which = "action " + std::to_string(at + 1) + ": ";
        try {
            if (errors[at])
                std::rethrow_exception(errors[at]);
        } catch (const Failure& failure) {
            reports.push_back(which + failure.what());
            first = first.value_or(failure);
        } catch (const std::exception& error) {
            reports.push_back(which + error.what());
        } catch (...) {
            reports.push_back(which +
                              "an assertion failed, or something that is no std::exception was thrown");
        }
    }
    if (reports.empty())
        return;
    Failure all(where, first ? first->reason : nameOf(Reason::Failed),
                std::to_string(reports.size()) + " of " + counted(actions.size(), "action") + " failed\n" +
                    joined(reports, "\n"));
    all.picture = first ? first->picture : "";
    all.outline = first ? first->outline : "";
    throw Failure(all);
}

} // namespace client
} // namespace reprise
