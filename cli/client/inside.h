#pragma once

#include "cli/client/connection.h"
#include "formats/steps/step_json.h"
#include "formats/wire/operations.h"
#include "formats/wire/readings.h"

#include <reprise/reprise.h>

namespace reprise {
inline namespace client {

/// What a Scope names. The public classes keep it as JSON, so that their layout does not depend on it.
struct Selector {
    Target target;
    /// What a check of it starts from: another subject than the target, and how it is to be made.
    std::optional<Check> check;
    /// Why it is not valid. A locator is made with no line to blame, so this fails the call that uses it.
    std::string fault;

    static void fields(auto& self, auto& field) {
        field(flattened, self.target);
        field("check", self.check);
        field("fault", self.fault, unlessEmpty);
    }
};

/// Reads an argument that the public headers take as text or as a Value. Throws the Refusal that the host has
/// for that field.
template <class T>
T parseField(std::string_view name, const json::value& value) {
    const FieldPath root;
    return parseAs<T>(value, root.member(name));
}

/// The library's way into what its classes keep from their users.
struct Inside {
    static Ui ui(std::shared_ptr<Connection> connection);
    static Connection& connection(const Scope& scope);
    static Selector selector(const Scope& scope);
    /// Throws Failure if the selector has a fault.
    static Target target(const Scope& scope, Where where);
    /// A locator of the same app, with the same timeout.
    static Locator locator(const Scope& scope, const Selector& selector);
    template <class Handle>
    static Handle withTimeout(Handle handle, std::chrono::milliseconds timeout) {
        handle.timeout_ = std::max<long long>(0, timeout.count());
        return handle;
    }
    static File file(const Locator& place);
    static const Locator& place(const File& file) { return file.place_; }
    static AppText appText(const Locator& place);
    static const Locator& place(const AppText& text) { return text.place_; }
    /// A copy whose later checks start from what `change` has made.
    static Expectation changed(const Expectation& expectation, const std::function<void(Check&)>& change);
    static Expectation expectation(const Locator& subject, Where where);
    /// `fill` says what is to be checked of the expectation's subject, and may throw Refusal.
    static const Expectation& check(const Expectation& expectation, const std::function<void(Check&)>& fill);

    /// Text in `step` is literal.
    static StepResult run(const Scope& scope, Step step, Where where);
    /// Calls a tool that reads, about the scope's element if it has one.
    static json::value read(const Scope& scope, const std::string& tool, json::object arguments, Where where);
};

/// Thrown by a step that is skipped, and caught by Ui::optionally.
struct OptionalStepSkipped {};

/// Runs `work`, and turns its Refusal into a Failure of the user's line.
template <class Work>
auto failIfRefused(const Scope& scope, Where where, const Work& work) {
    try {
        return work();
    } catch (const Refusal& refusal) {
        Inside::connection(scope).fail(failedResult(refusal), {}, where);
    }
}

/// With each `${` escaped, so that the host fills in nothing.
Target literal(const Target& target);
Step literal(const Step& step);

json::value jsonOf(const Value& value);
json::value jsonOf(const Fields& fields);
Value valueOf(const json::value& value);
std::string readOutline(const Scope& scope, Where where);
void saveScreenshot(const Scope& scope, const std::string& file, Where where);

} // namespace client
} // namespace reprise
