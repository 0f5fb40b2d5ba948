#include "cli/app/app_run.h"

#include "cli/app/diagnosis.h"
#include "engine/http/client.h"
#include "engine/system/process_id.h"
#include "formats/text.h"

namespace reprise {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

constexpr auto timeToQuit = 5s;
// How often to look at what sends no word: a caller who gives up, or an app that loads the wrong Qt.
constexpr auto glance = 100ms;
constexpr auto quickAnswer = 10ms;

} // namespace

AppRun::AppRun(const AppSpec& spec, const std::string& refPrefix, AppListener listener)
    : startTimeout_(spec.startTimeout), listener_(std::move(listener)), pad_(spec, refPrefix) {
    const auto connected = [this](int pid) {
        update([&] {
            connected_ = true;
            probePid_ = pid;
            hello_.clear();
        });
    };
    socket_ = std::make_unique<ProbeSocket>(
        pad_.socket, ProbeSocket::Handlers{connected, [this](const json::object& message) { hear(message); },
                                           [this] { update([&] { connected_ = false; }); }});
    process_ = std::make_unique<Process>(pad_, spec.output, spec.fresh, [this](Exit exit) {
        update([&] {
            exit_ = exit;
            if (connected_ && processId(probePid_).empty())
                socket_->hangUp();
        });
    });
}

AppRun::~AppRun() {
    process_.reset();
    socket_.reset();
}

void AppRun::update(const std::function<void()>& change) {
    {
        const std::lock_guard lock(mutex_);
        change();
    }
    changed_.notify_all();
    if (listener_.changed)
        listener_.changed();
}

void AppRun::hear(const json::object& message) {
    if (message.contains("hello"))
        return update([&] { hello_ = objectAt(message, "hello"); });
    if (message.contains("plugins"))
        return update([&] { plugins_ = arrayAt(message, "plugins"); });
    if (!message.contains("id")) {
        if (listener_.news)
            listener_.news(message);
        return;
    }
    const std::lock_guard lock(mutex_);
    const auto found = pending_.find(numberAt(message, "id"));
    if (found == pending_.end())
        return;
    Pending& pending = found->second;
    pending.lastHeard = wire::Clock::now();
    if (message.contains("phase"))
        pending.timeout = milliseconds(numberAt(message, "phase"));
    if (message.contains("phase") || message.contains("acting"))
        pending.deadline = pending.lastHeard + pending.timeout;
    if (message.contains("acting")) {
        pending.answer.delivered = true;
        pending.answer.amendments = objectAt(message, "acting");
    }
    if (message.contains("frame"))
        pending.answer.frame = objectAt(message, "frame");
    if (message.contains("result")) {
        pending.answer.waited = arrayAt(message, "waited");
        pending.answer.result = objectAt(message, "result");
        pending.answered = true;
        changed_.notify_all();
    }
}

void AppRun::awaitReady(const Cancelled& cancelled) {
    const auto deadline = wire::Clock::now() + startTimeout_;
    const auto fail = [&](const std::string& what, bool connected) {
        const std::string output = process_->outputTail();
        return Unreachable(
            pad_.command.front() + " " + what + ": " + diagnose(pad_, process_->pid(), output, connected) +
            " `reprise doctor -- APP` tells more." + (output.empty() ? "" : "\nIts last output:\n" + output));
    };
    std::unique_lock lock(mutex_);
    while (!changed_.wait_for(lock, glance, [&] {
        return !hello_.empty() || (isGone() && (exit_->shellCode() != 0 || !process_->hasHeirs()));
    })) {
        if (cancelled && cancelled())
            throw Unreachable("interrupted while the app was starting.");
        if (wire::Clock::now() > deadline ||
            (!connected_ && (usesOlderQt(process_->pid()) || hasRefusedProbe(process_->outputTail()))))
            throw fail("did not connect", connected_);
    }
    if (hello_.empty())
        throw fail(exit_.value_or(Exit()).describe() + " before it could be driven", probePid_ != 0);
    if (const std::string problem = textAt(hello_, "problem"); !problem.empty())
        throw Unreachable(pad_.command.front() + " uses Qt " + textAt(hello_, "qt") + ", and " + problem +
                          ".");
    lock.unlock();
    // The first windows are shown and active before anybody is told that the app is there.
    ask({.op = "ready", .timeout = startTimeout_, .cancelled = cancelled});
}

