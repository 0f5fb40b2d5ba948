#include "engine/log/linker.h"

#include "engine/log/rewrites.h"
#include "formats/fingerprint.h"
#include "formats/steps/identifiers.h"
#include "formats/steps/links.h"
#include "formats/steps/step.h"
#include "formats/text.h"

#include <algorithm>

namespace reprise {
namespace {

constexpr std::size_t mostSightings = 200;

bool remembers(const Entry& entry, const std::string& name) {
    return textAt(entry.step, "action") == "remember" && textAt(entry.step, "name") == name;
}

/// A check of the very element that shows the value would only compare it with itself. A bare number that is
/// merely expected may be a sum, which must stay as recorded.
bool leansOn(const json::object& step, const json::object& appeared) {
    const std::string value = textAt(appeared, "value");
    const auto isElsewhere = [&](const json::object& part) {
        const json::object& target = objectAt(part, "target");
        const bool namesIt = textAt(target, "role") == "label" && mentions({{"target", target}}, value);
        return target != objectAt(appeared, "target") && !namesIt &&
               (textAt(target, "id").empty() || textAt(target, "id") != textAt(appeared, "id"));
    };
    json::object elsewhere = step.contains("action") && isElsewhere(step) ? step : json::object();
    json::array checks;
    std::ranges::copy_if(arrayAt(step, "checks"), std::back_inserter(checks),
                         [&](const json::value& check) { return isElsewhere(check.as_object()); });
    elsewhere["checks"] = std::move(checks);
    const bool hasLetters =
        std::ranges::any_of(value, [](unsigned char letter) { return std::isalpha(letter); });
    return hasLetters ? mentions(elsewhere, value) : actsOn(elsewhere, value);
}

std::string freeName(const std::string& hint, const Recording& recording) {
    const std::string words = slug(hint, '_').substr(0, 30);
    const std::string stem =
        words.empty() || std::isdigit(static_cast<unsigned char>(words.front())) ? "value" : words;
    std::string name = stem;
    for (int number = 2;
         std::ranges::any_of(recording.entries, [&](const Entry& entry) { return remembers(entry, name); });
         ++number)
        name = stem + "_" + std::to_string(number);
    return name;
}

} // namespace

json::object Linker::withKnownNames(json::object step) const {
    const std::string written = compactJson(step);
    for (const auto& text : unique_)
        step = withText(step, text, uniqueText(text));
    if (const std::string id = values_.all().at("run.id"); written.find(id) != std::string::npos)
        step = rewriteStep(step, [&](std::string_view /*key*/, std::string_view text) {
            return replaced(std::string(text), id, "${run.id}");
        });
    for (const auto& known : values_.remembered()) {
        const std::string& value = known.second;
        if (written.find(value) == std::string::npos || !isIdentifier(value))
            continue;
        const bool applies = journal_.read([&](const Recording& recording) {
            const auto source = std::ranges::find_if(
                recording.entries, [&](const Entry& entry) { return remembers(entry, known.first); });
            return source != recording.entries.end() &&
                   (source->step.contains("recorded") || actsOn(step, value));
        });
        if (applies)
            step = withName(step, value, known.first);
    }
    return step;
}

json::object Linker::essenceOf(json::object step) const {
    step.erase("checks");
    step.erase("say");
    for (const auto& [name, value] : values_.remembered())
        step = withValue(step, name, value);
    return step;
}

void Linker::sight(const json::object& appeared) {
    const std::lock_guard lock(mutex_);
    journal_.read([&](const Recording& recording) {
        if (recording.open && !recording.entries.empty())
            sightings_.push_back({appeared, recording.id, recording.entries.size() - 1,
                                  essenceOf(recording.entries.back().step)});
    });
    if (sightings_.size() > mostSightings)
        sightings_.pop_front();
}

std::optional<std::size_t> Linker::sourceOf(const Sighting& sighting, const Recording& recording) const {
    const std::vector<Entry>& entries = recording.entries;
    std::optional<std::size_t> source;
    // Edits may have moved it.
    for (std::size_t distance = 0; !source && distance <= std::max(entries.size(), sighting.at); ++distance)
        for (const std::size_t at : {sighting.at + distance, sighting.at - distance})
            if (!source && at < entries.size() && essenceOf(entries[at].step) == sighting.step)
                source = at;
    if (!source || recording.id != sighting.recording)
        return std::nullopt;
    const auto cameFromSteps = [&](const std::string& text) {
        return std::ranges::any_of(std::span(entries).first(*source + 1),
                                   [&](const Entry& entry) { return mentions(essenceOf(entry.step), text); });
    };
    // A new row can be found again only by what the test itself put there.
    const auto isOwn = [&](const auto& cell) { return cameFromSteps(std::string(cell.value().as_string())); };
    const bool findable = std::ranges::all_of(objectAt(objectAt(sighting.appeared, "target"), "row"), isOwn);
    return findable && !cameFromSteps(textAt(sighting.appeared, "value")) ? source : std::nullopt;
}

std::string Linker::link(const Sighting& sighting, const std::string& actor) {
    const std::string value = textAt(sighting.appeared, "value");
    std::string name;
    std::int64_t rev = 0;
    const json::value target =
        withKnownNames(generaliseStep({{"target", sighting.appeared.at("target")}}, {})).at("target");
    const auto change = journal_.read([&](const Recording& recording) -> std::optional<Change> {
        const auto source = sourceOf(sighting, recording);
        if (!source)
            return std::nullopt;
        rev = recording.rev;
        name = freeName(textAt(sighting.appeared, "hint"), recording);
        json::object step = generaliseStep({{"action", "remember"},
                                            {"target", target},
                                            {"name", name},
                                            {"matches", sighting.appeared.at("matches")},
                                            {"recorded", value}},
                                           {});
        step["target"] = target;
        return linked(recording, *source,
                      {conformStep(step), actor, {}, false, {}, objectAt(sighting.appeared, "fingerprints")});
    });
    if (!change)
        return {};
    try {
        journal_.edit(actor, rev, [&](const Recording&) { return *change; });
    } catch (const Refusal&) {
        // Somebody has edited in between. The step stays as it was done.
        return {};
    }
    values_.remember(name, value);
    return inQuotes(value) + " came from the app, so each run remembers its own as ${" + name + "}.";
}

std::optional<Linker::Joined> Linker::join(Entry entry) {
    const std::lock_guard lock(mutex_);
    entry.step = withKnownNames(std::move(entry.step));
    const auto number = journal_.join(entry);
    if (!number)
        return std::nullopt;
    Joined joined{*number, entry.step};
    const std::string written = compactJson(entry.step);
    for (auto sighting = sightings_.begin(); sighting != sightings_.end();) {
        const json::object& appeared = sighting->appeared;
        if (written.find(textAt(appeared, "value")) == std::string::npos || !leansOn(entry.step, appeared)) {
            ++sighting;
            continue;
        }
        if (const std::string sentence = link(*sighting, entry.author); !sentence.empty())
            joined.linked += (joined.linked.empty() ? "" : " ") + sentence;
        // Once only, so that a link that is taken back stays away.
        sighting = sightings_.erase(sighting);
    }
    if (!joined.linked.empty())
        journal_.read([&](const Recording& recording) {
            const json::object& last = recording.entries.back().step;
            const json::array& checks = arrayAt(last, "checks");
            const bool isCheck = !entry.step.contains("action") && !checks.empty();
            joined.number = std::to_string(recording.entries.size()) +
                            (isCheck ? "." + std::to_string(checks.size()) : "");
            joined.step = isCheck ? json::object{{"checks", json::array(1, checks.back())}} : last;
        });
    return joined;
}

void Linker::standsForUnique(const std::string& text) {
    const std::lock_guard lock(mutex_);
    unique_.push_back(text);
}

void Linker::forget() {
    const std::lock_guard lock(mutex_);
    sightings_.clear();
    unique_.clear();
}

} // namespace reprise
