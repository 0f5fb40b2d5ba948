#include "engine/app/routed_reads.h"

#include "engine/app/process_claims.h"
#include "formats/wire/outline_pages.h"

#include <algorithm>
#include <sstream>
#include <thread>

namespace reprise {
namespace {

class RequestRouter {
public:
    RequestRouter(const ProcessSource& source, const wire::Request& request, const Cancelled& cancelled)
        : source_(source), request_(request), cancelled_(cancelled) {}

    AppResponse route(const wire::Snapshot& snapshot) const {
        if (!isOfWholeApp(snapshot.subject))
            return routeToSubject(snapshot);
        // One with no window may have an icon in the tray.
        const Processes shown = frontFirst(source_.running());
        if (shown.size() == 1)
            return firstAnswer(shown, snapshot);
        wire::Snapshot whole = snapshot;
        whole.offset.reset();
        whole.maxBytes = wire::Snapshot::mostBytes;
        Strings lines;
        std::string nothingFound;
        AppResponse response = askEach(shown, whole, [&](const ProcessPtr& process, const AppResponse& each) {
            const auto* outline = each.readingAs<wire::Outline>();
            if (!outline)
                for (const std::string& window : process->windows())
                    lines.push_back(window + " (waits for a child process to end)");
            std::istringstream text(outline ? outline->text : "");
            for (std::string line; std::getline(text, line);)
                // Unlike a remark, the first line of an outline ends with a ref.
                if (text.tellg() != std::ssize(line) + 1 || line.ends_with(']'))
                    lines.push_back(line);
                else if (nothingFound.empty())
                    nothingFound = line + "\n";
        });
        const auto lineAt = [&](std::size_t index) { return lines[index]; };
        if (response.result.passed)
            response.reading = wire::Outline{
                lines.empty() ? nothingFound : wire::pageOfOutline(snapshot, lines.size(), lineAt)};
        return response;
    }

    AppResponse route(const wire::Read& read) const { return routeToSubject(read); }

    AppResponse route(const wire::Screenshot& screenshot) const {
        if (!isOfWholeApp(screenshot.subject))
            return routeToSubject(screenshot);
        Processes shown = withWindows();
        if (shown.size() == 1)
            return firstAnswer(shown, screenshot);
        wire::AddToCollage adding;
        for (auto process = shown.rbegin(); process + 1 != shown.rend(); ++process) {
            const AppResponse response = ask(*process, adding);
            if (const auto* collage = response.readingAs<wire::Collage>())
                adding.collage = *collage;
        }
        adding.maxSide = screenshot.maxSide.value_or(wire::Screenshot::fullSize);
        return firstAnswer(shown, adding);
    }

    AppResponse route(const wire::ReadFileChooser& read) const {
        wire::FileChooserInfo chosen;
        AppResponse response = askEach(withWindows(), read, [&](const ProcessPtr&, const AppResponse& each) {
            if (const auto* chooser = each.readingAs<wire::FileChooserInfo>(); chooser && !chosen.open)
                chosen = *chooser;
        });
        if (response.result.passed)
            response.reading = chosen;
        return response;
    }

    AppResponse route(const wire::ReadScreen& read) const {
        wire::WholeScreen all;
        AppResponse response =
            askEach(source_.running(), read, [&](const ProcessPtr& process, const AppResponse& each) {
                const auto* screen = each.readingAs<wire::WholeScreen>();
                if (screen)
                    std::ranges::copy(screen->lines, std::back_inserter(all.lines));
                for (wire::EffectCheck effect : screen ? screen->checks : std::vector<wire::EffectCheck>()) {
                    if (effect.check.target && effect.check.expectsShown())
                        makeUniqueAmong(source_.running(), process, *effect.check.target);
                    all.checks.push_back(std::move(effect));
                }
            });
        if (response.result.passed)
            response.reading = std::move(all);
        return response;
    }

    AppResponse route(const wire::FindMatches& find) const {
        const Processes running = source_.running();
        return find.target.ref ? ask(ownerOfRef(running, *find.target.ref), find)
                               : findInAll(running, find.target, cancelled_);
    }

    AppResponse route(const wire::FindSuccessor& find) const {
        std::vector<wire::Successors> found;
        AppResponse response = askEach(withWindows(), find, [&](const ProcessPtr&, const AppResponse& each) {
            if (const auto* successors = each.readingAs<wire::Successors>())
                found.push_back(*successors);
        });
        if (response.result.passed && !found.empty())
            response.reading = joinedSuccessors(std::move(found));
        return response;
    }

    /// A frame is of the front process.
    AppResponse route(const wire::Flush& flush) const {
        std::optional<DialogInfo> pending;
        AppResponse response =
            askEach(frontFirst(source_.running()), flush, [&](const ProcessPtr&, const AppResponse& each) {
                pending = pending ? pending : each.result.pending;
            });
        response.result.pending = pending;
        return response;
    }

    AppResponse route(const wire::ReadControls& read) const { return firstAnswer(withWindows(), read); }
    AppResponse route(const wire::ReadClipboard& read) const { return firstAnswer(withWindows(), read); }
    AppResponse route(const wire::ReadClock& read) const { return firstAnswer(source_.running(), read); }
    AppResponse route(const wire::VerifyEnd& verify) const { return askEach(source_.running(), verify); }
    AppResponse route(const wire::ResetWindows& reset) const { return askEach(source_.running(), reset); }

