#include "engine/run/successor.h"

#include "formats/model/successor.h"
#include "formats/steps/step_texts.h"

namespace reprise {
namespace {

/// Finds a new aim for the action of a step, or for one of its checks.
class SuccessorSearch {
public:
    SuccessorSearch(const Entry& entry, std::optional<std::size_t> check, StepRunner& steps)
        : step_(entry.step), fingerprints_(entry.fingerprints),
          check_(check ? &entry.step.checks.at(*check) : nullptr), steps_(steps) {}

    /// For a menu entry, tab or column. The failure lists the ones that there are.
    std::optional<Retarget> amongChoices(const wire::Choices& choices) const {
        switch (choices.kind) {
        case wire::ChoiceKind::MenuItem:
            return ofMenuEntry(choices);
        case wire::ChoiceKind::Tab:
            return ofTab(choices);
        case wire::ChoiceKind::Column:
            break;
        }
        return ofColumn(choices);
    }

    std::optional<Retarget> amongElements() const {
        if (const auto* answer = check_ ? nullptr : step_.as<steps::Answer>()) {
            const auto found = requestSuccessor(namedTarget(Role::Button, answer->button));
            if (!found)
                return std::nullopt;
            return Retarget{AimField::Button, answer->button, escapePlaceholders(found->name)};
        }
        if (auto retarget = ofElement(AimField::Target, ownTarget()))
            return retarget;
        return check_ ? std::nullopt : ofElement(AimField::To, step_.destination());
    }

private:
    const Target* ownTarget() const {
        if (!check_)
            return step_.target();
        return check_->target ? &*check_->target : nullptr;
    }

    std::optional<std::string> newName(const wire::Choices& choices, const std::string& key) const {
        return successorName(choices.wanted, fingerprintsAt(fingerprints_, key), choices.names);
    }

    Strings menuPath() const {
        if (const auto* menu = step_.as<steps::Menu>())
            return menu->path;
        const auto* contextMenu = step_.as<steps::ContextMenu>();
        return contextMenu ? contextMenu->path : Strings();
    }

    std::optional<Retarget> ofMenuEntry(const wire::Choices& choices) const {
        const Strings before = menuPath();
        const auto renamed = newName(choices, fingerprintKey(namedTarget(Role::MenuItem, choices.wanted)));
        Strings path = before;
        const auto level = std::ranges::find(path, choices.wanted);
        const bool isLastLevel = level != path.end() && level + 1 == path.end();
        if (!before.empty() && choices.elsewhere.size() == 1 && (!renamed || isLastLevel))
            return Retarget{AimField::Path, before, generalised(choices.elsewhere.front(), {})};
        if (!renamed || level == path.end())
            return std::nullopt;
        *level = escapePlaceholders(*renamed);
        return Retarget{AimField::Path, before, path};
    }

    std::optional<Retarget> ofTab(const wire::Choices& choices) const {
        const auto* select = check_ ? nullptr : step_.as<steps::Select>();
        const auto renamed = newName(choices, fingerprintKey(namedTarget(Role::Tab, choices.wanted)));
        if (!renamed || !select || !select->item)
            return std::nullopt;
        const Aim before = std::visit([](const auto& item) { return Aim(item); }, *select->item);
        return Retarget{AimField::Item, before, escapePlaceholders(*renamed)};
    }

    std::optional<Retarget> ofColumn(const wire::Choices& choices) const {
        const Target* before = ownTarget();
        const auto renamed = before ? newName(choices, columnKey(*before, choices.wanted)) : std::nullopt;
        if (!renamed)
            return std::nullopt;
        Target after = *before;
        if (after.columnName() == choices.wanted)
            after.column = escapePlaceholders(*renamed);
        Cells cells;
        for (const auto& [column, text] : before->rowCells())
            cells[column == choices.wanted ? *renamed : column] = text;
        if (!cells.empty())
            after.row = cells;
        return Retarget{AimField::Target, *before, after};
    }

    std::optional<wire::Successor> requestSuccessor(const Target& whole) const {
        // A target that holds a value, and a row, are about the app's data, which a repair does not change.
        if (!placeholdersOf(whole).empty() || whole.role == Role::Row || whole.role == Role::Cell)
            return std::nullopt;
        const AppResponse response = steps_.request({wire::FindSuccessor{
            expanded(whole, {}), check_ == nullptr, fingerprintsAt(fingerprints_, fingerprintKey(whole))}});
        const auto* found = response.readingAs<wire::Successor>();
        return found ? std::optional(*found) : std::nullopt;
    }

    std::optional<Retarget> ofElement(AimField field, const Target* before) const {
        if (!before || (check_ && !check_->expectsShown()))
            return std::nullopt;
        const Target whole = before->withoutPart();
        const auto found = requestSuccessor(whole);
        if (!found)
            return std::nullopt;

        Target after = generalised(found->target, {});
        // A window's title and a check's captions say what the test expects of the app, so they stay.
        if (whole.windowName().title)
            after.window = whole.window;
        if (check_ && !whole.scope.empty())
            after.scope = whole.scope;
        if (after.isFragile() && !whole.isFragile())
            return std::nullopt;
        if (check_ && expectsItsName(*check_) && !keepsItsName(whole, after))
            return std::nullopt;
        return Retarget{field, *before, after.withPartOf(*before)};
    }

    static bool keepsItsName(const Target& before, const Target& after) {
        if (!before.window.empty() && before.window != after.window)
            return false;
        if (before.name)
            return before.name == after.name.value_or("");
        return !before.id || before.id == after.id;
    }

    const Step& step_;
    const Fingerprints& fingerprints_;
    const Check* check_;
    StepRunner& steps_;
};

} // namespace

bool expectsItsName(const Check& check) {
    if (check.checksText() || check.rows || check.values || check.sorted)
        return false;
    const Target target = check.target.value_or(Target());
    if (target.namesRow())
        return false;
    // The text of these often is their state, as in Start and Stop.
    const Role role = target.role.value_or(Role::Label);
    return check.state.empty() || role == Role::Label || role == Role::Dialog || role == Role::Window ||
           role == Role::Button || role == Role::MenuItem;
}

std::optional<Retarget> findRetarget(const Entry& entry, const StepOutcome& failure, StepRunner& steps) {

    // The lost target of a domain step is in its file, and not in this step.
    const bool isInsideDomainStep = !failure.failedCheck && entry.step.isDomainStep();
    if (!failure.result.hasLostTarget() || isInsideDomainStep)
        return std::nullopt;

    const SuccessorSearch search(entry, failure.failedCheck, steps);
    std::optional<Retarget> retarget;
    if (failure.choices)
        retarget = search.amongChoices(*failure.choices);
    else if (failure.failedCheck || !failure.delivered)
        retarget = search.amongElements();
    if (!retarget || retarget->before == retarget->after)
        return std::nullopt;
    retarget->check = failure.failedCheck;
    return retarget;
}

std::optional<Aim> likelySuccessor(const Entry& entry, const StepOutcome& failure, StepRunner& steps) {
    try {
        const auto retarget = findRetarget(entry, failure, steps);
        return retarget ? std::optional(retarget->after) : std::nullopt;
    } catch (const Refusal&) {
        return std::nullopt;
    }
}

} // namespace reprise
