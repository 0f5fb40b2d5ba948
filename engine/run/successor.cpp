#include "engine/run/successor.h"

#include "formats/model/scope_name.h"
#include "formats/model/successor.h"
#include "formats/steps/step_texts.h"

namespace reprise {
namespace {

AimUse useOfRole(std::optional<Role> role) {
    using enum Role;
    const auto isOneOf = [&](std::initializer_list<Role> roles) {
        return std::ranges::find(roles, role) != roles.end();
    };
    if (isOneOf({Text, Password, Spin, Date, Slider, Combo, CheckBox, Radio, Calendar, List, Table, Tree}))
        return AimUse::Field;
    return isOneOf({Tab, Tabs, Scroll, Splitter, Dock, SubWindow, Window, Dialog}) ? AimUse::Way
                                                                                   : AimUse::Command;
}

CaptionChange changeOfCaption(const std::string& before, const std::string& now) {
    return now.starts_with(before) ? CaptionChange::Extended : CaptionChange::Reworded;
}

/// Gives each section that the scope names the caption of one in `found` that resembles it.
CaptionChange followSections(Strings& scope, const Strings& found) {
    CaptionChange change = CaptionChange::None;
    for (std::string& own : scope) {
        const ScopeName before = ScopeName::parse(own);
        const auto successor = std::ranges::find_if(found, [&](const std::string& other) {
            const ScopeName now = ScopeName::parse(other);
            return before.kind == ScopeKind::Section && now.kind == ScopeKind::Section &&
                   likenessOfNames(before.name, now.name) == NameLikeness::Resembles;
        });
        if (successor == found.end())
            continue;
        change = std::max(change, changeOfCaption(own, *successor));
        own = *successor;
    }
    return change;
}

/// For an `answer` step that names its dialog by a title which the one in front only resembles.
Candidates amongTitles(const Step& step, const StepResult& failure) {
    const auto* answer = step.as<steps::Answer>();
    const auto title = answer ? WindowName::parse(answer->window).title : std::nullopt;
    if (!title || title->ends_with('*') || !failure.pending ||
        likenessOfNames(*title, failure.pending->title) != NameLikeness::Resembles)
        return {};
    const std::string now = WindowName{WindowKind::Dialog, escapePlaceholders(failure.pending->title)}.text();
    return {answer->window,
            AimUse::Way,
            {{{AimField::Window, answer->window, now},
              {.name = NameLikeness::Resembles, .score = Similarity::convincingScore},
              now,
              CaptionChange::Reworded}}};
}

/// Finds new aims for the action of a step, or for one of its checks.
class SuccessorSearch {
public:
    SuccessorSearch(const Entry& entry, std::optional<std::size_t> check, StepRunner& steps)
        : step_(entry.step), fingerprints_(entry.fingerprints), position_(check),
          check_(check ? &entry.step.checks.at(*check) : nullptr), steps_(steps) {}

