#include "formats/steps/step.h"

#include "formats/model/walk.h"

#include <utility>

namespace reprise {
namespace {

template <class Kind>
constexpr bool onlyChecks = std::is_same_v<Kind, steps::Expect>;

template <class... Kinds>
constexpr bool areStepKinds(const std::variant<Kinds...>* /*action*/) {
    return ((IsStepKind<Kinds> || onlyChecks<Kinds>)&&...);
}
static_assert(areStepKinds(static_cast<const Action*>(nullptr)),
              "Every kind of step needs kind, fields(), sentence(), call() and operator==.");

const Target* targetInField(const Action& action, std::string_view fieldName) {
    const Target* found = nullptr;
    forEach<const Target>(action, [&](const Target& target, const FieldSpec&, const FieldPath& path) {
        if (path.name == fieldName)
            found = &target;
    });
    return found;
}

void append(Strings& keys, const Strings& more) {
    keys.insert(keys.end(), more.begin(), more.end());
}

} // namespace

const StepKind& Step::kind() const {
    return std::visit([]<class Kind>(const Kind&) -> const StepKind& { return Kind::kind; }, action);
}

const Check* Step::soleCheck() const {
    return !acts() && checks.size() == 1 && !timeout && !say && !fragile && waive.empty() && !optional
               ? &checks.front()
               : nullptr;
}

const Target* Step::target() const {
    return targetInField(action, "target");
}

Target* Step::target() {
    return const_cast<Target*>(std::as_const(*this).target());
}

const Target* Step::destination() const {
    return targetInField(action, "to");
}

Target* Step::destination() {
    return const_cast<Target*>(std::as_const(*this).destination());
}

bool Step::operator==(const Step& other) const = default;

std::string describeStep(const Step& step) {
    if (step.say)
        return *step.say;
    return std::visit(
        [&]<class Kind>(const Kind& action) {
            if constexpr (onlyChecks<Kind>)
                return step.checks.size() == 1 ? describeCheck(step.checks.front())
                                               : "Make " + counted(step.checks.size(), "check");
            else
                return action.sentence() + (step.optional ? ", if it is there" : "");
        },
        step.action);
}

std::optional<Call> callOf(const Step& step) {
    return std::visit(
        []<class Kind>(const Kind& action) -> std::optional<Call> {
            if constexpr (onlyChecks<Kind>)
                return std::nullopt;
            else
                return action.call();
        },
        step.action);
}

Step withoutUnseenText(Step step) {
    const auto drop = []<class Member>(std::string_view /*name*/, Member& member,
                                       const FieldSpec& spec = {}) {
        if (spec.mayBePassword)
            member = Member();
    };
    std::visit([&]<class Kind>(Kind& action) { Kind::fields(action, drop); }, step.action);
    if (auto* press = step.as<steps::Press>(); press && press->typesCharacters())
        press->keys.clear();
    step.say.reset();
    return step;
}

Strings filePathsOf(const Step& step) {
    Strings paths;
    forEach<const std::string>(step.action,
                               [&](const std::string& text, const FieldSpec& spec, const FieldPath&) {
                                   if (spec.use == TextUse::FilePath)
                                       paths.push_back(text);
                               });
    return paths;
}

void markIfFragile(Step& step) {
    bool leans = std::visit(
        [](const auto& action) {
            if constexpr (requires { action.leansOnPosition(); })
                return action.leansOnPosition();
            else
                return false;
        },
        step.action);
    forEach<const Target>(std::as_const(step.action),
                          [&](const Target& target, const FieldSpec&, const FieldPath&) {
                              leans = leans || target.isFragile();
                          });
    for (const auto& check : step.checks)
        leans = leans || (step.acts() && check.target && check.target->isFragile());
    if (leans)
        step.fragile = true;
}

Strings fingerprintKeys(const Step& step) {
    Strings keys;
    forEach<const Target>(step.action, [&](const Target& target, const FieldSpec&, const FieldPath&) {
        append(keys, fingerprintKeys(target));
    });
    std::visit(
        [&](const auto& action) {
            if constexpr (requires { action.targetsByName(); })
                for (const auto& target : action.targetsByName())
                    keys.push_back(fingerprintKey(target));
        },
        step.action);
    for (const auto& check : step.checks)
        if (check.target)
            append(keys, fingerprintKeys(*check.target));
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    return keys;
}

std::optional<NotDurable> whyNotDurable(const Step& step) {
    std::optional<NotDurable> fault;
    forEach<const Target>(step, [&](const Target& target, const FieldSpec&, const FieldPath& path) {
        if (target.ref && !fault)
            fault = {path.member("ref").pointer(),
                     "a 'ref' lasts only as long as its element. Use the 'target' that `read` gives for it."};
    });
    for (std::size_t index = 0; index < step.checks.size() && !fault; ++index)
        if (step.checks[index].update)
            fault = {"/checks/" + std::to_string(index) + "/update",
                     step.checks[index].picture ? "a stored check that updates its picture could never fail. "
                                                  "Run with --update-pictures instead."
                                                : "a stored check that updates itself could never fail. Run "
                                                  "with --update-expected instead."};
    return fault;
}

} // namespace reprise
