#include "cli/client/inside.h"

#include "engine/base/base64.h"
#include "formats/steps/step_texts.h"

namespace reprise {
inline namespace client {
namespace {

std::string sentenceForReport(const Step& step) {
    // Without their text, the sentences of these two would read as if it had been empty.
    if (const auto* typing = step.as<steps::Type>(); typing && typing->text)
        return "Type into " + describeTarget(typing->target);
    if (step.is<steps::SetClipboard>())
        return "Put text on the clipboard";
    return describeStep(withoutUnseenText(step));
}

} // namespace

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

Selector Inside::selector(const Scope& scope) {
    return fromJson<Selector>(parseJson(scope.target_));
}

Target Inside::target(const Scope& scope, Where where) {
    const Selector named = selector(scope);
    if (!named.fault.empty())
        connection(scope).fail(failedResult(Reason::BadInput, named.fault), {}, where);
    return named.target;
}

Locator Inside::locator(const Scope& scope, const Selector& selector) {
    Locator locator;
    static_cast<Scope&>(locator) = scope;
    // Bytes that are not UTF-8 could match nothing on screen.
    locator.target_ = validUtf8(compactJson(toJsonValue(selector)));
    return locator;
}

StepResult Inside::run(const Scope& scope, Step step, Where where) {
    if (scope.timeout_ >= 0)
        (step.acts() ? step.timeout : step.checks.front().timeout) =
            std::chrono::milliseconds(scope.timeout_);
    const Connection::Judging judging = connection(scope).judging();
    (step.acts() ? step.waive : step.checks.front().waive) = judging.waived;
    bool isOnlyNoted = false;
    connection(scope).changeFlow([&](Connection::Flow& flow) {
        step.optional = std::exchange(flow.nextIsOptional, false);
        isOnlyNoted = flow.noted != nullptr;
        if (isOnlyNoted)
            flow.noted->push_back(literal(step));
    });
    if (isOnlyNoted)
        return {};
    json::object arguments = toJsonObject(judging.strictness);
    arguments["action"] = toJsonValue(StepInReply{literal(step)});
    if (step.is<steps::Remember>())
        arguments["exactValue"] = true;
    auto result =
        fromJson<StepResult>(connection(scope).call("do_action", arguments, sentenceForReport(step), where));
    if (result.skipped)
        throw OptionalStepSkipped();
    return result;
}

json::value Inside::read(const Scope& scope, const std::string& tool, json::object arguments, Where where) {
    const Target element = target(scope, where);
    if (element == Target())
        return connection(scope).call(tool, arguments, "Read the app", where);
    arguments["target"] = toJsonValue(literal(element));
    arguments["timeout"] =
        std::min<std::int64_t>(scope.timeout_ >= 0 ? scope.timeout_ : defaultTimeout.count(), longestWaitMs);
    return connection(scope).call(tool, arguments, "Read " + describeTarget(element), where);
}

Target literal(const Target& target) {
    return generalised(target, {});
}

Step literal(const Step& step) {
    return generalised(step, {});
}

std::string readOutline(const Scope& scope, Where where) {
    return fromJson<wire::Outline>(
               Inside::read(scope, "snapshot", toJsonObject(wire::Snapshot{.maxBytes = 1'000'000}), where))
        .text;
}

void saveScreenshot(const Scope& scope, const std::string& file, Where where) {
    const json::object whole = toJsonObject(wire::Screenshot{.maxSide = wire::Screenshot::fullSize});
    const auto picture = fromJson<wire::Picture>(Inside::read(scope, "screenshot", whole, where));
    try {
        savePng(file, fromBase64(picture.png));
    } catch (const Refusal& refusal) {
        throw Failure(where, nameOf(refusal.reason()), refusal.what());
    }
}

} // namespace client
} // namespace reprise
