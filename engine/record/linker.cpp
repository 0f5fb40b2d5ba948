#include "engine/record/linker.h"

#include "engine/record/rewrites.h"
#include "formats/steps/identifiers.h"
#include "formats/steps/links.h"

namespace reprise {
namespace {

constexpr std::size_t mostNewValues = 200;

const steps::Remember* rememberStepFor(const std::string& name, const Recording& recording) {
    for (const auto& entry : recording.entries)
        if (const auto* remember = entry.step.as<steps::Remember>(); remember && remember->name == name)
            return remember;
    return nullptr;
}

/// Every text of the step in one. Searching this first spares most steps the costly search for whole words.
std::string allTextsOf(Step step) {
    std::string all;
    rewriteTexts(step, [&](std::string& text, TextUse) { all.append(text).append("\n"); });
    return all;
}

bool isElementThatShowsIt(const Target* target, const wire::ValueAppeared& appeared) {
    if (!target)
        return false;
    const bool isLabelNamedByIt = target->role == Role::Label && mentions(*target, appeared.value);
    return *target == appeared.target || isLabelNamedByIt ||
           (!appeared.id.empty() && target->id == appeared.id);
}

/// A check of the very element that shows the value would only compare it with itself. A bare number that is
/// merely expected may be a sum, which must stay as recorded.
bool usesElsewhere(const Step& step, const wire::ValueAppeared& appeared) {
    Step elsewhere;
    if (!isElementThatShowsIt(step.target(), appeared))
        elsewhere.action = step.action;
    for (const auto& check : step.checks)
        if (!isElementThatShowsIt(check.target ? &*check.target : nullptr, appeared))
            elsewhere.checks.push_back(check);
    const bool hasLetters =
        std::ranges::any_of(appeared.value, [](unsigned char letter) { return std::isalpha(letter); });
    return hasLetters ? mentions(elsewhere, appeared.value) : actsOn(elsewhere, appeared.value);
}

/// In "127.0.0.1:8080" the port is no word of its own, so it is also looked for after a colon.
Step withPortNamed(Step step, const std::string& port, const std::string& name) {
    rewriteTexts(step, [&](std::string& text, TextUse use) {
        if (use != TextUse::Data)
            return;
        for (auto at = text.find(':' + port); at != std::string::npos; at = text.find(':' + port, at + 1))
            if (!std::isdigit(static_cast<unsigned char>(text[at + 1 + port.size()])))
                text.replace(at + 1, port.size(), "${" + name + "}");
    });
    return withName(std::move(step), port, name);
}

std::string unusedName(const std::string& hint, const Recording& recording) {
    const std::string words = slug(hint, '_').substr(0, 30);
    const std::string stem =
        words.empty() || std::isdigit(static_cast<unsigned char>(words.front())) ? "value" : words;
    std::string name = stem;
    for (int number = 2; rememberStepFor(name, recording); ++number)
        name = stem + "_" + std::to_string(number);
    return name;
}

} // namespace

Step Linker::withKnownNames(Step step) const {
    const std::string texts = allTextsOf(step);
    for (const auto& text : uniqueTexts_)
        step = withText(std::move(step), text, uniqueText(text));
    const Variables values = values_.all();
    const std::string& runId = values.at("run.id");
    rewriteTexts(step,
                 [&](std::string& text, TextUse) { text = replaced(std::move(text), runId, "${run.id}"); });
    // A service has another port in each run.
    for (const auto& [name, value] : values)
        if (name.starts_with(servicePrefix) && texts.find(value) != std::string::npos)
            step = withPortNamed(std::move(step), value, name);

    for (const auto& known : values_.remembered()) {
        const std::string& name = known.first;
        const std::string& value = known.second;
        if (texts.find(value) == std::string::npos || !isIdentifier(value))
            continue;
        // A value that the user chose to remember replaces only what a step acts on, and no expected text.
        const bool applies = journal_.read([&](const Recording& recording) {
            const auto* source = rememberStepFor(name, recording);
            return source && (source->isLink() || actsOn(step, value));
        });
        if (applies)
            step = withName(std::move(step), value, name);
    }
    return step;
}

Entry Linker::withSecretsNamed(Entry entry) const {
    const SecretNames names = secrets_.names();
    entry = names.namedEntry(std::move(entry));
    if (!names.isLeftIn(entry.step))
        return entry;
    if (!entry.step.acts())
        throw badInput("this check would put a secret into the recording. Check another part of the text.");
    entry.step = {
        steps::Gap{std::string("a '") + entry.step.kind().name + "' step that would show a secret"}};
    entry.fingerprints = {};
    return entry;
}

Step Linker::plainAction(const Step& step) const {
    Step plain{step.action};
    for (const auto& [name, value] : values_.remembered())
        plain = withValue(std::move(plain), name, value);
    return plain;
}

void Linker::noteNewValue(const wire::ValueAppeared& appeared) {
    // A link would keep the value, and the words around it, in the recording.
    const SecretMask mask = secrets_.mask();
    if (mask.isShownIn(appeared.value) || mask.isShownIn(replaced(appeared.matches, "\\", "")) ||
        mask.isShownIn(appeared.hint))
        return;
    const std::lock_guard lock(mutex_);
    journal_.read([&](const Recording& recording) {
        if (const auto soFar = recording.stepsSoFar(); recording.open && !soFar.empty())
            newValues_.push_back(
                {appeared, recording.id, soFar.size() - 1, plainAction(soFar.back().step).action});
    });
    if (newValues_.size() > mostNewValues)
        newValues_.pop_front();
}

/// Edits may have moved the step, so this finds the nearest one with the same action.
std::optional<std::size_t> Linker::positionOfSource(const NewValue& value, const Recording& recording) const {
    if (recording.id != value.recording)
        return std::nullopt;
    const std::span<const Entry> entries = recording.stepsSoFar();
    for (std::size_t distance = 0; distance <= std::max(entries.size(), value.at); ++distance)
        for (const std::size_t at : {value.at + distance, value.at - distance})
            if (at < entries.size() && plainAction(entries[at].step).action == value.action)
                return at;
    return std::nullopt;
}

bool Linker::canBeReadAgain(const NewValue& value, std::span<const Entry> stepsUpToSource) const {
    const auto cameFromSteps = [&](const std::string& text) {
        return std::ranges::any_of(
            stepsUpToSource, [&](const Entry& entry) { return mentions(plainAction(entry.step), text); });
    };
    // A new row can be found again only by what the test itself put there.
    const bool isFindable = std::ranges::all_of(value.appeared.target.rowCells(),
                                                [&](const auto& cell) { return cameFromSteps(cell.second); });
    return isFindable && !cameFromSteps(value.appeared.value);
}

std::optional<Linker::Link> Linker::link(const NewValue& value, Actor actor) {
    const wire::ValueAppeared& appeared = value.appeared;
    const Step lookAtTarget = withKnownNames(expectStep({.target = generalised(appeared.target, {})}));
    steps::Remember remember{.target = lookAtTarget.checks.front().target.value(),
                             .matches = escapePlaceholders(appeared.matches),
                             .recorded = escapePlaceholders(appeared.value)};
    std::int64_t rev = 0;
    std::size_t laterSteps = 0;
    auto change = journal_.read([&](const Recording& recording) -> std::optional<events::Rewritten> {
        const auto source = positionOfSource(value, recording);
        if (!source || !canBeReadAgain(value, std::span(recording.entries).first(*source + 1)))
            return std::nullopt;
        rev = recording.rev;
        laterSteps = recording.laterSteps;
        remember.name = unusedName(appeared.hint, recording);
        return linked(recording, *source,
                      secrets_.names().namedEntry(
                          {.step = {remember}, .author = actor, .fingerprints = appeared.fingerprints}));
    });
    if (!change)
        return std::nullopt;
    try {
        journal_.edit(actor, rev, [&](const Recording&) { return *change; });
    } catch (const Refusal&) {
        // Somebody has edited in between. The step stays as it was done.
        return std::nullopt;
    }
    values_.remember(remember.name, appeared.value);
    change->entries.resize(change->entries.size() - laterSteps);
    return Link{std::move(*change), inQuotes(appeared.value) +
                                        " came from the app, so each run remembers its own as ${" +
                                        remember.name + "}."};
}

std::optional<Linker::Joined> Linker::join(Entry entry) {
    const std::lock_guard lock(mutex_);
    const Step asDone = entry.step;
    entry.step = withKnownNames(std::move(entry.step));
    entry = withSecretsNamed(std::move(entry));
    // Single keys would spell out what the step has named, such as a secret.
    if (entry.step != asDone || secrets_.mask().applied(entry.literal) != entry.literal)
        entry.literal.clear();
    const auto place = journal_.join(entry);
    if (!place)
        return std::nullopt;

    Strings sentences;
    events::Rewritten lastChange;
    const std::string texts = newValues_.empty() ? "" : allTextsOf(entry.step);
    for (auto value = newValues_.begin(); value != newValues_.end();) {
        if (texts.find(value->appeared.value) == std::string::npos ||
            !usesElsewhere(entry.step, value->appeared)) {
            ++value;
            continue;
        }
        if (auto made = link(*value, entry.author)) {
            sentences.push_back(std::move(made->sentence));
            lastChange = std::move(made->change);
        }
        // Each value is linked only once, so that a link that the user takes back stays away.
        value = newValues_.erase(value);
    }
    if (sentences.empty())
        return Joined{*place, std::move(entry.step)};

    // A link has put a step before this one, and a name into it.
    const Step& last = lastChange.entries.back().step;
    Joined moved{{lastChange.at + lastChange.entries.size() - 1}, last, joined(sentences, " ")};
    if (place->check && !last.checks.empty()) {
        moved.place.check = last.checks.size() - 1;
        moved.step = expectStep(last.checks.back());
    }
    return moved;
}

void Linker::noteUniqueText(const std::string& text) {
    const std::lock_guard lock(mutex_);
    uniqueTexts_.push_back(text);
}

void Linker::forget() {
    const std::lock_guard lock(mutex_);
    newValues_.clear();
    uniqueTexts_.clear();
}

} // namespace reprise
