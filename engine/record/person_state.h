#pragma once

#include "formats/steps/step.h"
#include "formats/wire/notifications.h"
#include <map>

namespace reprise {

/// Why the person's next click in the app picks an element.
enum class PickPurpose { None, Check, NewTarget, AnswerToAgent };

/// What the palette has to tell the person.
struct Notice {
    enum class Kind { Info, Good, Error };

    Kind kind = Kind::Info;
    std::string text;

    bool operator==(const Notice&) const = default;
};

struct AgentQuestion {
    /// The person answers by pointing at an element, and not in words.
    bool onlyPoints = false;
    std::string text;
    Strings choices;

    bool operator==(const AgentQuestion&) const = default;
};

struct PersonAnswer {
    bool declined = false;
    std::optional<std::string> text;
    /// What they have pointed at.
    std::optional<wire::ElementPicked> element;
};

struct Picked {
    PickPurpose purpose = PickPurpose::None;
    wire::ElementPicked element;
};

/// Rectangles are in device pixels.
struct PersonState {
    bool hasPalette = false;
    Rect paletteRect;
    std::optional<wire::WindowChanged> appWindow;
    std::optional<Notice> notice;

    /// Record is on. It stays on through a replay, during which nothing is recorded.
    bool recordIsOn = false;
    /// How many of their inputs have had each outcome, since Record was last turned on.
    std::map<std::string, int> input;
    std::optional<Step> draft;
    std::vector<Check> suggestions;

    PickPurpose picking = PickPurpose::None;
    std::optional<wire::ElementHovered> hovered;
    std::optional<Picked> picked;

    /// What an agent has pointed out or asked. The question stays until the agent has fetched its answer.
    std::vector<Rect> boxes;
    std::optional<AgentQuestion> question;
    std::optional<PersonAnswer> answer;

    bool hasOffers() const { return picked && picked->purpose == PickPurpose::Check; }
};

} // namespace reprise