json::object AppRun::lossOfApp(const Exit& exit, const std::string& when) const {
    json::object result = wire::failure("APP_CRASHED", "the app " + exit.describe() + when);
    if (exit.signal != 0)
        result["signal"] = exit.signalName();
    else
        result["exitCode"] = exit.code;
    result["output"] = process_->outputTail();
    return result;
}

Answer AppRun::ask(const Question& question) {
    std::unique_lock lock(mutex_);
    if (isGone()) {
        json::object result = lossOfApp(exit_.value_or(Exit()), " before this call");
        result["appGone"] = true;
        return {result, Answer::App::AlreadyGone};
    }
    const std::int64_t id = ++lastId_;
    const auto sent = wire::Clock::now();
    Pending& pending = pending_[id] = {question.timeout, sent + question.timeout, sent};
    const auto answered = [&] {
        const std::lock_guard hearing(mutex_);
        return pending.answered;
    };
    lock.unlock();
    socket_->sendAndHear({{"id", id},
                          {"op", question.op},
                          {"arguments", question.arguments},
                          {"timeout", question.timeout.count()},
                          {"sent", std::chrono::ceil<milliseconds>(sent.time_since_epoch()).count()},
                          {"describe", question.describe},
                          {"film", question.film}},
                         answered, quickAnswer);
    lock.lock();
    const auto limit = [&] {
        return std::max(pending.deadline + wire::hostPatience - wire::probePatience,
                        pending.lastHeard + wire::hostPatience);
    };
    for (bool cancelSent = false; !pending.answered && !isGone() && wire::Clock::now() < limit();) {
        changed_.wait_until(lock, std::min(limit(), wire::Clock::now() + glance));
        if (!pending.answered && !cancelSent && question.cancelled && question.cancelled()) {
            socket_->send({{"cancel", id}});
            cancelSent = true;
            pending.deadline = wire::Clock::now();
        }
    }
    Answer answer = std::move(pending.answer);
    if (!pending.answered && isGone()) {
        const Exit exit = exit_.value_or(Exit());
        answer.result = lossOfApp(exit, {});
        answer.app = exit.shellCode() == 0 ? Answer::App::Quit : Answer::App::Crashed;
    } else if (!pending.answered) {
        socket_->send({{"cancel", id}});
        const auto silence =
            std::chrono::duration_cast<milliseconds>(wire::Clock::now() - pending.lastHeard).count();
        answer.result = wire::failure("APP_UNRESPONSIVE",
                                      "the app has not responded for " + std::to_string(silence) + " ms" +
                                          (answer.delivered ? ", since the step's input" : "") +
                                          (connected_ ? ". If it is only slow, give a longer 'timeout'"
                                                      : ": it has shut down its GUI and not exited"));
        answer.result["output"] = process_->outputTail();
    }
    pending_.erase(id);
    return answer;
}

json::object AppRun::quit() {
    const auto deadline = wire::Clock::now() + timeToQuit;
    ask({"quit", {{"force", true}}, 3s});
    std::unique_lock lock(mutex_);
    if (!changed_.wait_until(lock, deadline, [&] { return isGone(); })) {
        json::object result = wire::failure(
            "APP_UNRESPONSIVE", "the app did not exit within 5 s of being asked to, and was killed");
        result["output"] = process_->outputTail();
        return result;
    }
    const Exit exit = exit_.value_or(Exit());
    return exit.signal != 0 ? lossOfApp(exit, " while exiting") : json::object{{"passed", true}};
}

std::optional<Exit> AppRun::ending() const {
    const std::lock_guard lock(mutex_);
    return isGone() ? exit_ : std::nullopt;
}

json::array AppRun::plugins() const {
    const std::lock_guard lock(mutex_);
    return plugins_;
}

json::object AppRun::hello() const {
    const std::lock_guard lock(mutex_);
    return hello_;
}

} // namespace reprise