    /// For a menu entry, tab or column. The failure lists the ones that there are.
    Candidates amongChoices(const wire::Choices& choices) const {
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

    Candidates amongElements() const {
        if (const auto* answer = check_ ? nullptr : step_.as<steps::Answer>())
            return ofDialogButton(answer->button);
        Candidates found = ofElement(AimField::Target, targetOfPart(step_, position_));
        if (found.matches && !check_ && step_.destination())
            return ofElement(AimField::To, step_.destination());
        return found;
    }

private:
    template <class MakeRetarget>
    Candidates ofNames(const wire::Choices& choices, const std::string& key, AimUse use,
                       const MakeRetarget& retargetTo) const {
        Candidates found{key, use};
        const std::vector<Fingerprint> known = fingerprintsAt(fingerprints_, key);
        for (std::size_t at = 0; at < choices.names.size(); ++at)
            if (const auto likeness = likenessOfName(choices.wanted, known, choices.names, at))
                found.all.push_back({retargetTo(choices.names[at]), *likeness, "entry " + choices.names[at]});
        std::ranges::stable_sort(found.all, [](const Candidate& left, const Candidate& right) {
            return left.likeness.beats(right.likeness);
        });
        return found;
    }

    Strings menuPath() const {
        if (const auto* menu = step_.as<steps::Menu>())
            return menu->path;
        const auto* contextMenu = step_.as<steps::ContextMenu>();
        return contextMenu ? contextMenu->path : Strings();
    }

    Candidates ofMenuEntry(const wire::Choices& choices) const {
        const Strings before = menuPath();
        const auto level = std::ranges::find(before, choices.wanted);
        if (level == before.end())
            return {};
        const bool isLastLevel = level + 1 == before.end();
        Candidates found = ofNames(choices, fingerprintKey(namedTarget(Role::MenuItem, choices.wanted)),
                                   isLastLevel ? AimUse::Command : AimUse::Way, [&](const std::string& name) {
                                       Strings path = before;
                                       path[level - before.begin()] = escapePlaceholders(name);
                                       return Retarget{AimField::Path, before, path};
                                   });
        const bool isRenamed = !found.all.empty() && found.all.front().likeness.convinces();
        if (choices.elsewhere.size() != 1 || (isRenamed && !isLastLevel))
            return found;
        const Strings& path = choices.elsewhere.front();
        return {"menu " + describePath(before),
                AimUse::Command,
                {{{AimField::Path, before, generalised(path, {})},
                  {.name = NameLikeness::Same, .score = Similarity::convincingScore},
                  "menu " + describePath(path)}}};
    }

    Candidates ofTab(const wire::Choices& choices) const {
        const auto* select = check_ ? nullptr : step_.as<steps::Select>();
        if (!select || !select->item)
            return {};
        const Aim before = std::visit([](const auto& item) { return Aim(item); }, *select->item);
        return ofNames(choices, fingerprintKey(namedTarget(Role::Tab, choices.wanted)), AimUse::Way,
                       [&](const std::string& name) {
                           return Retarget{AimField::Item, before, escapePlaceholders(name)};
                       });
    }

    Candidates ofColumn(const wire::Choices& choices) const {
        const Target* before = targetOfPart(step_, position_);
        if (!before)
            return {};
        return ofNames(choices, columnKey(*before, choices.wanted), AimUse::Way,
                       [&](const std::string& name) {
                           Target after = *before;
                           if (after.columnName() == choices.wanted)
                               after.column = escapePlaceholders(name);
                           Cells cells;
                           for (const auto& [column, text] : before->rowCells())
                               cells[column == choices.wanted ? name : column] = text;
                           if (!cells.empty())
                               after.row = cells;
                           return Retarget{AimField::Target, *before, after, position_};
                       });
    }

    wire::Successors requestSuccessors(const Target& whole) const {
        // A target that holds a value, and a row, are about the app's data, which a repair does not change.
        if (!placeholdersOf(whole).empty() || whole.role == Role::Row || whole.role == Role::Cell)
            return {};
        const AppResponse response = steps_.request({wire::FindSuccessor{
            expanded(whole, {}), check_ == nullptr, fingerprintsAt(fingerprints_, fingerprintKey(whole))}});
        const auto* found = response.readingAs<wire::Successors>();
        return found ? *found : wire::Successors();
    }

    Candidates ofDialogButton(const std::string& button) const {
        const Target named = namedTarget(Role::Button, button);
        Candidates found{fingerprintKey(named), AimUse::Command};
        for (const auto& each : requestSuccessors(named).candidates)
            if (escapePlaceholders(each.name) != button)
                found.all.push_back({{AimField::Button, button, escapePlaceholders(each.name)},
                                     each.likeness,
                                     each.identity});
        return found;
    }

    Candidates ofElement(AimField field, const Target* before) const {
        if (!before)
            return {};
        const Target whole = before->withoutPart();
        const wire::Successors seen = requestSuccessors(whole);
        Candidates found{fingerprintKey(whole), AimUse::Check, {}, seen.matches, seen.hidden, seen.pages};
        if (!check_ && !seen.candidates.empty())
            found.use = before->namesRow() ? AimUse::Way : useOfRole(seen.candidates.front().target.role);
        for (const auto& each : seen.candidates) {
            CaptionChange caption = CaptionChange::None;
            const auto after = seen.matches ? whole : allowedSuccessor(whole, each, caption);
            if (after)
                found.all.push_back({{field, *before, after->withPartOf(*before), position_},
                                     each.likeness,
                                     each.identity,
                                     caption});
        }
        return found;
    }

    std::optional<Target> allowedSuccessor(const Target& whole, const wire::PossibleSuccessor& found,
                                           CaptionChange& caption) const {
        if (check_ && !check_->expectsShown())
            return std::nullopt;
        Target after = generalised(found.target, {});
        // A window's title and a check's captions say what the test expects of the app, so they stay. Only
        // the tab may change, for an element that is plainly the same, and a caption to one that is like it.
        if (whole.windowName().title)
            after.window = whole.window;
        if (check_ && !whole.scope.empty()) {
            const Strings now = std::exchange(after.scope, whole.scope);
            caption = followSections(after.scope, now);
            if (found.likeness.name == NameLikeness::Same || found.likeness.sameId)
                std::erase_if(after.scope, [](const std::string& scope) {
                    return ScopeName::parse(scope).kind == ScopeKind::Tab;
                });
            const auto holds = [&](const std::string& scope) {
                return std::ranges::find(now, fingerprintSpelling(scope), fingerprintSpelling) != now.end();
            };
            if (!std::ranges::all_of(after.scope, holds))
                return std::nullopt;
        }
        if ((after.isFragile() && !whole.isFragile()) || after == whole)
            return std::nullopt;
        if (check_ && expectsItsName(*check_) && !keepsItsName(whole, after))
            return std::nullopt;
        return after;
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
    std::optional<std::size_t> position_;
    const Check* check_;
    StepRunner& steps_;
};

} // namespace

const Target* targetOfPart(const Step& step, std::optional<std::size_t> check) {
    if (!check)
        return step.target();
    const std::optional<Target>& target = step.checks.at(*check).target;
    return target ? &*target : nullptr;
}

bool expectsItsName(const Check& check) {
    if (check.checksText() || check.rows || check.values || check.sorted || check.number || check.table ||
        check.selection || check.properties)
        return false;
    const Target target = check.target.value_or(Target());
    if (target.namesRow())
        return false;
    // The text of these often is their state, as in Start and Stop.
    const Role role = target.role.value_or(Role::Label);
    return check.state.empty() || role == Role::Label || role == Role::Dialog || role == Role::Window ||
           role == Role::Button || role == Role::MenuItem;
}

Candidates surveyTargets(const Entry& entry, std::optional<std::size_t> check, StepRunner& steps) {
    return SuccessorSearch(entry, check, steps).amongElements();
}

Candidates findCandidates(const Entry& entry, const StepOutcome& failure, StepRunner& steps) {
    // The lost target of a domain step is in its file, and not in this step.
    const bool isInsideDomainStep = !failure.failedCheck && entry.step.isDomainStep();
    if (!failure.result.hasLostTarget() || isInsideDomainStep)
        return {};
    if (failure.choices)
        return SuccessorSearch(entry, failure.failedCheck, steps).amongChoices(*failure.choices);
    if (!failure.failedCheck && failure.delivered)
        return {};
    if (Candidates titles = failure.failedCheck ? Candidates() : amongTitles(entry.step, failure.result);
        !titles.all.empty())
        return titles;
    Candidates found = surveyTargets(entry, failure.failedCheck, steps);
    // The element is there, so it is something else about it that has failed the step.
    return found.matches ? Candidates() : found;
}

std::optional<Aim> likelySuccessor(const Entry& entry, const StepOutcome& failure, StepRunner& steps) {
    try {
        const std::vector<Candidate> all = findCandidates(entry, failure, steps).all;
        const bool isPlain = !all.empty() && all[0].likeness.convinces() &&
                             (all.size() == 1 || all[0].likeness.beats(all[1].likeness));
        return isPlain ? std::optional(all[0].retarget.after) : std::nullopt;
    } catch (const Refusal&) {
        return std::nullopt;
    }
}

} // namespace reprise