    /// The youngest first, because its parent may be waiting for it.
    AppResponse route(const wire::Quit& quit) const {
        Processes running = source_.running();
        std::ranges::reverse(running);
        return askEach(running, quit);
    }

    /// Plugins and whatever else there is only once are the app's own.
    AppResponse route(const auto& operation) const {
        return firstAnswer({source_.running().front()}, operation);
    }

private:
    using Collect = std::function<void(const ProcessPtr&, const AppResponse&)>;

    static bool isOfWholeApp(const wire::Subject& subject) {
        return !subject.target && subject.window.empty();
    }

    static AppResponse noAnswer() {
        AppResponse response;
        response.result =
            failedResult(Reason::AppUnresponsive, "the app is waiting for its child process to end");
        return response;
    }

    static wire::Successors joinedSuccessors(std::vector<wire::Successors> found) {
        if (const auto matching = std::ranges::find(found, true, &wire::Successors::matches);
            matching != found.end())
            return *matching;
        wire::Successors all;
        for (wire::Successors& each : found) {
            std::ranges::move(each.candidates, std::back_inserter(all.candidates));
            std::ranges::move(each.pages, std::back_inserter(all.pages));
            if (each.hidden && (!all.hidden || each.hidden->beats(*all.hidden)))
                all.hidden = each.hidden;
        }
        std::ranges::stable_sort(all.candidates, &Similarity::beats, &wire::PossibleSuccessor::likeness);
        return all;
    }

    /// Front first. With no window anywhere, the app itself.
    Processes withWindows() const {
        const Processes running = source_.running();
        Processes shown = frontFirst(running);
        std::erase_if(shown, [](const ProcessPtr& process) { return process->windows().empty(); });
        return shown.empty() ? Processes{running.front()} : shown;
    }

    AppResponse ask(const ProcessPtr& process, wire::Operation operation) const {
        return process->request({std::move(operation), request_.timeout, request_.describe, request_.trace},
                                cancelled_);
    }

    AppResponse firstAnswer(const Processes& processes, const wire::Operation& operation) const {
        AppResponse response;
        for (const ProcessPtr& process : processes)
            if (!isAbsentOrExcused(response = ask(process, operation)))
                break;
        return response.isExcused ? noAnswer() : response;
    }

    /// Gives the first failure, or else the first response, with the warnings of all. `collect` also gets the
    /// processes that are excused.
    AppResponse askEach(const Processes& processes, const wire::Operation& operation,
                        const Collect& collect = {}) const {
        std::optional<AppResponse> first;
        for (const ProcessPtr& process : processes) {
            AppResponse response = ask(process, operation);
            if (!response.result.passed && !isAbsentOrExcused(response))
                return response;
            if (collect && response.result.passed)
                collect(process, response);
            if (isAbsentOrExcused(response))
                continue;
            if (first)
                std::ranges::move(response.result.warnings, std::back_inserter(first->result.warnings));
            else
                first = std::move(response);
        }
        return first ? std::move(*first) : firstAnswer({source_.running().front()}, operation);
    }

    /// Waits until one process has it. When the time is up, the nearest tells why it has not.
    template <class Read>
    AppResponse routeToSubject(Read read) const {
        using namespace std::chrono_literals;
        std::optional<Target>& target = read.subject.target;
        if (target && target->ref)
            return ask(ownerOfRef(source_.running(), *target->ref), read);
        if (target && target->window.empty())
            target->window = read.subject.window;
        const wire::Survey survey = target ? wire::Survey{{expectStep({.target = target})}}
                                           : wire::Survey{.window = read.subject.window};
        const auto deadline = wire::Clock::now() + request_.timeout;
        while (true) {
            const Processes running = source_.running();
            const ProcessClaims claims(running, {survey, request_.timeout}, cancelled_);
            if (const auto& failure = claims.failure())
                return *failure;
            const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - wire::Clock::now());
            const bool isAmbiguous = target && claims.isAmbiguous(*target);
            const bool isThere =
                claims.matches() >= (target ? target->nth.value_or(1) : 1) || claims.canScrollToIt();
            if ((isAmbiguous || !isThere) && left > 0ms && !isCancelled(cancelled_)) {
                std::this_thread::sleep_for(20ms);
                continue;
            }
            if (claims.entries().empty())
                return noAnswer();
            AppResponse response;
            if (isAmbiguous) {
                response.result = ambiguityAmong(running, *target, cancelled_);
                return response;
            }
            const ProcessClaims::Place place = claims.placeOf(target);
            target = place.target;
            response = place.process->request({read, std::max(left, 0ms)}, cancelled_);
            if (auto* element =
                    response.reading ? std::get_if<wire::ElementInfo>(&*response.reading) : nullptr)
                makeUniqueAmong(running, place.process, element->target);
            return response.isExcused ? noAnswer() : response;
        }
    }

    const ProcessSource& source_;
    const wire::Request& request_;
    const Cancelled& cancelled_;
};

} // namespace

AppResponse routeRequest(const ProcessSource& source, const wire::Request& request,
                         const Cancelled& cancelled) {
    const RequestRouter router(source, request, cancelled);
    return std::visit([&](const auto& operation) { return router.route(operation); }, request.operation);
}

} // namespace reprise
